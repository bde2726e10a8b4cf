#pragma once

#include "core/learn/optimiser.h"
#include "core/model/chain.h"

namespace alignscope {

/// A differentiable function of rows.
class Pass
{
public:
    enum class Wanted { Parameters, Inputs, Both };

    virtual ~Pass() = default;

    virtual Matrix forward(const MatrixView &inputs) = 0;
    /// From the loss's gradient by the outputs of the latest forward(): adds to the parameters' gradients, returns the
    /// one by the inputs, or both.
    virtual Matrix backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted) = 0;
};

/// A pass with weights of its own, which all channels share.
class TrainableMap : public Pass
{
public:
    /// Takes one step on the gradients, keeps the map's constraint, and clears the gradients.
    virtual void update(Optimiser &optimiser, double rate);
    virtual Chain chain() const = 0;

    /// True if steps keep all distances between outputs, so that a loss need not differentiate those.
    virtual bool staysIsometric() const { return false; }

    std::vector<Parameter> &parameters() { return m_parameters; }
    const std::vector<Parameter> &parameters() const { return m_parameters; }

private:
    std::vector<Parameter> m_parameters;
};

/// X·W for any W.
class LinearMap : public TrainableMap
{
public:
    explicit LinearMap(Matrix start);

    Matrix forward(const MatrixView &inputs) override;
    Matrix backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted) override;
    Chain chain() const override;

    Parameter &weights() { return parameters().front(); }
    const Parameter &weights() const { return parameters().front(); }
};

/// Y·W⁻¹ for a square LinearMap, whose weights it trains (Hamilton's eq. 12).
class InverseMap : public Pass
{
public:
    explicit InverseMap(LinearMap &map) : m_map(map) { }

    Matrix forward(const MatrixView &inputs) override;
    Matrix backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted) override;

private:
    LinearMap &m_map;
    Matrix m_inverted; ///< The weights that `m_inverse` is of.
    Matrix m_inverse;
};

/// X·W for a W with orthonormal rows or columns, kept so by Yang's eq. 5: W ← (1 + β)·W − β·W·Wᵀ·W.
class OrthogonalMap : public LinearMap
{
public:
    /// At β = 0.5 the update is a Newton step, and W stays orthogonal. With `tangent`, the part of the gradient that
    /// leads away from the orthogonal maps is removed first.
    OrthogonalMap(const Matrix &start, double beta, bool tangent);

    void update(Optimiser &optimiser, double rate) override;
    bool staysIsometric() const override;

private:
    float m_beta;
    bool m_tangent;
};

} // namespace alignscope
