#pragma once

#include "core/model/chain.h"

/// Chains that describe a side's rows for an estimator. Each ends centred, with a total variance of 1, and with the
/// components in falling order. They are fitted to `rows` alone, and need no pairs.
namespace alignscope {

/// Up to `count` principal components. With `standardised`, each column is first brought to one spread.
Chain principalComponents(const MatrixView &rows, Index count, bool standardised);

/// Kernel principal components, for a Gaussian kernel at the median distance, from a few hundred of the rows (Nyström's
/// method).
Chain kernelComponents(const MatrixView &rows, Index count, bool standardised = true);

/// Centres the rows, scales them as a whole, and adds a constant column. Seen from so far above a cloud's centre, the
/// angles between its rows follow their distances. With a lower `height`, in root mean square radii, less so.
Chain lifting(const MatrixView &rows, float height = 4);

} // namespace alignscope
