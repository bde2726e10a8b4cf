#pragma once

#include <Eigen/Core>

#include <vector>

namespace alignscope {

using Index = Eigen::Index;

/// Vectors are rows everywhere, so a map is X·W.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using MatrixD = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using RowVector = Eigen::RowVectorXf;
using Vector = Eigen::VectorXf;

/// A matrix or a block of one, without a copy.
using MatrixView = Eigen::Ref<const Matrix>;
using MatrixSpan = Eigen::Ref<Matrix>;

using Indices = std::vector<Index>;

} // namespace alignscope
