#pragma once

#include "core/data/matrix.h"

#include <string>

namespace alignscope {

/// Finds the rows of totals or means that a spreadsheet's user puts below a table. They are told by their values, as
/// their labels may be in any language.
class SummaryRows
{
public:
    /// The table's next rows.
    void add(const MatrixView &rows);
    /// Takes its last rows, and returns how many at their end sum up the rest. Throws Error, which names the table, if
    /// its first row does.
    Index countAtEnd(const std::string &name, const MatrixView &rows);

private:
    using Sums = Eigen::RowVectorXd;

    bool isTotal(const Sums &row, const Sums &sums) const;
    bool isMean(const Sums &row) const;

    Index m_rows = 0;
    Sums m_first;
    Sums m_sums;
    double m_squares = 0;
};

} // namespace alignscope
