#include "app/python/engine/inputs.h"
#include "app/python/engine/module.h"
#include "app/python/engine/report_order.h"
#include "core/align/groups.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/report/join_report.h"
#include "core/workflow/joining.h"

namespace alignscope::python {
namespace {

class JoinCallObserver : public JoinObserver
{
public:
    explicit JoinCallObserver(Call &call) : m_call(call) { }

    const RunLog &log() const { return m_log; }

    void stepped(const StepReport &step) override
    {
        m_log.addStep(step, 0);
        m_call.setProgress(step.stage, step.progress);
    }

private:
    Call &m_call;
    RunLog m_log;
};

/// Returns the result, and the corrected rows of each input. `pairs` has tuples of two names and their Pairs. A row
/// that could not be used stays as it was among batches, and is otherwise 0.
nb::tuple joinRows(Call &call, const nb::list &inputs, const nb::list &names, const nb::dict &keywords,
                   const nb::list &pairs, const JoinResult *onto, const ReportOrder *report)
{
    Keywords texts;
    for (const auto &[name, value] : keywords)
        texts[bytesOf(name)] = bytesOf(value);
    const auto settings = settingsWith<JoinSettings>(texts);
    std::vector<Rows *> given;
    std::vector<std::string> called;
    for (size_t place = 0; place < inputs.size(); ++place) {
        given.push_back(nb::cast<Rows *>(inputs[place]));
        called.push_back(bytesOf(names[place]));
    }
    std::vector<KnownPairs> known;
    for (const nb::handle entry : pairs) {
        const Pairs *list = nb::cast<Pairs *>(entry[2]);
        known.push_back({bytesOf(entry[0]), bytesOf(entry[1]),
                         [&call, list](const EmbeddingSet &source, const EmbeddingSet &target) {
                             return Lexicon{.pairs = list->lookUpIn(call, source, target).pairs, .warnings = {}};
                         }});
    }
    JoinCallObserver observer(call);
    JoinResult result;
    std::vector<Matrix> aligned;
    call.run("Joining", [&] {
        const std::vector<std::string> order =
            onto != nullptr ? onto->dimensionNames : given.front()->table.dimensionNames;
        std::vector<EmbeddingSetPtr> sets;
        sets.reserve(given.size());
        for (Rows *rows : given)
            sets.push_back(rows->takeSet(call, Side::Source, recordsForOrder(order, rows->table.dimensionNames)));
        Parts parts(sets, called, settings.by);
        parts.pairs = known;
        result = joinParts(parts, settings, onto, observer);
        if (report != nullptr && !result.stopped)
            report->write(joinReport(parts, result, observer.log(), report->withLabels));
        Matrix all = alignedRows(parts, result.space);
        if (sets.size() == 1 && sets.front()->leftOut().empty()) {
            aligned.push_back(std::move(all));
            return;
        }
        for (size_t place = 0; place < sets.size(); ++place) {
            const MatrixMap own = viewOf(given[place]->vectors);
            aligned.push_back(result.space.isLinked ? Matrix(Matrix::Zero(own.rows(), all.cols())) : Matrix(own));
            aligned.back()(keptRows(*sets[place]), Eigen::all) =
                all.middleRows(parts.pool.firstRowOf(place), sets[place]->rows());
        }
    });
    call.warn(result.warnings);
    nb::list arrays;
    for (Matrix &rows : aligned)
        arrays.append(arrayOf(std::move(rows)));
    return nb::make_tuple(std::move(result), arrays);
}

/// `parts` has one name, or one for each row. A row without a name, or that cannot be used, stays as it is among
/// batches, and is otherwise 0.
nb::object transformParts(const JoinResult &joined, Call &call, const FloatRows &rows, const nb::list &columns,
                          const nb::list &parts, nb::handle into)
{
    const MatrixMap given = viewOf(rows);
    std::map<std::string, Indices> ofParts;
    if (parts.size() == 1)
        ofParts[bytesOf(parts[0])] = evenlySpaced(given.rows(), given.rows());
    for (size_t row = 0; parts.size() > 1 && row < parts.size(); ++row)
        ofParts[bytesOf(parts[row])].push_back(static_cast<Index>(row));
    std::vector<std::string> dimensionNames;
    for (const nb::handle name : columns)
        dimensionNames.push_back(bytesOf(name));
    const Chain back = into.is_none() ? Chain() : joined.space.part(bytesOf(into)).back;
    const SharedSpace &space = joined.space;
    Matrix mapped;
    std::vector<std::string> warnings;
    call.run("Mapping", 100 * static_cast<double>(given.size()), [&] {
        std::erase_if(ofParts, [](const auto &entry) { return valueOf(entry.first).empty(); });
        const auto partNamed = [&](const std::string &name) -> const SpacePart & {
            return space.part(space.find(name) != nullptr ? name : valueOf(name));
        };
        const SpacePart &first = ofParts.empty() ? space.parts.front() : partNamed(ofParts.begin()->first);
        for (const auto &[name, chosen] : ofParts) {
            if (given.cols() != partNamed(name).width)
                throw Error(concat("the vectors have ", counted(given.cols(), "dimension"), ", but the map has ",
                                   partNamed(name).width, " for the part ", inQuotes(name)));
            std::ranges::copy(warningsAboutPart(joined, partNamed(name).name), std::back_inserter(warnings));
        }
        const std::vector<std::string> &order = space.isLinked ? first.dimensionNames : joined.dimensionNames;
        const SpaceMatch match =
            matchSpace(recordsForOrder(order, order), Side::Source, "vectors", dimensionNames, given);
        warnings.insert(warnings.end(), match.warnings.begin(), match.warnings.end());
        const Matrix ordered = match.places.empty() ? Matrix(given) : gatherColumns(given, match.places);
        mapped = space.isLinked ? Matrix(Matrix::Zero(given.rows(), outputWidth(back, space.width()))) : ordered;
        for (auto &[name, chosen] : ofParts) {
            std::erase_if(chosen, [&](Index row) { return !isUsableRow(ordered.row(row)); });
            mapped(chosen, Eigen::all) = transformed(gather(ordered, chosen), followedBy(partNamed(name).into, back));
        }
    });
    call.warn(warnings);
    return arrayOf(std::move(mapped));
}

} // namespace

void bindJoins(nb::module_ &module)
{
    using namespace nb::literals;
    nb::class_<JoinResult>(module, "JoinResult")
        .def("summary", [](const JoinResult &result) { return objectOf(joinSummary(result)); })
        .def("columns", [](const JoinResult &result) { return textsOf(result.dimensionNames); })
        .def("by", [](const JoinResult &result) { return textOf(result.settings.by); })
        .def("between",
             [](const JoinResult &result, nb::handle source, nb::handle target) {
                 return fitBetween(result, bytesOf(source), bytesOf(target));
             })
        .def("save",
             [](const JoinResult &result, Call &call, nb::handle file) {
                 const Path path = bytesOf(file);
                 call.run("Writing " + path.filename().string(), [&] {
                     checkOutput(path, {});
                     writeJoinedMap(path, result);
                 });
             })
        .def("transform", transformParts, "call"_a, "rows"_a, "columns"_a, "parts"_a, "into"_a.none());
    module.def("join", joinRows, "call"_a, "inputs"_a, "names"_a, "keywords"_a, "pairs"_a, "onto"_a.none(),
               "report"_a.none());
    module.def("is_joined_map", [](nb::handle file) { return looksLikeJoinedMap(bytesOf(file)); });
    module.def("load_joined", [](Call &call, nb::handle file) {
        const Path path = bytesOf(file);
        JoinResult result;
        call.run("Reading " + path.filename().string(), [&] { result = readJoinedMap(path); });
        return result;
    });
}

} // namespace alignscope::python
