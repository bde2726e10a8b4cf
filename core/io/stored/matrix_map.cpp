#include "core/io/stored/matrix_map.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"

#include <algorithm>

namespace alignscope {

FitResult importMatrix(const Path &path, const ReadOptions &options, bool transposed)
{
    const VectorTable table = readVectors(path, options);
    Matrix matrix = table.vectors;
    // In text, a first column of whole numbers passes for labels.
    const bool isText = table.format == "word2vec-text" || table.format == "csv" || table.format == "tsv";
    if (isText && table.labels != rowNumberLabels(matrix.rows())
        && std::all_of(table.labels.begin(), table.labels.end(), parseCount)) {
        matrix.resize(matrix.rows(), matrix.cols() + 1);
        matrix.rightCols(table.vectors.cols()) = table.vectors;
        for (Index row = 0; row < matrix.rows(); ++row)
            matrix(row, 0) = *parseNumber(table.labels[row]);
    }
    if (!matrix.allFinite())
        throw fileError(path, "holds NaN or infinity, so it is no map");
    if (matrix.rows() > widestFit || matrix.cols() > widestFit)
        throw fileError(
            path, concat("has ", counted(matrix.rows(), "row"), " of ", matrix.cols(), ", so it is no map's matrix"));
    if (transposed)
        matrix.transposeInPlace();

    FitResult result;
    const Chain forward{Transform::linear(matrix)};
    result.mapping = {
        matrix.rows(), matrix.cols(),
        forward,       {},
        forward,       {Transform::linear(leastSquares(matrix, Matrix::Identity(matrix.rows(), matrix.rows())))}};
    result.recipe = {"imported", {{"resume"}}};
    return result;
}

BareMatrix bareMatrixOf(const Chain &chain, Index inputWidth)
{
    BareMatrix bare{Matrix::Identity(inputWidth, inputWidth)};
    for (const Transform &step : chain) {
        if (step.kind == Transform::Kind::Linear)
            bare.values = product(bare.values, step.values);
        else if (step.kind == Transform::Kind::Scale)
            bare.values *= step.values(0, 0);
        else if (step.kind == Transform::Kind::Unit)
            bare.exact = false;
        else if (step.kind != Transform::Kind::Shift)
            throw Error("it is not linear, so it is no matrix: use apply");
        else if (!step.values.isZero(0))
            throw Error("it centres the vectors, so it is not one matrix: use apply or the formula that info shows, or "
                        "fit with --normalise unit or none");
    }
    return bare;
}

} // namespace alignscope
