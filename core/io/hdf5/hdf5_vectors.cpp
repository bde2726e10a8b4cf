#include "core/io/hdf5/hdf5_vectors.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/hdf5/hdf5_columns.h"
#include "core/io/hdf5/hdf5_matrix.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/collected_columns.h"
#include "core/io/tables/column_names.h"
#include "core/io/vectors/read_options.h"
#include "core/io/vectors/sparse_rows.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <deque>

namespace alignscope {
namespace {

/// MuData counts, and so does each of its modalities.
bool isAnnData(const Hdf5Object &group)
{
    return group.textOf("encoding-type") == "anndata" || (group.child("obs") && group.child("var"));
}

std::vector<std::string> namesBelow(const Hdf5Object &root, const std::string &path)
{
    const std::optional<Hdf5Object> group = root.child(path);
    return group ? group->childNames() : std::vector<std::string>();
}

class Hdf5Reader
{
public:
    Hdf5Reader(Hdf5Object root, Path path, RowCollector &rows)
        : m_root(std::move(root)), m_path(std::move(path)), m_rows(rows), m_isAnnData(isAnnData(m_root)),
          m_isLoom(m_root.child("col_attrs") && m_root.child("row_attrs"))
    {
    }

    void read(const std::string &wanted)
    {
        const Hdf5Matrix matrix = choose(wanted);
        m_rows.begin(!m_isAnnData              ? "hdf5"
                         : m_root.child("mod") ? "mudata"
                                               : "anndata",
                     matrix.width, matrix.rows, true);
        if (matrix.sparseEntries)
            checkSparseShape(m_path, *matrix.sparseEntries, m_rows);
        m_rows.setDimensionNames(matrix.columnNames);
        if (m_root.child(m_place)->shape().size() != 1)
            findColumns(matrix);
        collectColumns(m_table, std::nullopt, m_rows);
        m_rows.origin().vectorPlace = m_columns.size();
        m_rows.origin().namesDataSet = true;
        m_rows.origin().isTransposed = matrix.isTransposed;
        while (const Index block = std::min(m_rows.wantedAtOnce(), matrix.rows - m_rows.count())) {
            const Index first = m_rows.count();
            matrix.read(first, m_rows.add(block));
            for (size_t column = 0; column < m_columns.size(); ++column) {
                for (Cell &cell : m_columns[column].cells(first, block))
                    m_rows.addCell(column, std::move(cell));
            }
            WorkScope::current().report(static_cast<double>(m_rows.count()) / static_cast<double>(*m_rows.expected()));
        }
    }

private:
    /// Loom has a column for each cell.
    bool isOfLoom(const std::string &place) const
    {
        return m_isLoom && (place == "matrix" || place.starts_with("layers/"));
    }
    std::optional<Hdf5Matrix> matrixAt(const std::string &place) const
    {
        return matrixIn(m_root.child(place), isOfLoom(place) != m_wantsTranspose);
    }

    bool holdsOneRow(const std::string &place) const
    {
        const std::optional<Hdf5Object> object = m_root.child(place);
        return !m_isAnnData && isColumnOf(object, {}) && object->holds() == Hdf5Object::Holds::Numbers;
    }

    /// The matrices or, if there are none, the data sets of one dimension.
    std::vector<std::string> dataSetsOfVectors() const
    {
        std::vector<std::string> matrices;
        std::vector<std::string> singleRows;
        // Groups may hold each other, so the search is bounded.
        std::deque<std::string> places{""};
        for (size_t seen = 0; !places.empty() && seen < limits::archiveMembers; ++seen, places.pop_front()) {
            const std::string place = places.front();
            const bool isMatrix = !place.empty() && matrixAt(place);
            if (isMatrix || holdsOneRow(place))
                (isMatrix ? matrices : singleRows).push_back(place);
            // MATLAB keeps the contents of its cell arrays under "#refs#".
            if (isMatrix || place == "#refs#" || std::count(place.begin(), place.end(), '/') == 8
                || places.size() >= limits::archiveMembers)
                continue;
            for (const std::string &name : namesBelow(m_root, place))
                places.push_back(place.empty() ? name : concat(place, '/', name));
        }
        return matrices.empty() ? singleRows : matrices;
    }

    /// Of the AnnData at `owner`, which is empty or ends in a slash. Sparse counts give way to an embedding, unless
    /// that is only one for a picture.
    void addEntries(const std::string &owner, std::vector<std::string> &names) const
    {
        constexpr Index pictureWidth = 3;
        bool hasEmbedding = false;
        for (const std::string &name : namesBelow(m_root, owner + "obsm")) {
            const std::optional<Hdf5Matrix> entry = matrixAt(concat(owner, "obsm/", name));
            // MuData marks there which cells each modality has.
            if (!entry || entry->sparseEntries || m_root.child(concat(owner, "mod/", name)))
                continue;
            names.push_back(name == "X" || !owner.empty() ? concat(owner, "obsm/", name) : name);
            hasEmbedding |= entry->width > pictureWidth;
        }
        if (const std::optional<Hdf5Matrix> x = matrixAt(owner + 'X'); x && (!x->sparseEntries || !hasEmbedding))
            names.push_back(owner + 'X');
    }

    std::vector<std::string> entriesOfVectors() const
    {
        std::vector<std::string> names;
        addEntries("", names);
        for (const std::string &modality : namesBelow(m_root, "mod"))
            addEntries(concat("mod/", modality, '/'), names);
        return names;
    }

    Hdf5Matrix choose(const std::string &wanted)
    {
        const std::vector<std::string> candidates = m_isAnnData ? entriesOfVectors() : dataSetsOfVectors();
        const std::string name = !wanted.empty() ? wanted : candidates.size() == 1 ? candidates.front() : "";
        m_place = Path(name).lexically_normal().relative_path();
        if (m_isAnnData && !m_root.child(m_place))
            m_place = "obsm/" + m_place;
        if (!m_isAnnData && m_place.ends_with(transposeSuffix) && !m_root.child(m_place)) {
            const std::string stem = m_place.substr(0, m_place.size() - transposeSuffix.size());
            const std::optional<Hdf5Object> plain = m_root.child(stem);
            m_wantsTranspose = plain && plain->shape().size() == 2;
            m_place = m_wantsTranspose ? stem : m_place;
        }
        std::optional<Hdf5Matrix> matrix = name.empty() ? std::nullopt : matrixAt(m_place);
        if (!matrix && !name.empty() && holdsOneRow(m_place)) {
            const Hdf5Object row = *m_root.child(m_place);
            matrix = {1, row.shape()[0], [row](Index, const MatrixSpan &values) { row.readBlock(0, 0, values); }};
        }
        if (!matrix && candidates.empty())
            throw fileError(m_path, "has no data set that could hold vectors");
        if (!matrix)
            throw choiceNeeded(m_path, candidates, "data set", wanted);
        m_rows.setVectorColumn(name, candidates);
        return *matrix;
    }

    bool addColumn(const Hdf5Object &group, const std::string &name, Index count, bool isIndex)
    {
        std::optional<Hdf5Column> column = name.empty() ? std::nullopt : columnIn(group, name, count);
        if (!column)
            return false;
        std::vector<Cell> first = column->cells(0, std::min<Index>(count, probeLines));
        // Numbers beside the vectors are more often counts than keys.
        const StoredType type = !first.empty() && first[0].type == Cell::Type::Text ? StoredType::Text
            : namesKey(name)                                                        ? StoredType::Whole
                                                                                    : StoredType::Other;
        m_table.columns.push_back({name == "_index" ? "obs_names" : name, type, std::move(first), {}, isIndex});
        m_columns.push_back(std::move(*column));
        return true;
    }

    void addColumnsOfFrame(const Path &place, Index count)
    {
        const std::optional<Hdf5Object> frame = m_root.child(place);
        const std::string called = place.filename();
        if (!frame || !frame->isGroup()) {
            m_rows.warn(
                concat("its ", called,
                       " is in the form of AnnData 0.6 or older, and was not read: save it again with a newer one"));
            return;
        }
        std::vector<std::string> names = frame->textsOf("column-order");
        std::erase(names, frame->textOf("_index"));
        names.insert(names.begin(), frame->textOf("_index"));
        for (const std::string &name : names) {
            if (!addColumn(*frame, name, count, name == names.front()))
                m_rows.warn(concat("the column ", inQuotes(name), " of its ", called,
                                   " has a form or a length that is not read"));
        }
    }

    /// From the first of those columns of the group that has a text for each.
    void nameDimensions(const Path &place, std::vector<std::string> columns)
    {
        const std::optional<Hdf5Object> group = m_root.child(place);
        if (!group || !group->isGroup())
            return;
        columns.push_back(group->textOf("_index"));
        for (const std::string &name : columns) {
            if (const std::optional<Hdf5Column> column =
                    name.empty() ? std::nullopt : columnIn(*group, name, m_rows.width())) {
                std::vector<std::string> names;
                for (Cell &cell : column->cells(0, m_rows.width()))
                    names.push_back(std::move(cell.text));
                m_rows.setDimensionNames(std::move(names));
                return;
            }
        }
    }

    /// AnnData's rows are those of the nearest obs, or for what belongs to genes, of var.
    void findColumnsOfAnnData(const Path &owner, Index count)
    {
        const Path below = Path(m_place).lexically_relative(owner);
        const std::string part = *below.begin() == "raw" && below != "raw" ? *++below.begin() : *below.begin();
        const Path genes = owner / (*below.begin() == "raw" ? "raw/var" : "var");
        if (part == "X" || part == "layers")
            nameDimensions(genes, {});
        if (part != "uns")
            addColumnsOfFrame(part.starts_with("var") ? genes : owner / "obs", count);
    }

    void findColumns(const Hdf5Matrix &matrix)
    {
        const Path place = m_place;
        for (Path owner = place; !owner.empty();) {
            owner = owner.parent_path();
            if (isAnnData(*m_root.child(owner))) {
                findColumnsOfAnnData(owner, matrix.rows);
                return;
            }
        }
        if (matrix.sparseEntries && addColumn(*m_root.child(m_place), "barcodes", matrix.rows, true)) {
            nameDimensions(place, {"features/name", "gene_names"});
            return;
        }
        const bool hasLoomCells = isOfLoom(m_place) && !m_wantsTranspose;
        if (hasLoomCells)
            nameDimensions("row_attrs", {"Gene", "var_names"});
        const Hdf5Object beside = *m_root.child(hasLoomCells ? "col_attrs" : place.parent_path());
        for (const std::string &name : beside.childNames())
            addColumn(beside, name, matrix.rows, false);
    }

    Hdf5Object m_root;
    Path m_path;
    RowCollector &m_rows;
    bool m_isAnnData;
    bool m_isLoom;
    bool m_wantsTranspose = false;
    std::string m_place; ///< Of the vectors, from the root.
    TableDescription m_table;
    std::vector<Hdf5Column> m_columns;
};

} // namespace

void readHdf5(InputFile &file, const std::string &wanted, RowCollector &rows)
{
    const SeekableFile seekable(file);
    Hdf5Reader(Hdf5Object::open(seekable.path(), file.path()), file.path(), rows).read(wanted);
}

} // namespace alignscope
