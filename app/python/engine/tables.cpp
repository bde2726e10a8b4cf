// The engine's rule for a table's columns, for the frames that Python holds.

#include "app/python/engine/module.h"
#include "app/python/engine/values.h"
#include "core/data/text.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/list_cell.h"
#include "core/io/tables/pandas_metadata.h"

namespace alignscope::python {
namespace {

/// Each column is a _tables.Description.
TableDescription descriptionOf(nb::handle name, const nb::list &columns)
{
    static const std::map<std::string, StoredType> types{
        {"other", StoredType::Other},          {"text", StoredType::Text},
        {"whole", StoredType::Whole},          {"real", StoredType::Real},
        {"whole list", StoredType::WholeList}, {"real list", StoredType::RealList}};
    TableDescription table{bytesOf(name), TableDescription::Source::Frame};
    for (const nb::handle given : columns) {
        ColumnDescription &column = table.columns.emplace_back(
            ColumnDescription{bytesOf(given.attr("name")), types.at(bytesOf(given.attr("type")))});
        for (const nb::handle text : given.attr("first"))
            column.first.push_back(text.is_none() ? Cell() : Cell{bytesOf(text), Cell::Type::Text});
        for (const nb::handle length : given.attr("lengths"))
            column.lengths.push_back(nb::cast<Index>(length));
        column.isIndex =
            nb::cast<bool>(given.attr("is_index")) || (namesBareIndex(column.name) && column.type != StoredType::Real);
        column.undecoded = bytesOf(given.attr("undecoded"));
    }
    return table;
}

nb::tuple chooseAmong(nb::handle name, const nb::list &columns, nb::handle vectors, nb::handle labels)
{
    const ColumnChoice choice = chooseColumns(
        descriptionOf(name, columns), {bytesOf(vectors), bytesOf(labels), 0, {"vector_column", "label_column"}});
    return nb::make_tuple(arrayOf(choice.values), choice.isList, choice.labels, textsOf(choice.warnings));
}

/// A list that is missing gives a row of NaN.
nb::object parseLists(nb::handle name, const nb::list &texts)
{
    Matrix rows(texts.size(), 0);
    std::vector<float> values;
    for (Index row = 0; row < rows.rows(); ++row) {
        std::optional<std::string> problem = readList(texts[row].is_none() ? "" : bytesOf(texts[row]), values);
        if (!problem && rows.cols() == 0)
            rows.setConstant(rows.rows(), std::ssize(values), NAN);
        if (!problem && !values.empty() && std::ssize(values) != rows.cols())
            problem = concat(counted(rows.cols(), "value"), " expected, ", values.size(), " found");
        if (problem)
            throw Error(concat(bytesOf(name), ": row ", row + 1, ": ", *problem));
        std::copy(values.begin(), values.end(), rows.row(row).data());
    }
    return arrayOf(std::move(rows));
}

nb::tuple pandasIndexOf(nb::handle metadata, Index rows)
{
    const PandasIndex index = pandasIndexIn(bytesOf(metadata), rows);
    return nb::make_tuple(
        textsOf({index.columns.begin(), index.columns.end()}),
        index.range ? nb::object(nb::make_tuple(textOf(index.range->name), index.range->start, index.range->step))
                    : nb::none());
}

} // namespace

void bindTables(nb::module_ &module)
{
    module.def("choose_columns", chooseAmong);
    module.def("choose_labels",
               [](const nb::list &columns) { return chooseLabels(descriptionOf(nb::str(""), columns)); });
    module.def("parse_lists", parseLists);
    module.def("pandas_index", pandasIndexOf);
}

} // namespace alignscope::python
