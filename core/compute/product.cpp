#include "core/compute/product.h"

#include "core/compute/product_tile.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"

#include <dnnl.h>
#include <omp.h>

namespace alignscope {
namespace {

/// Keeps oneDNN from starting OpenMP threads of its own, which would also split sums by their number. The setting is
/// the calling thread's, and another library there may rely on it.
class WithoutOpenMp
{
public:
    WithoutOpenMp() { omp_set_num_threads(1); }
    ~WithoutOpenMp() { omp_set_num_threads(m_threads); }
    WithoutOpenMp(const WithoutOpenMp &) = delete;
    WithoutOpenMp &operator=(const WithoutOpenMp &) = delete;

private:
    int m_threads = omp_get_max_threads();
};

void check(dnnl_status_t status)
{
    if (status == dnnl_out_of_memory)
        throw std::bad_alloc();
    if (status != dnnl_success)
        throw Error("oneDNN refused a matrix product");
}

/// Results that are larger than this both ways are cut both ways. Each block is then quick, so a stop is too.
constexpr Index largestTile = 512;

enum class Half { Both, Lower };

/// One block of work for each tile of the result. With Half::Lower, the tiles above the diagonal are mirrored.
Matrix productByTiles(Form form, const MatrixView &a, const MatrixView &b, Index tile, Half half)
{
    Matrix out(form == Form::AtB ? a.cols() : a.rows(), form == Form::ABt ? b.rows() : b.cols());
    const Index across = blockCount(out.cols(), tile);
    parallelFor(blockCount(out.rows(), tile) * across, [&](Index block, int) {
        const Index row = block / across * tile;
        const Index column = block % across * tile;
        if (half == Half::Lower && column > row)
            return;
        const Index rows = std::min(tile, out.rows() - row);
        const Index columns = std::min(tile, out.cols() - column);
        tileProduct(form, form == Form::AtB ? MatrixView(a.middleCols(row, rows)) : MatrixView(a.middleRows(row, rows)),
                    form == Form::ABt ? MatrixView(b.middleRows(column, columns))
                                      : MatrixView(b.middleCols(column, columns)),
                    out.block(row, column, rows, columns));
        if (half == Half::Lower && column < row)
            out.block(column, row, columns, rows) = transposed(out.block(row, column, rows, columns));
    });
    return out;
}

Matrix symmetricProduct(Form form, const MatrixView &a, Index size)
{
    return productByTiles(form, a, a, std::clamp<Index>(size / 512 * 64, 128, 384), Half::Lower);
}

Matrix productByRows(Form form, const MatrixView &a, const MatrixView &b, Index columns)
{
    if (columns > largestTile && a.cols() > largestTile)
        return productByTiles(form, a, b, largestTile, Half::Both);
    Matrix out(a.rows(), columns);
    // Two blocks at least, so that a d×d product is shared too.
    const Index blockRows = std::clamp<Index>(blockCount(a.rows(), 2), 64, 256);
    parallelRows(a.rows(), blockRows, [&](Index first, Index count) {
        tileProduct(form, a.middleRows(first, count), b, out.middleRows(first, count));
    });
    return out;
}

} // namespace

void tileProduct(Form form, const MatrixView &a, const MatrixView &b, MatrixSpan out, Write write)
{
    const Index inner = form == Form::AtB ? a.rows() : a.cols();
    if (inner == 0 || out.size() == 0) {
        if (write == Write::Replace)
            out.setZero();
        return;
    }
    const WithoutOpenMp alone;
    const dnnl_status_t status = dnnl_sgemm(
        form == Form::AtB ? 'T' : 'N', form == Form::ABt ? 'T' : 'N', out.rows(), out.cols(), inner, 1.0F, a.data(),
        a.outerStride(), b.data(), b.outerStride(), write == Write::Add ? 1.0F : 0.0F, out.data(), out.outerStride());
    check(status);
}

void byteProduct(const Eigen::Ref<const ByteMatrix> &a, const Eigen::Ref<const ByteMatrix> &b, std::int32_t *out,
                 Index stride)
{
    const WithoutOpenMp alone;
    const std::int32_t noOffset = 0;
    check(dnnl_gemm_u8s8s32('N', 'T', 'F', a.rows(), b.rows(), a.cols(), 1.0F,
                            reinterpret_cast<const std::uint8_t *>(a.data()), a.outerStride(), 0, b.data(),
                            b.outerStride(), 0, 0.0F, out, stride, &noOffset));
}

Matrix product(const MatrixView &a, const MatrixView &b)
{
    return productByRows(Form::AB, a, b, b.cols());
}

Matrix productABt(const MatrixView &a, const MatrixView &b)
{
    return productByRows(Form::ABt, a, b, b.rows());
}

Matrix productAtB(const MatrixView &a, const MatrixView &b)
{
    if (a.cols() * b.cols() > largestTile * largestTile)
        return productByTiles(Form::AtB, a, b, largestTile, Half::Both);
    // Partial sums over fixed runs of rows, added in order.
    constexpr Index mostParts = 8;
    const Index partRows = std::max<Index>(256, blockCount(a.rows(), mostParts));
    std::vector<Matrix> parts(blockCount(a.rows(), partRows));
    parallelRows(a.rows(), partRows, [&](Index first, Index count) {
        Matrix &part = parts[first / partRows];
        part.resize(a.cols(), b.cols());
        tileProduct(Form::AtB, a.middleRows(first, count), b.middleRows(first, count), part);
    });
    Matrix sum = Matrix::Zero(a.cols(), b.cols());
    for (const Matrix &part : parts)
        sum += part;
    return sum;
}

Matrix gramOfRows(const MatrixView &a)
{
    return a.rows() >= 256 ? symmetricProduct(Form::ABt, a, a.rows()) : productABt(a, a);
}

Matrix gramOfColumns(const MatrixView &a)
{
    return a.cols() >= 256 ? symmetricProduct(Form::AtB, a, a.cols()) : productAtB(a, a);
}

} // namespace alignscope
