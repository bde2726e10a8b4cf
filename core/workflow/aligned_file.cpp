#include "core/workflow/aligned_file.h"

#include "core/io/tables/record_writer.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/vector_writer.h"

#include <algorithm>

namespace alignscope {
namespace {

/// Where each of the sets' rows goes, and how many rows their files have.
std::pair<Indices, Index> placesInFiles(const std::vector<EmbeddingSetPtr> &sets)
{
    Indices places;
    Index first = 0;
    for (const EmbeddingSetPtr &set : sets) {
        for (Index row = 0; row < set->rows(); ++row)
            places.push_back(first + set->rowInFile(row));
        first += set->rows() + std::ssize(set->leftOut());
    }
    return {std::move(places), first};
}

/// All but the vectors.
VectorTable describedRows(const std::vector<EmbeddingSetPtr> &sets, const Indices &places, Index rows,
                          const std::vector<std::string_view> &partOfRow)
{
    VectorTable table{std::vector<std::string>(rows), {}, {}, {}, {}};
    // Rows come in rising order, so the gaps between them are the missing ones.
    const auto put = [](CellList &cells, Index row, Cell cell) {
        cells.resize(row);
        cells.push_back(std::move(cell));
    };
    const auto cellsOf = [&](const std::string &name) -> CellList & {
        const auto found = std::ranges::find(table.columns, name, &RawColumn::name);
        return (found != table.columns.end() ? *found : table.columns.emplace_back(RawColumn{name})).cells;
    };
    for (size_t row = 0; row < partOfRow.size(); ++row)
        put(cellsOf("part"), places[row],
            {std::string(partOfRow[row]), partOfRow[row].empty() ? Cell::Type::Missing : Cell::Type::Text});
    auto place = places.begin();
    Index first = 0;
    for (const EmbeddingSetPtr &set : sets) {
        for (const auto &[row, label] : set->leftOut())
            table.labels[first + row] = label;
        for (Index row = 0; row < set->rows(); ++row)
            table.labels[place[row]] = set->labels()[row];
        for (const Column &column : set->columns()) {
            CellList &cells =
                cellsOf(column.name() == "part" || column.name() == "label" ? "own_" + column.name() : column.name());
            const Cell::Type type = column.kind() == Column::Kind::Number ? Cell::Type::Number : Cell::Type::Text;
            for (Index row = 0; row < set->rows(); ++row)
                put(cells, place[row], {column.text(row), column.text(row).empty() ? Cell::Type::Missing : type});
        }
        place += set->rows();
        first += set->rows() + std::ssize(set->leftOut());
    }
    for (RawColumn &column : table.columns)
        column.cells.resize(rows);
    return table;
}

} // namespace

void checkAlignedOutput(const Path &output, size_t files, const std::vector<Path> &inputs)
{
    if (files > 1 && extensionOf(output) == ".h5ad")
        throw fileError(
            output, "an .h5ad is written as a copy of one input, and there are several: use .parquet, .csv or .npy");
    checkVectorOutput(output, inputs);
}

void writeAlignedSets(const Path &output, const std::vector<EmbeddingSetPtr> &sets, Matrix rows,
                      const std::vector<std::string_view> &partOfRow)
{
    const auto [places, count] = placesInFiles(sets);
    if (count > rows.rows()) {
        Matrix spread = Matrix::Zero(count, rows.cols());
        spread(places, Eigen::all) = rows;
        rows = std::move(spread);
    }
    if (extensionOf(output) == ".npy") {
        OutputFile file(output);
        writeNpy(file, rows);
        file.commit();
        return;
    }
    const VectorTable table = describedRows(sets, places, count, partOfRow);
    if (!canKeepColumns(output)) {
        writeVectors(output, table.labels, rows);
        return;
    }
    TableOrigin origin;
    origin.ownColumns = origin.vectorPlace = table.columns.size();
    origin.hasLabels = true;
    const std::vector<std::string> &names = sets.front()->dimensionNames();
    if (std::ssize(names) == rows.cols()
        && std::ranges::all_of(sets, [&](const EmbeddingSetPtr &set) { return set->dimensionNames() == names; }))
        origin.valueNames = names;
    const std::unique_ptr<RecordWriter> writer = openRecordWriter({output}, table, origin, rows.cols());
    writer->add(table, origin, rows);
    writer->commit();
}

} // namespace alignscope
