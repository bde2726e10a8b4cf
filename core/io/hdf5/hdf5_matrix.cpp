#include "core/io/hdf5/hdf5_matrix.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/io/hdf5/hdf5_columns.h"
#include "core/io/vectors/sparse_rows.h"

namespace alignscope {
namespace {

bool holdsNumberColumn(const std::optional<Hdf5Object> &object, std::optional<Index> rows = {})
{
    return isColumnOf(object, rows) && object->holds() == Hdf5Object::Holds::Numbers;
}

/// Lines, which are rows or columns, each with the places and the values from its start to the next line's.
struct CompressedLines
{
    Hdf5Object starts;
    Hdf5Object places;
    Hdf5Object values;

    Index count() const { return starts.shape()[0] - 1; }

    /// Calls `use` with the line, the place and the value of each entry of those lines.
    template <typename Use>
    void forEntries(Index first, Index lines, Index lineLength, Use use) const
    {
        const Indices bounds = starts.readIntegers(first, lines + 1);
        if (bounds.front() < 0 || !std::is_sorted(bounds.begin(), bounds.end()) || bounds.back() > values.shape()[0])
            throw values.damaged("the starts of a sparse matrix's rows are out of order");
        const Indices where = places.readIntegers(bounds.front(), bounds.back() - bounds.front());
        const std::vector<float> what = values.readFloats(bounds.front(), bounds.back() - bounds.front());
        for (Index line = 0; line < lines; ++line) {
            for (Index entry = bounds[line] - bounds.front(); entry < bounds[line + 1] - bounds.front(); ++entry) {
                if (where[entry] < 0 || where[entry] >= lineLength)
                    throw values.damaged("a sparse matrix has an entry outside its shape");
                use(first + line, where[entry], what[entry]);
            }
        }
    }
};

Hdf5Matrix matrixOfRows(const CompressedLines &lines, Index width)
{
    const auto read = [lines](Index first, MatrixSpan rows) {
        rows.setZero();
        lines.forEntries(first, rows.rows(), rows.cols(),
                         [&](Index row, Index column, float value) { rows(row - first, column) += value; });
    };
    return {lines.count(), width, read, lines.values.shape()[0]};
}

/// Every column may have a part of any row, so all entries are read when the first row is wanted.
Hdf5Matrix matrixOfColumns(const CompressedLines &lines, Index count)
{
    const auto read = [lines, count, all = std::make_shared<std::optional<SparseRows>>()](Index first,
                                                                                          const MatrixSpan &rows) {
        constexpr Index columnsAtOnce = 64;
        if (!*all) {
            SparseRows &entries = all->emplace();
            for (Index start = 0; start < lines.count(); start += columnsAtOnce) {
                lines.forEntries(start, std::min(columnsAtOnce, lines.count() - start), count,
                                 [&](Index column, Index row, float value) {
                                     if (row <= UINT32_MAX)
                                         entries.add(row, column, value);
                                 });
                WorkScope::current().checkpoint();
            }
        }
        (*all)->fill(first, rows);
    };
    return {count, lines.count(), read, lines.values.shape()[0]};
}

std::optional<Hdf5Matrix> sparseMatrixIn(const Hdf5Object &group)
{
    const Indices matlabRows = group.integersOf("MATLAB_sparse");
    const std::optional<Hdf5Object> starts = group.child(matlabRows.empty() ? "indptr" : "jc");
    const std::optional<Hdf5Object> places = group.child(matlabRows.empty() ? "indices" : "ir");
    const std::optional<Hdf5Object> values = group.child("data");
    if (!holdsNumberColumn(starts) || starts->shape()[0] < 1 || !holdsNumberColumn(values)
        || !holdsNumberColumn(places, values->shape()[0]))
        return std::nullopt;
    const CompressedLines lines{*starts, *places, *values};
    if (!matlabRows.empty())
        return matrixOfColumns(lines, std::max<Index>(matlabRows[0], 0));
    // 10x has the genes as rows, and stores column after column.
    if (const std::optional<Hdf5Object> shape = group.child("shape");
        holdsNumberColumn(shape, 2) && group.child("barcodes"))
        return matrixOfRows(lines, shape->readIntegers(0, 1)[0]);
    // AnnData before 0.7 used the attributes of h5sparse.
    const std::string form = group.textOf("encoding-type") + group.textOf("h5sparse_format");
    const Indices shape = group.integersOf(group.textOf("h5sparse_format").empty() ? "shape" : "h5sparse_shape");
    if (shape.size() != 2 || (!form.starts_with("csr") && !form.starts_with("csc")))
        return std::nullopt;
    if (shape[form.starts_with("csr") ? 0 : 1] != lines.count() || shape[0] < 0)
        throw group.damaged("a sparse matrix does not have its shape");
    return form.starts_with("csr") ? matrixOfRows(lines, shape[1]) : matrixOfColumns(lines, shape[0]);
}

std::optional<Hdf5Matrix> frameIn(const Hdf5Object &group)
{
    const std::vector<std::string> names = group.textsOf("column-order");
    std::vector<Hdf5Object> columns;
    for (const std::string &name : names) {
        const std::optional<Hdf5Object> column = group.child(name);
        if (!holdsNumberColumn(column, columns.empty() ? std::nullopt : std::optional(columns[0].shape()[0])))
            return std::nullopt;
        columns.push_back(*column);
    }
    if (columns.empty())
        return std::nullopt;
    const auto read = [columns](Index first, MatrixSpan rows) {
        for (Index column = 0; column < rows.cols(); ++column)
            rows.col(column) =
                Eigen::Map<const Vector>(columns[column].readFloats(first, rows.rows()).data(), rows.rows());
    };
    return Hdf5Matrix{columns[0].shape()[0], std::ssize(columns), read, {}, names};
}

} // namespace

std::optional<Hdf5Matrix> matrixIn(const std::optional<Hdf5Object> &object, bool isTurned)
{
    if (object && object->isGroup())
        return object->textOf("encoding-type") == "dataframe" ? frameIn(*object) : sparseMatrixIn(*object);
    const Indices shape = object ? object->shape() : Indices();
    if (shape.size() != 2 || object->holds() != Hdf5Object::Holds::Numbers)
        return std::nullopt;
    // MATLAB stores column after column, so HDF5 sees each of its matrices turned. Its text is a matrix too.
    const std::string matlabClass = object->textOf("MATLAB_class");
    const bool hasColumns = isTurned == matlabClass.empty();
    if (matlabClass == "char" || shape[hasColumns ? 0 : 1] == 0)
        return std::nullopt;
    if (!hasColumns)
        return Hdf5Matrix{shape[0], shape[1],
                          [set = *object](Index first, const MatrixSpan &rows) { set.readBlock(first, 0, rows); }};
    const auto read = [set = *object](Index first, MatrixSpan rows) {
        Matrix columns(rows.cols(), rows.rows());
        set.readBlock(0, first, columns);
        rows = transposed(columns);
    };
    return Hdf5Matrix{.rows = shape[1], .width = shape[0], .read = read, .isTransposed = true};
}

} // namespace alignscope
