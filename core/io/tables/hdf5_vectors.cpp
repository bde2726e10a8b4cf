#include "core/io/tables/hdf5_vectors.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/hdf5_object.h"
#include "core/io/vectors/read_options.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <deque>

namespace alignscope {
namespace {

/// A column in any of AnnData's encodings: plain values, codes with their categories, or values with a mask.
struct Hdf5Column
{
    std::string name;
    Hdf5Object values;
    std::optional<std::vector<Cell>> categories = {};
    std::optional<Hdf5Object> mask = {};

    std::vector<Cell> cells(Index first, Index count) const
    {
        std::vector<Cell> all = values.readCells(first, count);
        const std::vector<Cell> masked = mask ? mask->readCells(first, count) : std::vector<Cell>();
        for (size_t row = 0; row < all.size(); ++row) {
            const Index code = categories ? parseCount(all[row].text).value_or(-1) : -1;
            if (categories)
                all[row] = code >= 0 && code < std::ssize(*categories) ? (*categories)[code] : Cell();
            if (mask && masked[row].text != "false" && masked[row].text != "0")
                all[row] = {};
        }
        return all;
    }
};

bool isColumnOf(const std::optional<Hdf5Object> &object, std::optional<Index> rows)
{
    return object && object->shape().size() == 1 && object->holds() != Hdf5Object::Holds::Other
        && object->shape()[0] == rows.value_or(object->shape()[0]);
}

std::optional<Hdf5Column> columnIn(const Hdf5Object &group, const std::string &name, Index rows)
{
    std::optional<Hdf5Object> values = group.child(name);
    // Before version 0.8, AnnData kept the categories in a group of their own.
    std::optional<Hdf5Object> categories = group.child("__categories/" + name);
    std::optional<Hdf5Object> mask;
    if (values && values->isGroup()) {
        categories = values->child("categories");
        mask = values->child("mask");
        values = values->child(categories ? "codes" : "values");
    }
    if (categories && categories->isGroup())
        categories = categories->child("values");
    if (!isColumnOf(values, rows) || (categories && !isColumnOf(categories, {})))
        return std::nullopt;
    return Hdf5Column{name, *values,
                      categories ? std::optional(categories->readCells(0, categories->shape()[0])) : std::nullopt,
                      mask};
}

bool holdsMatrix(const std::optional<Hdf5Object> &object)
{
    return object && object->shape().size() == 2 && object->shape()[1] > 0
        && object->holds() == Hdf5Object::Holds::Numbers;
}

bool isAnnData(const Hdf5Object &root)
{
    return root.textOf("encoding-type") == "anndata" || (root.child("obs") && root.child("var"));
}

/// Those of two dimensions or, if there are none, those of one.
std::vector<std::string> dataSetsOfVectors(const Hdf5Object &root)
{
    std::vector<std::string> matrices;
    std::vector<std::string> singleRows;
    // Groups may hold each other, so the search is bounded.
    std::deque<std::string> paths{""};
    for (size_t seen = 0; !paths.empty() && seen < limits::archiveMembers; ++seen, paths.pop_front()) {
        const std::string path = paths.front();
        const std::optional<Hdf5Object> object = root.child(path);
        if (holdsMatrix(object))
            matrices.push_back(path);
        else if (isColumnOf(object, {}) && object->holds() == Hdf5Object::Holds::Numbers)
            singleRows.push_back(path);
        const bool mayDescend =
            object && std::count(path.begin(), path.end(), '/') < 8 && paths.size() < limits::archiveMembers;
        for (const std::string &name : mayDescend ? object->childNames() : std::vector<std::string>())
            paths.push_back(path.empty() ? name : concat(path, '/', name));
    }
    return matrices.empty() ? singleRows : matrices;
}

std::vector<std::string> entriesOfVectors(const Hdf5Object &root)
{
    std::vector<std::string> names;
    const std::optional<Hdf5Object> obsm = root.child("obsm");
    for (const std::string &name : obsm ? obsm->childNames() : std::vector<std::string>()) {
        if (holdsMatrix(obsm->child(name)))
            names.push_back(name == "X" ? "obsm/X" : name);
    }
    if (holdsMatrix(root.child("X")))
        names.emplace_back("X");
    return names;
}

Error sparseError(const Path &path, const std::string &name, const std::vector<std::string> &dense)
{
    return fileError(path,
                     concat("its ", name, " is a sparse matrix, which is not read. ",
                            dense.empty() ? "" : concat("It has the dense ", quotedList(dense), ". "),
                            "In Python, scanpy.pp.pca(adata) makes an embedding, obsm[\"X_pca\"], or adata.X = "
                            "adata.X.toarray() makes X dense; then adata.write(\"x.h5ad\")"));
}

/// The data set with the vectors, and the name that it goes by.
std::pair<Hdf5Object, std::string> chooseDataSet(const Hdf5Object &root, const Path &path, const std::string &wanted,
                                                 RowCollector &rows)
{
    const bool annData = isAnnData(root);
    const std::vector<std::string> candidates = annData ? entriesOfVectors(root) : dataSetsOfVectors(root);
    const std::string name = !wanted.empty() ? wanted
        : candidates.size() == 1             ? candidates.front()
        : candidates.empty() && annData      ? "X"
                                             : "";
    std::optional<Hdf5Object> found = name.empty() ? std::nullopt : root.child(name);
    if (annData && !found && !name.empty())
        found = root.child("obsm/" + name);
    if (found && found->isGroup() && found->child("indptr"))
        throw sparseError(path, name, candidates);
    const bool isOneRow = !annData && isColumnOf(found, {}) && found->holds() == Hdf5Object::Holds::Numbers;
    if (!holdsMatrix(found) && !isOneRow && candidates.empty())
        throw fileError(path, "has no data set that could hold vectors");
    if (!holdsMatrix(found) && !isOneRow)
        throw choiceNeeded(path, candidates, "data set", wanted);
    rows.setVectorColumn(name, candidates);
    return {*found, name};
}

std::vector<Hdf5Column> columnsOfObs(const Hdf5Object &root, Index count, RowCollector &rows)
{
    const std::optional<Hdf5Object> obs = root.child("obs");
    if (!obs || !obs->isGroup()) {
        rows.warn("its obs is in the form of AnnData 0.6 or older, and was not read: save it again with a newer one");
        return {};
    }
    std::vector<std::string> names = obs->textsOf("column-order");
    std::erase(names, obs->textOf("_index"));
    names.insert(names.begin(), obs->textOf("_index"));
    std::vector<Hdf5Column> columns;
    for (const std::string &name : names) {
        if (std::optional<Hdf5Column> column = name.empty() ? std::nullopt : columnIn(*obs, name, count)) {
            const size_t collected = rows.addColumn(name == "_index" ? "obs_names" : name);
            if (name == names.front())
                rows.setLabelColumn(collected);
            columns.push_back(std::move(*column));
        } else {
            rows.warn(concat("the column ", inQuotes(name), " of its obs has a form or a length that is not read"));
        }
    }
    return columns;
}

std::vector<Hdf5Column> columnsBeside(const Hdf5Object &group, Index count, const Path &path, RowCollector &rows)
{
    std::vector<Hdf5Column> columns;
    std::vector<TypedColumn> typed;
    for (const std::string &name : group.childNames()) {
        if (std::optional<Hdf5Column> column = columnIn(group, name, count)) {
            std::vector<Cell> first = column->cells(0, std::min<Index>(count, probeLines));
            // Numbers beside the vectors are more often counts than keys.
            const bool isText = !first.empty() && first[0].type == Cell::Type::Text;
            const bool isKey = foldCase(name) == "id" || foldCase(name) == "ids";
            typed.push_back({name,
                             isText      ? StoredType::Text
                                 : isKey ? StoredType::Whole
                                         : StoredType::Other,
                             std::move(first)});
            columns.push_back(std::move(*column));
        }
    }
    chooseColumns(path, std::move(typed), std::nullopt, rows);
    return columns;
}

} // namespace

void readHdf5(InputFile &file, const std::string &wanted, RowCollector &rows)
{
    const SeekableFile seekable(file);
    const Hdf5Object root = Hdf5Object::open(seekable.path(), file.path());
    const auto [vectors, name] = chooseDataSet(root, file.path(), wanted, rows);
    const Indices shape = vectors.shape();
    const Index count = shape.size() == 2 ? shape[0] : 1;
    rows.begin(isAnnData(root) ? "anndata" : "hdf5", shape.back(), count, true);
    const std::vector<Hdf5Column> columns = isAnnData(root) ? columnsOfObs(root, count, rows)
        : shape.size() == 2 ? columnsBeside(*root.child(Path(name).parent_path()), count, file.path(), rows)
                            : std::vector<Hdf5Column>();
    rows.origin().vectorPlace = columns.size();
    while (const Index block = std::min(rows.wantedAtOnce(), count - rows.count())) {
        const Index first = rows.count();
        vectors.readRows(first, rows.add(block));
        for (size_t column = 0; column < columns.size(); ++column) {
            std::vector<Cell> cells = columns[column].cells(first, block);
            std::move(cells.begin(), cells.end(), std::back_inserter(rows.cellsOf(column)));
        }
        WorkScope::current().report(static_cast<double>(rows.count()) / static_cast<double>(*rows.expected()));
    }
}

} // namespace alignscope
