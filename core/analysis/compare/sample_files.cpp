#include "core/analysis/compare/sample_files.h"

#include "core/compute/progress_part.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/stored/map_file.h"
#include "core/workflow/joining.h"
#include "core/workflow/repeat_command.h"
#include "core/workflow/search.h"

namespace alignscope {
namespace {

/// The first file and a later one, with how they are read.
DatasetFiles withFirst(const SampleFiles &files, size_t file)
{
    DatasetFiles two{files.vectors.front(),
                     files.vectors[std::min(std::max<size_t>(file, 1), files.vectors.size() - 1)]};
    for (const Side side : bothSides)
        two.setReading(side, files.reading[side]);
    return two;
}

void mapByFile(std::vector<Sample> &samples, const SampleFiles &files, const WarningHandler &warn)
{
    const auto apply = [&](std::vector<Sample> &some, const SavedMap &saved) {
        warn(warningsAboutMap(files.map.string(), saved.verdict));
        warn(mapSamples(some, saved.mapping, saved.fittedOn, saved.verdict.sameFeatures));
    };
    if (!looksLikeJoinedMap(files.map)) {
        apply(samples, readMap(files.map));
        return;
    }
    const JoinResult joined = readJoinedMap(files.map);
    const std::vector<std::string> stems = partNamesOf(files.vectors);
    const auto partOf = [&](size_t sample) { return files.by.empty() ? stems[sample] : samples[sample].name; };
    for (size_t later = 1; later < samples.size(); ++later) {
        std::vector<Sample> two{samples.front(), samples[later]};
        apply(two, mapBetween(joined, partOf(0), partOf(later)));
        samples.front() = two.front();
        samples[later] = two.back();
    }
}

} // namespace

std::vector<Path> SampleFiles::all() const
{
    std::vector<Path> paths{map};
    for (size_t file = 0; file < vectors.size(); ++file)
        std::ranges::copy(withFirst(*this, file).all(), std::back_inserter(paths));
    return paths;
}

std::vector<Sample> loadSamples(const SampleFiles &files, const WarningHandler &warn)
{
    if (files.by.empty() ? files.vectors.size() < 2 : files.vectors.size() != 1)
        throw OptionError("give two or more files to compare, or one with --by COLUMN");
    if (files.by.empty() && !files.reference.empty())
        throw OptionError("--reference names a value of --by. Of several files, the first is the reference");

    std::vector<Sample> samples;
    const auto count = static_cast<double>(files.vectors.size());
    for (size_t file = 0; file < files.vectors.size(); ++file) {
        const auto done = static_cast<double>(file);
        const Side side = file == 0 ? Side::Source : Side::Target;
        const EmbeddingSetPtr set = asPart(done / count, (done + 1) / count,
                                           [&] { return loadEmbeddings(files.vectors[file], files.reading[side]); });
        std::vector<std::string> warnings = set->warnings();
        if (files.by.empty())
            samples.push_back(Sample::whole(withFirst(files, file).shortNames()[side], set));
        else
            samples = samplesByColumn(set, files.by, warnings);
        warn(warnings);
    }
    if (!files.reference.empty())
        putFirst(samples, files.reference);
    if (!files.map.empty())
        mapByFile(samples, files, warn);
    return samples;
}

std::string repeatCommand(const SampleFiles &files, const CompareSettings &settings)
{
    std::vector<std::string> words{"alignscope-cli compare"};
    std::ranges::transform(files.vectors, std::back_inserter(words), pathWord);
    if (!files.by.empty())
        words.push_back(flagWord("by", files.by));
    if (!files.reference.empty())
        words.push_back(flagWord("reference", files.reference));
    if (!files.map.empty())
        words.push_back("--map " + pathWord(files.map));
    addReadingFlags(withFirst(files, 1), words);
    for (const auto &[name, value] : optionValuesOf(settings))
        words.push_back(shellWord(concat("--", name, '=', optionText(value))));
    return join(words, " ");
}

} // namespace alignscope
