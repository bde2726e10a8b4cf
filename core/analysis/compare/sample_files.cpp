#include "core/analysis/compare/sample_files.h"

#include "core/compute/progress_part.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/stored/map_file.h"
#include "core/io/streams/csv.h"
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
    if (!looksLikeJoinedMap(files.map)) {
        const SavedMap saved = readMap(files.map);
        warn(warningsAboutMap(files.map.string(), saved.verdict));
        warn(mapSamples(samples, saved.mapping, saved.fittedOn, saved.verdict.sameFeatures));
        return;
    }
    std::vector<std::string> parts;
    if (!files.parts.empty())
        parts = splitCells(files.parts, ',');
    else if (files.by.empty())
        parts = partNamesOf(files.vectors);
    else
        std::ranges::transform(samples, std::back_inserter(parts), &Sample::name);
    warn(mapAsParts(samples, readJoinedMap(files.map), parts));
}

} // namespace

std::vector<std::string> mapAsParts(std::vector<Sample> &samples, const JoinResult &joined,
                                    const std::vector<std::string> &parts)
{
    if (parts.size() != samples.size()
        || std::ranges::any_of(parts, [&](const std::string &part) { return joined.space.find(part) == nullptr; }))
        throw OptionError(concat("say with --parts which of the map's parts each of the ", samples.size(),
                                 " sets is: ", quotedList(joined.space.names())));
    std::vector<std::string> warnings;
    const auto keepNew = [&](const std::vector<std::string> &some) {
        for (const std::string &warning : some) {
            if (std::ranges::count(warnings, warning) == 0)
                warnings.push_back(warning);
        }
    };
    for (size_t later = 1; later < samples.size(); ++later) {
        const SavedMap between = mapBetween(joined, parts.front(), parts[later]);
        std::vector<Sample> two{samples.front(), samples[later]};
        keepNew(warningsAboutMap("the map", between.verdict));
        keepNew(mapSamples(two, between.mapping, between.fittedOn, joined.verdict.sameFeatures));
        samples.front() = two.front();
        samples[later] = two.back();
    }
    return warnings;
}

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
    if (!files.parts.empty() && (files.map.empty() || !looksLikeJoinedMap(files.map)))
        throw OptionError("--parts names the parts of a --map that join wrote");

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
    if (!files.parts.empty())
        words.push_back(flagWord("parts", files.parts));
    addReadingFlags(withFirst(files, 1), words);
    for (const auto &[name, value] : optionValuesOf(settings))
        words.push_back(shellWord(concat("--", name, '=', optionText(value))));
    return join(words, " ");
}

} // namespace alignscope
