#include "app/python/engine/inputs.h"

#include "app/python/engine/module.h"
#include "core/data/text.h"
#include "core/io/lists/pair_file.h"
#include "core/io/vectors/vector_files.h"

#include <algorithm>
#include <set>
#include <utility>

namespace alignscope::python {
namespace {

/// `columns` has a list of str or None under each name.
Rows makeRows(const FloatRows &vectors, nb::handle name, const std::optional<nb::list> &labels, const nb::dict &columns,
              nb::handle labelColumn, const LabelRules &rules)
{
    Rows rows{vectors, {}};
    VectorTable &table = rows.table;
    table.name = bytesOf(name);
    table.labelColumn = bytesOf(labelColumn);
    table.labelRules = rules;
    const auto requireOneEach = [&](size_t count, const std::string &noun) {
        if (count != vectors.shape(0))
            throw Error(concat(table.name, ": ", counted(viewOf(vectors).rows(), "row"), ", but ", count, ' ', noun));
    };
    if (labels) {
        requireOneEach(labels->size(), "labels");
        for (const nb::handle label : *labels)
            table.labels.push_back(bytesOf(label));
    }
    for (const auto &[key, values] : columns) {
        RawColumn &column = table.columns.emplace_back(RawColumn{bytesOf(key)});
        for (const nb::handle value : values)
            column.cells.push_back(value.is_none() ? Cell() : Cell{bytesOf(value), Cell::Type::Text});
        requireOneEach(column.cells.size(), "values of " + inQuotes(column.name));
    }
    return rows;
}

Pairs makePairs(nb::handle name, const std::optional<nb::list> &pairs, const std::string &encoding)
{
    Pairs made{bytesOf(name), {}, !pairs, encoding};
    for (const nb::handle pair : pairs.value_or(nb::list()))
        made.pairs.emplace_back(rowNameOf(pair[0]), rowNameOf(pair[1]));
    return made;
}

ReadOptions readOptionsIn(const nb::dict &choices)
{
    const auto text = [&](const char *key) { return choices.contains(key) ? bytesOf(choices[key]) : std::string(); };
    ReadOptions options{.encoding = text("encoding"),
                        .labels = text("labels"),
                        .tensor = text("tensor"),
                        .labelColumn = text("label_column"),
                        .vectorColumn = text("vector_column"),
                        .metadata = text("metadata")};
    if (choices.contains("max_rows"))
        options.maxRows = nb::cast<Index>(choices["max_rows"]);
    return options;
}

nb::dict readFile(Call &call, nb::handle file, const nb::dict &choices)
{
    const Path path = bytesOf(file);
    const ReadOptions options = readOptionsIn(choices);
    VectorTable table;
    std::vector<Column> columns;
    call.run("Reading " + path.filename().string(), [&] {
        table = readVectors(path, options);
        for (RawColumn &raw : table.columns) {
            if (raw.name != table.labelColumn)
                columns.emplace_back(std::move(raw));
        }
    });
    call.warn(table.warnings);

    const nb::dict texts;
    for (const Column &column : columns) {
        nb::list values;
        for (Index row = 0; row < column.rows(); ++row)
            values.append(textOf(column.text(row)));
        texts[textOf(column.name())] = values;
    }
    const nb::dict found;
    found["vectors"] = arrayOf(std::move(table.vectors));
    found["labels"] = textsOf(table.labels);
    found["columns"] = texts;
    found["dimension_names"] = textsOf(table.dimensionNames);
    found["name"] = textOf(table.name);
    found["label_column"] = textOf(table.labelColumn);
    found["keeps_repeats"] = table.labelRules.keepsRepeats;
    return found;
}

nb::list readPairFile(Call &call, nb::handle file, const std::string &encoding)
{
    const Path path = bytesOf(file);
    PairList list;
    call.run("Reading " + path.filename().string(), [&] { list = readPairs(path, encoding); });
    call.warn(list.warnings);
    nb::list pairs;
    for (const LabelPair &pair : list.pairs)
        pairs.append(nb::make_tuple(textOf(pair.source), textOf(pair.target)));
    return pairs;
}

} // namespace

const std::vector<std::string> &Rows::labels()
{
    if (table.labels.empty())
        table.labels = rowNumberLabels(viewOf(vectors).rows());
    return table.labels;
}

EmbeddingSetPtr Rows::takeSet(Call &call, Side side, const SpaceRecords &fittedOn)
{
    labels();
    const MatrixMap view = viewOf(vectors);
    const std::shared_ptr<const float> unowned(std::shared_ptr<const float>(), view.data());
    const bool isCopied = conformTo(fittedOn, side, view, table);
    auto set = std::make_shared<const EmbeddingSet>(
        std::exchange(table, {}), isCopied ? BorrowedVectors() : BorrowedVectors{unowned, view.rows(), view.cols()});
    call.warn(set->warnings());
    WorkScope::current().checkpoint();
    return set;
}

RowName rowNameOf(nb::handle name)
{
    return nb::isinstance<nb::str>(name) ? RowName(bytesOf(name)) : RowName(nb::cast<Index>(name));
}

std::optional<Index> findRow(const EmbeddingSet &set, const RowName &name)
{
    if (const auto *label = std::get_if<std::string>(&name))
        return set.find(*label);
    const Index number = std::get<Index>(name);
    if (const Index rows = set.rows() + std::ssize(set.leftOut()); number < 0 || number >= rows)
        throw Error(concat(set.name(), " has no row ", number, ": its rows are numbered from 0 to ", rows - 1));
    const auto next = std::ranges::lower_bound(set.leftOut(), number, {}, &EmbeddingSet::LeftOutRow::rowInFile);
    if (next != set.leftOut().end() && next->rowInFile == number)
        return std::nullopt;
    return number - (next - set.leftOut().begin());
}

Indices keptRows(const EmbeddingSet &set)
{
    Indices rows(set.rows());
    for (Index row = 0; row < set.rows(); ++row)
        rows[row] = set.rowInFile(row);
    return rows;
}

Lexicon Pairs::lookUpIn(Call &call, const EmbeddingSet &source, const EmbeddingSet &target) const
{
    if (!inFile && pairs.empty())
        return {};
    PairList list = inFile ? readPairs(name, encoding) : PairList{{}, name, {}};
    for (const auto &[from, to] : pairs) {
        if (std::holds_alternative<std::string>(from) && std::holds_alternative<std::string>(to))
            list.pairs.push_back({std::get<std::string>(from), std::get<std::string>(to)});
    }
    if (inFile || list.pairs.size() == pairs.size()) {
        Lexicon lexicon = lookUp(list, source, target);
        call.warn(lexicon.warnings);
        return lexicon;
    }

    // Labels cannot stand in for row numbers, since rows may share one.
    RowPairs found;
    std::set<RowName> unmatchedSources;
    std::set<RowName> unmatchedTargets;
    for (const auto &[from, to] : pairs) {
        const std::optional<Index> sourceRow = findRow(source, from);
        const std::optional<Index> targetRow = findRow(target, to);
        if (sourceRow && targetRow) {
            found.push_back({*sourceRow, *targetRow});
        } else {
            unmatchedSources.insert(sourceRow ? RowName(source.rowInFile(*sourceRow)) : from);
            unmatchedTargets.insert(targetRow ? RowName(target.rowInFile(*targetRow)) : to);
        }
    }
    if (found.empty())
        throw Error(name + ": every pair names a row that is unknown or was left out");
    if (found.size() < pairs.size()) {
        call.warn({concat(name, ": ", counted(std::ssize(pairs) - std::ssize(found), "pair"),
                          " skipped for a row that is unknown or was left out")});
    }
    for (const RowPair &pair : found) {
        unmatchedSources.erase(source.rowInFile(pair.source));
        unmatchedTargets.erase(target.rowInFile(pair.target));
    }
    return {merged(found, {}), std::ssize(unmatchedSources), std::ssize(unmatchedTargets), {}};
}

void bindInputs(nb::module_ &module)
{
    using namespace nb::literals;
    nb::class_<Rows>(module, "Rows")
        .def(
            "__init__",
            [](Rows *self, const FloatRows &vectors, nb::handle name, const std::optional<nb::list> &labels,
               const nb::dict &columns, nb::handle labelColumn, bool keepsRepeats, bool lowerCase, bool rawTokens,
               const nb::list &dimensionNames) {
                new (self)
                    Rows(makeRows(vectors, name, labels, columns, labelColumn, {keepsRepeats, lowerCase, rawTokens}));
                for (const nb::handle dimension : dimensionNames)
                    self->table.dimensionNames.push_back(bytesOf(dimension));
            },
            "vectors"_a.noconvert(), "name"_a, "labels"_a.none(), "columns"_a, "label_column"_a, "keeps_repeats"_a,
            "lower_case"_a, "raw_tokens"_a, "dimension_names"_a);
    nb::class_<Pairs>(module, "Pairs")
        .def(
            "__init__",
            [](Pairs *self, nb::handle name, const std::optional<nb::list> &pairs, const std::string &encoding) {
                new (self) Pairs(makePairs(name, pairs, encoding));
            },
            "name"_a, "pairs"_a.none(), "encoding"_a);
    module.def("read", readFile);
    module.def("read_pairs", readPairFile);
}

} // namespace alignscope::python
