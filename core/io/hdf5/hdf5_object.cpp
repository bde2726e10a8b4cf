// The only file that includes HDF5.

#include "core/io/hdf5/hdf5_object.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/limits.h"

#include <hdf5.h>
#include <liblzf/lzf.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace alignscope {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>);

/// The innermost cause of the library's last failure on this thread.
std::string lastHdf5Problem()
{
    std::string problem = "no reason was given";
    H5Ewalk2(
        H5E_DEFAULT, H5E_WALK_DOWNWARD,
        [](unsigned, const H5E_error2_t *error, void *text) {
            auto &found = *static_cast<std::string *>(text);
            // That a filter is lacking says more than that the search for its plug-in failed.
            if (error->desc != nullptr && !found.starts_with("required filter"))
                found = error->desc;
            return herr_t{0};
        },
        &problem);
    return displayText(problem.substr(0, 200));
}

/// The filter that h5py brings along. It returns the size of the unpacked chunk, or 0 for a failure.
size_t unpackLzf(unsigned flags, size_t, const unsigned *, size_t bytes, size_t *capacity, void **buffer)
{
    // Three bytes stand for 264 at most.
    const size_t most = std::min<size_t>(88 * bytes, UINT32_MAX);
    for (size_t size = std::min(4 * bytes, most); (flags & H5Z_FLAG_REVERSE) != 0; size = std::min(4 * size, most)) {
        void *unpacked = H5allocate_memory(size, false);
        const size_t got = unpacked == nullptr ? 0 : lzf_decompress(*buffer, bytes, unpacked, size);
        H5free_memory(got > 0 ? std::exchange(*buffer, unpacked) : unpacked);
        if (got > 0)
            *capacity = size;
        if (got > 0 || size == most)
            return got;
    }
    return 0;
}

herr_t startHdf5()
{
    // After a write has failed, as on a full disk, the library's own cleaning up at exit crashes.
    H5dont_atexit();
    constexpr H5Z_filter_t lzfFilter = 32000;
    static const H5Z_class2_t lzf{H5Z_CLASS_T_VERS, lzfFilter, 0, 1, "lzf", nullptr, nullptr, unpackLzf};
    return H5Zregister(&lzf);
}

template <typename Number>
std::vector<Cell> cellsOfNumbers(const std::vector<Number> &numbers)
{
    std::vector<Cell> cells;
    std::array<char, 32> digits{};
    for (const Number number : numbers) {
        const std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
        const bool looksWhole = std::is_floating_point_v<Number> && text.find_first_of(".e") == std::string::npos;
        cells.push_back(std::isfinite(static_cast<double>(number))
                            ? Cell{looksWhole ? text + ".0" : text, Cell::Type::Number}
                            : Cell());
    }
    return cells;
}

} // namespace

Hdf5Object::Hdf5Object(Id id, Path name, size_t fileBytes)
    : m_id(std::move(id)), m_name(std::move(name)), m_fileBytes(fileBytes)
{
}

void Hdf5Object::check(std::int64_t status) const
{
    if (status >= 0)
        return;
    const std::string problem = lastHdf5Problem();
    if (H5_VERS_MAJOR < 2 && problem.find("bad version number") != std::string::npos)
        throw fileError(m_name,
                        concat("is damaged, or needs HDF5 2, and this Alignscope was built with ", H5_VERS_INFO,
                               ": save it again without libver=\"latest\""));
    throw fileError(m_name,
                    problem.starts_with("required filter")
                        ? concat("is compressed in a way that HDF5 itself lacks (", problem, "): save it with gzip")
                        : concat("HDF5 failed on it, so it may be damaged or cut off: ", problem));
}

Hdf5Object::Id Hdf5Object::own(std::int64_t id) const
{
    check(id);
    return {new hid_t(id), [](const hid_t *owned) {
                H5Idec_ref(*owned);
                delete owned;
            }};
}

Hdf5Object Hdf5Object::open(const Path &path, const Path &name, bool forWriting)
{
    static const herr_t started = startHdf5();
    // By default it prints each failure. The setting is this thread's alone.
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    Hdf5Object root({}, name, std::filesystem::file_size(path));
    root.check(started);
    const Id access = root.own(H5Pcreate(H5P_FILE_ACCESS));
    // Locks fail on many network file systems, and a file is written only while it is a draft of our own.
    root.check(H5Pset_file_locking(*access, false, true));
    // Rows are read in blocks, which must not unpack a chunk again each.
    root.check(H5Pset_cache(*access, 0, 10007, 64U << 20U, 1));
    const Id file = root.own(H5Fopen(path.c_str(), forWriting ? H5F_ACC_RDWR : H5F_ACC_RDONLY, *access));
    root.m_id = root.own(H5Gopen2(*file, "/", H5P_DEFAULT));
    return root;
}

bool Hdf5Object::isGroup() const
{
    return H5Iget_type(*m_id) == H5I_GROUP;
}

std::vector<std::string> Hdf5Object::childNames() const
{
    std::vector<std::string> names;
    const auto add = [](hid_t, const char *name, const H5L_info_t *, void *list) {
        auto &all = *static_cast<std::vector<std::string> *>(list);
        all.emplace_back(name);
        return all.size() < limits::archiveMembers ? 0 : 1;
    };
    if (isGroup())
        check(H5Literate(*m_id, H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names));
    return names;
}

std::optional<Hdf5Object> Hdf5Object::child(const std::string &path) const
{
    std::optional<Hdf5Object> found = *this;
    for (const Path &step : Path(path).relative_path()) {
        H5L_info_t link{};
        if (!found->isGroup() || H5Lget_info(*found->m_id, step.c_str(), &link, H5P_DEFAULT) < 0
            || link.type != H5L_TYPE_HARD)
            return std::nullopt;
        found->m_id = own(H5Oopen(*found->m_id, step.c_str(), H5P_DEFAULT));
    }
    return found;
}

std::vector<std::string> Hdf5Object::readTexts(hid_t type, Index count,
                                               const std::function<void(hid_t, void *)> &read) const
{
    std::vector<std::string> texts;
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char *> pointers(count);
        read(type, static_cast<void *>(pointers.data()));
        for (char *pointer : pointers) {
            texts.emplace_back(pointer != nullptr ? pointer : "");
            H5free_memory(pointer);
        }
        return texts;
    }
    const size_t length = H5Tget_size(type);
    checkUnpackedSize(m_name, static_cast<double>(length) * static_cast<double>(count), m_fileBytes);
    std::string bytes(length * count, '\0');
    read(type, bytes.data());
    for (Index i = 0; i < count; ++i)
        texts.emplace_back(&bytes[i * length], strnlen(&bytes[i * length], length));
    return texts;
}

std::vector<std::string> Hdf5Object::textsOf(const std::string &attribute) const
{
    if (H5Aexists(*m_id, attribute.c_str()) <= 0)
        return {};
    const Id found = own(H5Aopen(*m_id, attribute.c_str(), H5P_DEFAULT));
    const Id type = own(H5Aget_type(*found));
    const hssize_t count = H5Sget_simple_extent_npoints(*own(H5Aget_space(*found)));
    if (H5Tget_class(*type) != H5T_STRING || count < 1 || std::cmp_greater(count, m_fileBytes))
        return {};
    return readTexts(*type, count, [&](hid_t as, void *into) { check(H5Aread(*found, as, into)); });
}

std::string Hdf5Object::textOf(const std::string &attribute) const
{
    return join(textsOf(attribute), "");
}

Indices Hdf5Object::integersOf(const std::string &attribute) const
{
    if (H5Aexists(*m_id, attribute.c_str()) <= 0)
        return {};
    const Id found = own(H5Aopen(*m_id, attribute.c_str(), H5P_DEFAULT));
    const hssize_t count = H5Sget_simple_extent_npoints(*own(H5Aget_space(*found)));
    if (H5Tget_class(*own(H5Aget_type(*found))) != H5T_INTEGER || count < 1 || std::cmp_greater(count, m_fileBytes))
        return {};
    Indices integers(count);
    check(H5Aread(*found, H5T_NATIVE_INT64, integers.data()));
    return integers;
}

Error Hdf5Object::damaged(std::string_view how) const
{
    return fileError(m_name, concat("is damaged: ", how));
}

Indices Hdf5Object::shape() const
{
    if (H5Iget_type(*m_id) != H5I_DATASET)
        return {};
    std::array<hsize_t, H5S_MAX_RANK> extents{};
    const int rank = H5Sget_simple_extent_dims(*own(H5Dget_space(*m_id)), extents.data(), nullptr);
    check(rank);
    Indices shape;
    for (int i = 0; i < rank; ++i)
        shape.push_back(static_cast<Index>(std::min<hsize_t>(extents[i], 1ULL << 60U)));
    return shape;
}

Hdf5Object::Holds Hdf5Object::holds() const
{
    const H5T_class_t kind = shape().empty() ? H5T_NO_CLASS : H5Tget_class(*own(H5Dget_type(*m_id)));
    return kind == H5T_STRING                                          ? Holds::Texts
        : kind == H5T_FLOAT || kind == H5T_INTEGER || kind == H5T_ENUM ? Holds::Numbers
                                                                       : Holds::Other;
}

void Hdf5Object::requireReadable() const
{
    const Id creation = own(H5Dget_create_plist(*m_id));
    if (H5Pget_layout(*creation) == H5D_VIRTUAL || H5Pget_external_count(*creation) != 0)
        throw fileError(m_name,
                        "keeps its data in other files, which are not followed: copy them into it with h5repack");
    // A data set that was never written can claim any size.
    double bytes = sizeof(float);
    for (const Index extent : shape())
        bytes *= static_cast<double>(extent);
    checkUnpackedSize(m_name, bytes, m_fileBytes);
}

void Hdf5Object::withBlock(const Indices &starts, const Indices &counts,
                           const std::function<int(hid_t, hid_t)> &transfer) const
{
    const Indices extents = shape();
    for (size_t i = 0; i < starts.size(); ++i) {
        if (extents.size() != starts.size() || starts[i] + counts[i] > extents[i])
            throw damaged("its data sets do not have the shapes that belong together");
    }
    const std::vector<hsize_t> start(starts.begin(), starts.end());
    const std::vector<hsize_t> size(counts.begin(), counts.end());
    const Id inFile = own(H5Dget_space(*m_id));
    const Id inMemory = own(H5Screate_simple(static_cast<int>(size.size()), size.data(), nullptr));
    check(H5Sselect_hyperslab(*inFile, H5S_SELECT_SET, start.data(), nullptr, size.data(), nullptr));
    check(transfer(*inMemory, *inFile));
}

void Hdf5Object::readAs(hid_t type, const Indices &starts, const Indices &counts, void *into) const
{
    withBlock(starts, counts,
              [&](hid_t memory, hid_t file) { return H5Dread(*m_id, type, memory, file, H5P_DEFAULT, into); });
}

void Hdf5Object::readBlock(Index row, Index column, MatrixSpan values) const
{
    requireReadable();
    if (shape().size() == 1)
        readAs(H5T_NATIVE_FLOAT, {column}, {values.cols()}, values.data());
    else
        readAs(H5T_NATIVE_FLOAT, {row, column}, {values.rows(), values.cols()}, values.data());
}

std::vector<float> Hdf5Object::readFloats(Index first, Index count) const
{
    requireReadable();
    std::vector<float> values(count);
    readAs(H5T_NATIVE_FLOAT, {first}, {count}, values.data());
    return values;
}

Indices Hdf5Object::readIntegers(Index first, Index count) const
{
    requireReadable();
    Indices values(count);
    readAs(H5T_NATIVE_INT64, {first}, {count}, values.data());
    return values;
}

std::vector<Cell> Hdf5Object::readCells(Index first, Index count) const
{
    if (shape().size() != 1 || holds() == Holds::Other)
        throw damaged("one of its columns is no list of texts or numbers");
    requireReadable();
    const auto read = [&](hid_t as, void *into) { readAs(as, {first}, {count}, into); };
    const auto numbers = [&]<typename Number>(hid_t as, Number) {
        std::vector<Number> values(count);
        read(as, values.data());
        return cellsOfNumbers(values);
    };
    const Id type = own(H5Dget_type(*m_id));
    const H5T_class_t kind = H5Tget_class(*type);
    if (kind == H5T_FLOAT)
        return H5Tget_size(*type) > sizeof(float) ? numbers(H5T_NATIVE_DOUBLE, 0.0) : numbers(H5T_NATIVE_FLOAT, 0.0F);
    if (kind == H5T_INTEGER && H5Tget_sign(*type) == H5T_SGN_NONE)
        return numbers(H5T_NATIVE_UINT64, std::uint64_t{});
    std::vector<Cell> cells;
    if (kind == H5T_STRING) {
        for (std::string &text : readTexts(*type, count, read))
            cells.push_back({std::move(text), Cell::Type::Text});
        return cells;
    }
    cells = numbers(H5T_NATIVE_INT64, std::int64_t{});
    // h5py stores booleans as an enumeration of two.
    for (size_t i = 0, end = kind == H5T_ENUM && H5Tget_nmembers(*type) == 2 ? cells.size() : 0; i < end; ++i)
        cells[i] = {cells[i].text == "0" ? "false" : "true", Cell::Type::Literal};
    return cells;
}

Hdf5Object Hdf5Object::addGroup(const std::string &name) const
{
    return {own(H5Gcreate2(*m_id, name.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)), m_name, m_fileBytes};
}

Hdf5Object Hdf5Object::addMatrix(const std::string &name, Index rows, Index columns) const
{
    const std::array size{static_cast<hsize_t>(rows), static_cast<hsize_t>(columns)};
    const Id space = own(H5Screate_simple(2, size.data(), nullptr));
    return {own(H5Dcreate2(*m_id, name.c_str(), H5T_IEEE_F32LE, *space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)), m_name,
            m_fileBytes};
}

void Hdf5Object::writeRows(Index first, const Matrix &rows) const
{
    withBlock({first, 0}, {rows.rows(), rows.cols()}, [&](hid_t memory, hid_t file) {
        return H5Dwrite(*m_id, H5T_NATIVE_FLOAT, memory, file, H5P_DEFAULT, rows.data());
    });
}

void Hdf5Object::setText(const std::string &attribute, const std::string &text) const
{
    const Id type = own(H5Tcopy(H5T_C_S1));
    check(H5Tset_size(*type, H5T_VARIABLE));
    check(H5Tset_cset(*type, H5T_CSET_UTF8));
    const Id made =
        own(H5Acreate2(*m_id, attribute.c_str(), *type, *own(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT));
    const char *pointer = text.c_str();
    check(H5Awrite(*made, *type, static_cast<const void *>(&pointer)));
}

void Hdf5Object::flush() const
{
    check(H5Fflush(*m_id, H5F_SCOPE_LOCAL));
}

} // namespace alignscope
