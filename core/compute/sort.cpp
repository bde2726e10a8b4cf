#include "core/compute/sort.h"

#include <hwy/contrib/sort/vqsort.h>

namespace alignscope {

void sortEachRow(MatrixSpan rows)
{
    const hwy::Sorter sorter;
    for (Index row = 0; row < rows.rows(); ++row)
        sorter(rows.row(row).data(), rows.cols(), hwy::SortDescending());
}

} // namespace alignscope
