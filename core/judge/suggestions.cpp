#include "core/judge/suggestions.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"
#include "core/judge/candidate.h"

namespace alignscope {

Indices suggestRows(const EmbeddingSet &source, const Indices &known, Index count)
{
    constexpr Index frequentRows = 3000;
    // The squared error of a true pair of unit rows, against what is unknown about an unpaired one.
    constexpr float noise = 0.5F;
    Matrix rows = unitRows(leading(source.vectors(), std::max(frequentRows, count + std::ssize(known))));
    const RowVector mean = meanRow(rows);
    rows = unitRows(rows.rowwise() - mean);
    Matrix paired = unitRows(unitRows(gather(source.vectors(), known)).rowwise() - mean);
    if (rows.cols() > manyDimensions) {
        // Nearly all that is open lies along the leading components.
        const Matrix axes = principalAxes(rows, std::min(manyDimensions / 2, rows.rows()), 1).vectors;
        rows = product(rows, axes);
        paired = product(paired, axes);
    }

    // `open` is each row times the map's posterior covariance, and `spread` is that times the rows' own covariance.
    const Matrix precision = Matrix::Identity(rows.cols(), rows.cols()) + productAtB(paired, paired) / noise;
    Matrix open = known.empty() ? rows : product(rows, matrixPower(symmetricSpectrum(precision), -1));
    Matrix spread = product(open, productAtB(rows, rows));
    Eigen::ArrayX<bool> taken = Eigen::ArrayX<bool>::Constant(rows.rows(), false);
    for (const Index row : known) {
        if (row < rows.rows())
            taken[row] = true;
    }

    // A row with close neighbours has a clear meaning, and is likelier to sit where its partner does.
    const Eigen::ArrayXf loneliness = (1 - topK(rows, rows, 11).meanScores(11).array()).max(1e-3F);
    const Eigen::ArrayXf ownNoise = noise * (loneliness / loneliness.mean()).square();

    Indices chosen;
    while (std::ssize(chosen) < count && !taken.all()) {
        const Eigen::ArrayXf doubt = ownNoise + open.cwiseProduct(rows).rowwise().sum().array();
        Index best = 0;
        taken.select(-1, open.cwiseProduct(spread).rowwise().sum().array() / doubt).maxCoeff(&best);
        chosen.push_back(best);
        taken[best] = true;
        const Vector shares = open * rows.row(best).transpose() / doubt[best];
        open.noalias() -= shares * RowVector(open.row(best));
        spread.noalias() -= shares * RowVector(spread.row(best));
        WorkScope::current().report(static_cast<double>(chosen.size()) / static_cast<double>(count));
    }
    return chosen;
}

} // namespace alignscope
