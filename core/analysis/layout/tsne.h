#pragma once

#include "core/analysis/layout/repulsion.h"

#include <Eigen/SparseCore>

/// t-SNE (van der Maaten and Hinton 2008): points in a plane that keep each row's nearest neighbours near.
namespace alignscope {

/// t-SNE's P: symmetric, with a sum of 1.
using Affinities = Eigen::SparseMatrix<float, Eigen::RowMajor>;

/// From the nearest neighbours by cosine, among two or more rows of length 1.
Affinities neighbourAffinities(const MatrixView &rows);

/// Weights that fall as exp(β · cosine) and sum to 1, with the β that gives that perplexity: about that many of them
/// count. Equal cosines get equal weights.
Eigen::ArrayXf neighbourWeights(const Eigen::ArrayXf &cosines, float perplexity);

/// Gradient descent on the Kullback–Leibler divergence of the plane's affinities from the given ones.
class Tsne
{
public:
    /// `start` is n × 2.
    Tsne(Affinities affinities, Matrix start);

    /// `exaggeration` multiplies the attraction. Above 1 it draws clusters tight, and lets them travel far.
    void step(float exaggeration);
    const Matrix &points() const { return m_points; }
    /// Of the divergence, for an exaggeration of 1.
    Matrix gradient(float exaggeration);

private:
    Affinities m_affinities;
    Matrix m_points;
    Vector m_degrees; ///< Each row's sum of affinities.
    Matrix m_velocity;
    Matrix m_gains;
    Repulsion m_repulsion;
};

} // namespace alignscope
