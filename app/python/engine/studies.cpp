#include "app/python/engine/inputs.h"
#include "app/python/engine/module.h"
#include "core/align/fit.h"
#include "core/analysis/layout/atlas.h"
#include "core/analysis/transfer.h"
#include "core/analysis/unmatched.h"
#include "core/data/text.h"
#include "core/judge/suggestions.h"
#include "core/retrieve/translations.h"
#include "core/workflow/evaluation_json.h"
#include "core/workflow/search.h"

#include <numeric>

// Results are of the rows that took part, and come with those rows' numbers in the arrays.
namespace alignscope::python {
namespace {

struct MatchSettings
{
    Index top = 1;
    SearchSettings search = {Retrieval::Csls};

    void describe(OptionBinder &bind)
    {
        bind.number(top, {"top", {}}, {1, 1000}, "The matches to find for each row.");
        search.describe(bind);
    }
};

struct AtlasSettings
{
    size_t level = 0;
    Index seed = 0;

    void describe(OptionBinder &bind)
    {
        bind.choice(level, {"regions", {}}, {"coarse", "medium", "fine"}, "How finely the plane is divided.");
        bind.number(seed, {"seed", {}}, {0, 4294967295.0}, "The same seed gives the same layout.");
    }
};

Search searchOf(Call &call, const FitResult &map, Rows &source, Rows &target, const SearchSettings &settings = {})
{
    call.warn(warningsAboutMap("map", map.verdict));
    return {map.mapping, map.verdict, source.takeSet(call, Side::Source, map.fittedOn),
            target.takeSet(call, Side::Target, map.fittedOn), settings};
}

nb::object evaluateMap(Call &call, const FitResult &map, Rows &source, Rows &target, const Pairs &pairs, nb::handle by,
                       const Keywords &keywords)
{
    const auto settings = settingsWith<SearchSettings>(keywords);
    const std::string columnName = bytesOf(by);
    Json report;
    call.run("Scoring", [&] {
        const Search search = searchOf(call, map, source, target, settings);
        const Lexicon test = pairs.lookUpIn(call, *search.source, *search.target);
        if (test.pairs.empty())
            throw Error(pairs.name + ": there is no pair to score");
        const Column *column = columnName.empty() ? nullptr : &requireColumn(search.queries(), columnName);
        const RankedEvaluation ranked =
            evaluateRanks(search.space, settings.reverse ? swapped(test) : test, search.rule);
        report = evaluationJson(ranked, search.rule);
        if (column != nullptr)
            report.update(breakdownJson(ranked.precision, *column));
        report["space"] = settings.space == Space::Shared ? "shared" : "target";
    });
    return objectOf(report);
}

Indices requireRows(const EmbeddingSet &set, const std::vector<RowName> &names)
{
    Indices rows;
    for (const RowName &name : names) {
        const std::optional<Index> row = findRow(set, name);
        if (const auto *label = std::get_if<std::string>(&name); !row && label != nullptr)
            throw Error(concat(inQuotes(*label), " is not in ", set.name()));
        if (!row)
            throw Error(concat(set.name(), ": row ", std::get<Index>(name), " was left out, so it has no matches"));
        rows.push_back(*row);
    }
    return rows;
}

/// Returns the queries, and for each its answers, their scores, their cosines and their confidences.
nb::tuple findMatches(Call &call, const FitResult &map, Rows &source, Rows &target,
                      const std::optional<nb::list> &wanted, const Keywords &keywords)
{
    const auto settings = settingsWith<MatchSettings>(keywords);
    std::vector<RowName> names;
    for (const nb::handle name : wanted.value_or(nb::list()))
        names.push_back(rowNameOf(name));
    Indices queries;
    Indices answers;
    Matrix scores;
    Matrix cosines;
    Matrix confidences;
    call.run("Searching", [&] {
        const Search search = searchOf(call, map, source, target, settings.search);
        queries = requireRows(search.queries(), names);
        if (!wanted) {
            queries.resize(search.queries().rows());
            std::iota(queries.begin(), queries.end(), 0);
        }
        const Index top = std::min(settings.top, search.answers().rows());
        for (Matrix *values : {&scores, &cosines, &confidences})
            values->resize(std::ssize(queries), top);
        if (queries.empty())
            return;
        const auto lists = translate(search.space, queries, top, search.rule, search.verdict.trust());
        for (Index query = 0; query < std::ssize(queries); ++query) {
            queries[query] = search.queries().rowInFile(queries[query]);
            for (Index rank = 0; rank < top; ++rank) {
                const Translation &found = lists[query].at(rank);
                answers.push_back(search.answers().rowInFile(found.target));
                scores(query, rank) = static_cast<float>(found.score);
                cosines(query, rank) = static_cast<float>(found.cosine);
                confidences(query, rank) = static_cast<float>(found.confidence);
            }
        }
    });
    const nb::object rows = arrayOf(std::move(answers), {scores.rows(), scores.cols()});
    return nb::make_tuple(arrayOf(std::move(queries)), rows, arrayOf(std::move(scores)), arrayOf(std::move(cosines)),
                          arrayOf(std::move(confidences)));
}

/// Returns the rows, their values as text, their confidences, and how they compare with the rows' own values.
nb::tuple transferValues(Call &call, const FitResult &map, Rows &source, Rows &target, nb::handle column,
                         const Keywords &keywords)
{
    const auto searching = settingsWith(keywords, SearchSettings{TransferSettings().rule});
    const auto settings = settingsWith(keywords, TransferSettings{.column = bytesOf(column), .rule = searching.rule});
    Indices rows;
    std::optional<Transfer> transfer;
    call.run("Searching", [&] {
        const Search search = searchOf(call, map, source, target, searching);
        transfer.emplace(transferColumn(search.space, search.queries(), search.answers(), settings, search.verdict));
        rows = keptRows(search.queries());
    });
    const Index count = std::ssize(rows);
    nb::list values;
    for (Index row = 0; row < count; ++row)
        values.append(textOf(transfer->values.text(row)));
    Json report = Json::object();
    if (transfer->accuracy) {
        report["accuracy"] = *transfer->accuracy;
        report["confusion"] = {{"values", transfer->confusion->values}, {"counts", transfer->confusion->counts}};
    }
    if (transfer->correlation)
        report["correlation"] = *transfer->correlation;
    return nb::make_tuple(arrayOf(std::move(rows)), values, arrayOf(std::move(transfer->confidences), {count}),
                          objectOf(report));
}

/// Returns each side's rows and scores.
nb::list scoreUnmatched(Call &call, const FitResult &map, Rows &source, Rows &target)
{
    BySide<Indices> rows;
    BySide<Vector> scores;
    call.run("Comparing", [&] {
        const Search search = searchOf(call, map, source, target);
        scores = unmatchedScores(search.space);
        rows = {keptRows(*search.source), keptRows(*search.target)};
    });
    nb::list sides;
    for (const Side side : bothSides)
        sides.append(nb::make_tuple(arrayOf(rows[side]), arrayOf(scores[side], {scores[side].size()})));
    return sides;
}

/// Returns each side's rows, points and regions; each region's name and centre; and the mixing.
nb::tuple layOut(Call &call, const FitResult &map, Rows &source, Rows &target, nb::handle regionColumn,
                 const Keywords &keywords)
{
    const auto settings = settingsWith<AtlasSettings>(keywords);
    const auto column = regionColumn.is_none() ? std::nullopt : std::optional(bytesOf(regionColumn));
    BySide<Indices> rows;
    Atlas atlas;
    call.run("Laying out", [&] {
        const Search search = searchOf(call, map, source, target);
        atlas = makeAtlas(*search.source, *search.target, search.space,
                          {.seed = static_cast<std::uint64_t>(settings.seed)}, column);
        rows = {keptRows(*search.source), keptRows(*search.target)};
    });
    const Partition &partition = atlas.levels.at(settings.level);
    nb::list sides;
    for (const Side side : bothSides) {
        sides.append(nb::make_tuple(arrayOf(rows[side]), arrayOf(std::move(atlas.layout[side])),
                                    arrayOf(partition.regionOfRow[side], {std::ssize(rows[side])})));
    }
    nb::list centres;
    for (const Region &region : partition.regions)
        centres.append(nb::make_tuple(region.centre.x(), region.centre.y()));
    return nb::make_tuple(sides, textsOf(partition.titles()), centres, atlas.mixing);
}

nb::object suggestSourceRows(Call &call, Rows &source, Rows &target, const Pairs &known, Index count)
{
    Indices rows;
    call.run("Choosing", [&] {
        const Problem problem{source.takeSet(call, Side::Source), target.takeSet(call, Side::Target), {}};
        const Lexicon pairs = known.lookUpIn(call, *problem.source, *problem.target);
        for (const Index row : suggestRows(*problem.source, sourceRows(pairs.pairs), count))
            rows.push_back(problem.source->rowInFile(row));
    });
    return arrayOf(std::move(rows));
}

} // namespace

OptionSpecs matchOptions()
{
    return describeOptions<MatchSettings>();
}

OptionSpecs layoutOptions()
{
    return describeOptions<AtlasSettings>();
}

void bindStudies(nb::module_ &module)
{
    using namespace nb::literals;
    module.def("evaluate", evaluateMap);
    module.def("matches", findMatches, "call"_a, "map"_a, "source"_a, "target"_a, "rows"_a.none(), "keywords"_a);
    module.def("transfer", transferValues);
    module.def("unmatched", scoreUnmatched);
    module.def("layout", layOut, "call"_a, "map"_a, "source"_a, "target"_a, "column"_a.none(), "keywords"_a);
    module.def("suggest", suggestSourceRows);
}

} // namespace alignscope::python
