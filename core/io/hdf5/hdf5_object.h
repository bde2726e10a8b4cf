#pragma once

#include "core/data/cell.h"
#include "core/data/matrix.h"
#include "core/io/streams/files.h"

namespace alignscope {

/// A group or a data set of an HDF5 file, through libhdf5. It never leaves its file: links and data that are stored in
/// other files are not followed. Failures throw Error.
class Hdf5Object
{
public:
    enum class Holds { Other, Numbers, Texts };

    /// The root group of the file at `path`, which messages call `name`.
    static Hdf5Object open(const Path &path, const Path &name, bool forWriting = false);

    bool isGroup() const;
    std::vector<std::string> childNames() const;
    /// By a name, or a path with slashes.
    std::optional<Hdf5Object> child(const std::string &path) const;
    /// An attribute that is one text or a list of them. Empty if there is none.
    std::vector<std::string> textsOf(const std::string &attribute) const;
    std::string textOf(const std::string &attribute) const;
    /// The same for whole numbers.
    Indices integersOf(const std::string &attribute) const;

    /// Empty for a group.
    Indices shape() const;
    /// Booleans count as numbers.
    Holds holds() const;
    /// From that place on, in a data set of two dimensions. One of a single dimension is one row. The span has no gaps.
    void readBlock(Index row, Index column, MatrixSpan values) const;
    /// These three are for a data set of one dimension.
    std::vector<Cell> readCells(Index first, Index count) const;
    std::vector<float> readFloats(Index first, Index count) const;
    Indices readIntegers(Index first, Index count) const;

    /// Says that the file is damaged, and how.
    Error damaged(std::string_view how) const;

    Hdf5Object addGroup(const std::string &name) const;
    /// Of float32.
    Hdf5Object addMatrix(const std::string &name, Index rows, Index columns) const;
    void writeRows(Index first, const Matrix &rows) const;
    void setText(const std::string &attribute, const std::string &text) const;
    void flush() const;

private:
    /// One of the library's identifiers, which is closed with its last copy.
    using Id = std::shared_ptr<const std::int64_t>;

    Hdf5Object(Id id, Path name, size_t fileBytes);
    Id own(std::int64_t id) const;
    void check(std::int64_t status) const;
    /// Calls `transfer` with the memory's space and the file's. There is a start and a count for each dimension.
    void withBlock(const Indices &starts, const Indices &counts,
                   const std::function<int(std::int64_t, std::int64_t)> &transfer) const;
    void readAs(std::int64_t type, const Indices &starts, const Indices &counts, void *into) const;
    void requireReadable() const;
    std::vector<std::string> readTexts(std::int64_t type, Index count,
                                       const std::function<void(std::int64_t, void *)> &read) const;

    Id m_id;
    Path m_name;
    size_t m_fileBytes;
};

} // namespace alignscope
