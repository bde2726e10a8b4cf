#include "core/join/features_of_parts.h"

#include "core/align/run_spec.h"
#include "core/align/same_features.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/join/batches.h"

#include <algorithm>

namespace alignscope {
namespace {

/// By the vote of a few couples. One stranger among batches, or one false alarm among languages, is outvoted.
bool filesHaveSameFeatures(const RowPool &pool, Index seed)
{
    using Features = Traits::Features;
    constexpr size_t mostCouples = 7;
    std::vector<EmbeddingSetPtr> sets = pool.sets();
    std::erase_if(sets, [](const EmbeddingSetPtr &set) { return set->rows() < fewestRowsToMove; });
    if (sets.size() < 2)
        return true;
    const auto sampleOf = [&](size_t set) {
        const MatrixMap vectors = sets[set % sets.size()]->vectors();
        return gather(vectors, Random(set).sample(vectors.rows(), 250));
    };
    std::vector<Features> signs(sets.size() == 2 ? 1 : std::min(sets.size(), mostCouples));
    for (size_t set = 0; set < signs.size(); ++set)
        signs[set] = featuresByRows({sampleOf(set), sampleOf(set + 1)});
    const Index likely = std::ranges::count(signs, Features::Likely);
    if (likely > 1 && 3 * likely >= std::ssize(signs))
        return true;
    const size_t best = std::ranges::max_element(signs) - signs.begin();
    if (signs[best] == Features::Different
        || (likely == 0 && 2 * std::ranges::count(signs, Features::Different) > std::ssize(signs)))
        return false;
    Observer nobody;
    const FitResult result =
        fit({sets[best], sets[(best + 1) % sets.size()], {}}, RunSpec{.options = {{"seed", seed}}}, nobody);
    WorkScope::current().checkpoint();
    // To turn batches throws away what is known of them, so it takes a turn that is sure.
    return result.verdict.sameFeatures || result.verdict.outcome != Verdict::Outcome::Aligned;
}

} // namespace

bool needsLinks(const Parts &parts, const JoinSettings &settings, const JoinResult *onto)
{
    using Features = JoinSettings::Features;
    const std::vector<EmbeddingSetPtr> &sets = parts.pool.sets();
    const auto odd = std::ranges::find_if(
        sets, [&](const EmbeddingSetPtr &set) { return set->dimensions() != sets.front()->dimensions(); });
    const bool areSame = settings.features == Features::Same || !settings.controls.empty();
    if (odd != sets.end() && (areSame || !settings.by.empty()))
        throw Error(concat((*odd)->name(), " has ", counted((*odd)->dimensions(), "dimension"), " and ",
                           sets.front()->name(), " has ", sets.front()->dimensions(),
                           ", but --by, --controls and --features same are for parts with the same features"));

    const bool isAskedFor = settings.features == Features::Different || settings.identical || !parts.pairs.empty();
    if (!settings.controls.empty() && (isAskedFor || (onto != nullptr && onto->space.isLinked)))
        throw OptionError("--controls is for batches with the same features, and without known pairs");
    if (onto != nullptr) {
        if (isAskedFor && !onto->space.isLinked)
            throw OptionError("that map is of batches, so a part that is added has their features, and takes no pairs");
        return onto->space.isLinked;
    }
    return isAskedFor || odd != sets.end()
        || (!areSame && settings.by.empty() && !filesHaveSameFeatures(parts.pool, settings.seed));
}

} // namespace alignscope
