#include "core/workflow/dataset.h"

#include "core/align/recipes.h"
#include "core/compute/scheduler.h"
#include "core/data/synthetic.h"
#include "core/data/text.h"
#include "core/io/lists/pair_file.h"

namespace alignscope {

double HeldOutRows::error(const Mapping &mapping) const
{
    if (mapping.forward.empty() && !mapping.target.empty())
        return std::numeric_limits<double>::quiet_NaN();
    return (transformed(source, mapping.forward.empty() ? mapping.source : mapping.forward) - target)
               .cast<double>()
               .squaredNorm()
        / static_cast<double>(target.size());
}

Dataset loadDataset(const DatasetFiles &files)
{
    Dataset data;
    const auto noteWarnings = [&](const std::vector<std::string> &warnings) {
        data.warnings.insert(data.warnings.end(), warnings.begin(), warnings.end());
    };
    const WorkScope &outer = WorkScope::current();
    const auto load = [&](Side side) {
        const WorkScope half(outer.stopToken(),
                             [&](double fraction) { outer.report(((side == Side::Source ? 0 : 1) + fraction) / 2); });
        EmbeddingSetPtr set = loadEmbeddings(files.vectors(side), files.readingOf(side));
        noteWarnings(set->warnings());
        return set;
    };
    data.problem.source = load(Side::Source);
    data.problem.target = load(Side::Target);

    const auto loadPairs = [&](const Path &path) {
        if (path.empty())
            return Lexicon();
        Lexicon lexicon = lookUp(readPairs(path, files.reading.encoding), *data.problem.source, *data.problem.target);
        noteWarnings(lexicon.warnings);
        return lexicon;
    };
    data.problem.pairs = loadPairs(files.pairs).pairs;
    data.test = loadPairs(files.test);
    return data;
}

const OptionSpecs &syntheticOptions()
{
    static const OptionSpecs options{
        OptionSpec::choice("source", "Source", {"clusters", "gaussian"},
                           "The paper's Gaussian looks the same after any rotation, so MMD can only learn how the map "
                           "stretches. With 50 clusters it can learn the rest too.")
            .basic(),
        OptionSpec::integer("dimensions", "Dimensions", 30, 2, 1000, "The paper uses 30 and 300.").basic(),
        OptionSpec::integer("known-pairs", "Known pairs", {}, 0, 20000,
                            "The rows whose partner the fit is told. By default a tenth more than the dimensions.")
            .basic(),
        OptionSpec::integer("points", "Points", 100000, 100, 1e6, "The rows of each side."),
        OptionSpec::real("noise-variance", "Noise variance", 0.1, 0, 1000,
                         "The noise on each coordinate of the target."),
        OptionSpec::integer("data-seed", "Data seed", 0, 0, 4294967295.0, "Another seed draws other data.")};
    return options;
}

Dataset generateDataset(const Options &options)
{
    const LinearSetSettings settings{options.integer("dimensions"), options.integer("points"),
                                     options.choice("source") == "clusters" ? 50 : 0, options.real("noise-variance"),
                                     static_cast<std::uint64_t>(options.integer("data-seed"))};
    const Index pairs = options.integerOr("known-pairs", settings.dimensions * 11 / 10);
    LinearSet set = drawLinearSet(settings);
    Dataset data;
    data.problem = {generatedSet(options.choice("source"), std::move(set.source)),
                    generatedSet("linear image", std::move(set.target)),
                    leadingPairs(std::min(pairs, settings.points))};
    data.heldOut = {std::move(set.heldOutSource), std::move(set.heldOutTarget), settings.noiseVariance};
    return data;
}

Recipe recipeFor(const RunSpec &spec, const ProblemSize &size, bool generated)
{
    const Recipe recipe = recipeFor(spec, size);
    return generated && (spec.recipe || spec.method != "auto") ? withTargetUntouched(recipe) : recipe;
}

} // namespace alignscope
