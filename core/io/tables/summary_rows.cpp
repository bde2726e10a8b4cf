#include "core/io/tables/summary_rows.h"

#include "core/data/error.h"

namespace alignscope {
namespace {

/// In a smaller table, or one of fewer dimensions, a row may be the sum of the others by chance or by design.
constexpr Index fewestSummedRows = 5;
constexpr Index fewestSummedDimensions = 3;
/// A total is often taken before the values are rounded.
constexpr double summaryTolerance = 0.01;
constexpr Index mostSummaryRows = 2;

} // namespace

void SummaryRows::add(const MatrixView &rows)
{
    if (m_rows == 0 && rows.rows() > 0) {
        m_first = rows.row(0).cast<double>();
        m_sums.setZero(rows.cols());
    }
    for (const auto row : rows.rowwise()) {
        // A spreadsheet's sum passes over missing values.
        if (const float squares = row.squaredNorm(); std::isfinite(squares)) {
            m_sums += row.cast<double>();
            m_squares += squares;
        } else {
            m_sums += row.array().isFinite().select(row, 0).cast<double>().matrix();
        }
    }
    m_rows += rows.rows();
}

bool SummaryRows::isTotal(const Sums &row, const Sums &sums) const
{
    // The sums of centred columns are only rounding errors, so a tenth of a row's usual length bounds the scale.
    const double scale = std::max(sums.norm(), 0.1 * std::sqrt(m_squares / static_cast<double>(m_rows)));
    return !row.isZero(0) && (row - sums).norm() < summaryTolerance * scale;
}

bool SummaryRows::isMean(const Sums &row) const
{
    const Sums mean = m_sums / static_cast<double>(m_rows);
    const double meanSquare = m_squares / static_cast<double>(m_rows);
    const double variance = meanSquare - mean.squaredNorm();
    // Where the rows are all alike, or most vary little, each is near the mean. So it must be near in its own length
    // too.
    return variance > summaryTolerance * summaryTolerance * meanSquare
        && (row - mean).norm() < summaryTolerance * std::min(std::sqrt(variance), mean.norm());
}

Index SummaryRows::countAtEnd(const std::string &name, const MatrixView &rows)
{
    Index trailing = std::min(mostSummaryRows, rows.rows());
    add(rows.topRows(rows.rows() - trailing));
    for (; trailing > 0; --trailing) {
        bool allSummarise = m_rows >= fewestSummedRows && rows.cols() >= fewestSummedDimensions;
        for (Index row = rows.rows() - trailing; row < rows.rows() && allSummarise; ++row) {
            const Sums values = rows.row(row).cast<double>();
            allSummarise = isTotal(values, m_sums) || isMean(values);
        }
        if (allSummarise)
            break;
        add(rows.middleRows(rows.rows() - trailing, 1));
    }
    if (m_rows > fewestSummedRows && rows.cols() >= fewestSummedDimensions
        && (2 * m_first - m_sums).norm() < summaryTolerance * m_first.norm())
        throw Error(name + ": its first row holds the sums of the others, and is no vector: delete it");
    return trailing;
}

} // namespace alignscope
