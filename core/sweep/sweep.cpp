#include "core/sweep/sweep.h"

#include "core/align/fit.h"
#include "core/align/recipes.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/lists/pair_file.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/streams/line_reader.h"
#include "core/judge/candidate.h"
#include "core/retrieve/spaces.h"
#include "core/workflow/scoring.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <memory>
#include <span>

namespace alignscope {
namespace {

/// FNV-1a, which unlike std::hash is the same on every machine.
std::uint64_t hashed(std::uint64_t hash, std::span<const std::byte> bytes)
{
    for (const std::byte byte : bytes)
        hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001b3U;
    return (hash ^ bytes.size()) * 0x100000001b3U;
}

Json readOutcome(const Path &path)
{
    const std::string text = readText(path);
    try {
        if (Json object = parseJson(text); object.is_object())
            return object;
        throw Error("it is no object");
    } catch (const Error &) {
        throw fileError(path, "is damaged: delete it, and its run is repeated");
    }
}

} // namespace

Sweep::Sweep(SweepSpec spec, Path folder) : m_spec(std::move(spec)), m_folder(std::move(folder))
{
    Dataset data = loadDataset(m_spec.files);
    Problem &problem = data.problem;
    if (!m_spec.validationFile.empty()) {
        m_validation =
            lookUp(readPairs(m_spec.validationFile, m_spec.files.reading.encoding), *problem.source, *problem.target)
                .pairs;
        const Indices words = testQueries({m_validation, 0, 0, {}});
        std::erase_if(problem.pairs,
                      [&](const RowPair &pair) { return std::binary_search(words.begin(), words.end(), pair.source); });
    } else if (m_spec.validationShare > 0) {
        Random random(0);
        m_validation = setAside(problem.pairs, m_spec.validationShare, random);
        if (m_validation.empty())
            throw fileError(m_spec.files.pairs, "has too few pairs to set some aside for validation");
    }

    m_dataHash = 0xcbf29ce484222325U;
    for (const EmbeddingSetPtr &set : {problem.source, problem.target}) {
        m_dataHash = hashed(m_dataHash, std::as_bytes(std::span(set->vectors().data(), set->vectors().size())));
        for (const std::string &label : set->labels())
            m_dataHash = hashed(m_dataHash, std::as_bytes(std::span(label)));
    }
    for (const RowPairs *pairs : {&problem.pairs, &m_validation, &data.test.pairs})
        m_dataHash = hashed(m_dataHash, std::as_bytes(std::span(*pairs)));
    m_data = std::make_shared<const Dataset>(std::move(data));
}

Path Sweep::fileOf(size_t run, const Path &folder) const
{
    const RunSpec &spec = m_spec.runs[run];
    std::string settings = spec.recipe ? recipeText(*spec.recipe) : spec.method;
    for (const auto &[name, value] : spec.options)
        settings += concat(' ', name, '=', optionText(value));
    return folder / "runs"
        / concat(std::hex, std::setfill('0'), std::setw(16), hashed(m_dataHash, std::as_bytes(std::span(settings))),
                 ".json");
}

bool Sweep::isFinished(size_t run) const
{
    return std::filesystem::exists(fileOf(run, m_folder));
}

Json Sweep::outcome(const RunSpec &spec, Observer &observer) const
{
    const Problem problem = problemFor(spec, m_data->problem, {}, merged(m_data->test.pairs, m_validation));
    const FitResult result = fit(problem, spec, observer);
    WorkScope::current().checkpoint();

    const Mapping &mapping = result.mapping;
    const MatrixMap source = problem.source->vectors();
    const Matrix targets = directions(problem.target->vectors(), mapping.target);
    Json object{{"seconds", result.seconds},
                {"verdict", result.verdict.name()},
                {"agreement",
                 Matching(directions(leading(source, 2 * probeRows), mapping.source), leading(targets, 2 * probeRows))
                     .agreement()}};
    if (!m_validation.empty())
        object["validation_mrr"] = meanReciprocalRank(
            directions(gather(source, sourceRows(m_validation)), mapping.source), targets, m_validation);
    if (const auto test = Scorer(m_data).score(mapping).precision) {
        object["p_at_1"] = test->overall.at1;
        object["p_at_10"] = test->overall.at10;
    }
    if (!result.warnings.empty())
        object["error"] = join(result.warnings, "; ");
    return object;
}

void Sweep::execute(size_t run, Observer &observer) const
{
    const RunSpec &spec = m_spec.runs[run];
    Json object;
    try {
        object = outcome(spec, observer);
    } catch (const Error &error) {
        object["error"] = error.what();
    } catch (const std::bad_alloc &) {
        object["error"] = "out of memory";
    }
    object["method"] = spec.recipe ? spec.recipe->name : spec.method;
    addOptions(object["options"] = Json::object(), spec.options);
    makeFolder(m_folder / "runs");
    writeFile(fileOf(run, m_folder), jsonText(object, 2) + '\n');
}

void Sweep::takeFrom(const Path &folder) const
{
    if (!std::filesystem::is_directory(folder))
        throw fileError(folder, "is no folder");
    makeFolder(m_folder / "runs");
    for (size_t run = 0; run < size(); ++run) {
        if (!isFinished(run) && std::filesystem::exists(fileOf(run, folder)))
            writeFile(fileOf(run, m_folder), readText(fileOf(run, folder)));
    }
}

Table Sweep::results() const
{
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    Table table{{sweepKeyColumns.begin(), sweepKeyColumns.end()}};
    table.header.insert(table.header.end(), m_spec.varied.begin(), m_spec.varied.end());
    const size_t scoreColumn = table.header.size() + (m_spec.ranksByValidation ? 0 : 1);
    table.header.insert(table.header.end(), sweepScoreColumns.begin(), sweepScoreColumns.end());

    for (size_t run = 0; run < size(); ++run) {
        if (!isFinished(run))
            continue;
        const RunSpec &spec = m_spec.runs[run];
        auto &row = table.rows.emplace_back(std::vector<Table::Cell>{none, static_cast<double>(run + 1)});
        for (const std::string &name : m_spec.varied) {
            const std::string text = name == "method" ? spec.method
                : spec.options.contains(name)         ? optionText(spec.options.at(name))
                                                      : "";
            row.push_back(text.starts_with('-') ? Table::Cell(std::stod(text)) : text);
        }
        const Json object = readOutcome(fileOf(run, m_folder));
        for (const std::string_view column : sweepScoreColumns) {
            const Json value = object.value(std::string(column), Json());
            row.push_back(value.is_number()       ? Table::Cell(value.get<double>())
                              : value.is_string() ? Table::Cell(value.get<std::string>())
                                                  : none);
        }
    }
    const auto scoreOf = [&](const std::vector<Table::Cell> &row) {
        const auto *score = std::get_if<double>(&row[scoreColumn]);
        return score != nullptr && !std::isnan(*score) ? *score : -std::numeric_limits<double>::infinity();
    };
    std::stable_sort(table.rows.begin(), table.rows.end(),
                     [&](const auto &a, const auto &b) { return scoreOf(a) > scoreOf(b); });
    for (size_t i = 0; i < table.rows.size() && std::isfinite(scoreOf(table.rows[i])); ++i)
        table.rows[i][0] = static_cast<double>(i + 1);
    return table;
}

} // namespace alignscope
