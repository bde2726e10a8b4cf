#include "core/io/tables/column_names.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"

#include <algorithm>
#include <map>
#include <set>

namespace alignscope {
namespace {

/// The names that we know are ASCII, and a table may have 100,000 to look up.
std::string lowerAscii(std::string name)
{
    for (char &letter : name)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return name;
}

bool startsWithAny(const std::string &name, std::initializer_list<std::string_view> starts)
{
    return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) { return name.starts_with(start); });
}

bool namesProjection(const std::string &stem)
{
    static const std::set<std::string> stems{"pc", "pca", "umap", "tsne", "dim", "lsi", "harmony", "emb", "embedding"};
    std::string letters = lowerAscii(stem.substr(stem.starts_with("X_") ? 2 : 0));
    std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
    return stems.contains(letters);
}

/// A few may be lacking, as a component that went with the batch. Otherwise CD3 and CD4 would count.
bool countUp(const std::set<Index> &numbers)
{
    const auto count = std::ssize(numbers);
    return count > 1 && *numbers.rbegin() - *numbers.begin() < count + count / 4
        && (*numbers.begin() <= 1 || count > 4);
}

bool isCoincidence(const std::string &stem, Index members, Index columns)
{
    const bool likeGene = stem.size() > 1 && stem[0] >= 'A' && stem[0] <= 'Z' && stem.find('_') == std::string::npos;
    return !namesProjection(stem) && members * (likeGene ? 4 : 20) <= columns;
}

} // namespace

bool namesWords(const std::string &name)
{
    static const std::set<std::string> names{"label", "word", "token", "term"};
    return names.contains(lowerAscii(name));
}

bool namesLabels(const std::string &name)
{
    static const std::set<std::string> names{"name", "text", "sentence"};
    return namesWords(name) || names.contains(lowerAscii(name));
}

bool namesKey(const std::string &name)
{
    static const std::set<std::string> names{"id",     "ids",     "_id",    "key",     "uuid",     "custom_id",
                                             "doc_id", "barcode", "cellid", "cell_id", "obs_names"};
    return names.contains(lowerAscii(name));
}

bool namesBareIndex(const std::string &name)
{
    return name.starts_with("__index_level_") || name.starts_with("Unnamed: ") || name == "__null_dask_index__";
}

bool namesCountOrClass(const std::string &name)
{
    static const std::set<std::string> names{"index", "idx",     "row",   "rank", "count",  "freq",  "frequency",
                                             "class", "cluster", "batch", "year", "target", "group", "level_0"};
    const std::string lower = lowerAscii(name);
    return names.contains(lower) || namesLabels(name) || namesKey(name) || lower.ends_with("_id")
        || lower.ends_with("_count") || lower.ends_with("_tokens") || lower.ends_with("_clusters")
        || startsWithAny(lower, {"n_", "num_"});
}

bool namesMeasurement(const std::string &name)
{
    static const std::set<std::string> names{"score",    "weight",    "lat",        "lon",         "lng",
                                             "latitude", "longitude", "price",      "rating",      "time",
                                             "distance", "timestamp", "confidence", "probability", "similarity"};
    const std::string lower = lowerAscii(name);
    return names.contains(lower) || lower.ends_with("_score") || lower.ends_with(".score")
        || startsWithAny(lower, {"ncount_", "nfeature_", "percent_", "percent.", "pct_", "total_counts", "log1p_"});
}

std::vector<Indices> familiesOf(const std::vector<std::string> &names, const Indices &columns)
{
    std::map<std::string, std::pair<Indices, std::set<Index>>> ofStem;
    for (const Index column : columns) {
        const std::string &name = names[column];
        const size_t digits = name.find_last_not_of("0123456789") + 1;
        if (const std::optional<Index> number = parseCount(std::string_view(name).substr(digits))) {
            auto &[members, numbers] = ofStem[name.substr(0, digits)];
            members.push_back(column);
            numbers.insert(*number);
        }
    }
    std::vector<Indices> families;
    for (auto &[stem, found] : ofStem) {
        if (countUp(found.second) && !isCoincidence(stem, std::ssize(found.first), std::ssize(columns)))
            families.push_back(std::move(found.first));
    }
    std::sort(families.begin(), families.end(),
              [](const Indices &a, const Indices &b) { return a.size() != b.size() ? a.size() > b.size() : a < b; });
    return families;
}

} // namespace alignscope
