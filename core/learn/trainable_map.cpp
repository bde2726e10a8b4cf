#include "core/learn/trainable_map.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"

namespace alignscope {

void TrainableMap::update(Optimiser &optimiser, double rate)
{
    optimiser.step(m_parameters, rate);
    for (Parameter &parameter : m_parameters)
        parameter.gradient.setZero();
}

LinearMap::LinearMap(Matrix start)
{
    Matrix zero = Matrix::Zero(start.rows(), start.cols());
    parameters().push_back({std::move(start), std::move(zero)});
}

Matrix LinearMap::forward(const MatrixView &inputs)
{
    return product(inputs, weights().value);
}

Matrix LinearMap::backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted)
{
    if (wanted != Wanted::Inputs)
        weights().gradient += productAtB(inputs, outputGradient);
    return wanted == Wanted::Parameters ? Matrix() : productABt(outputGradient, weights().value);
}

Chain LinearMap::chain() const
{
    return {Transform::linear(weights().value)};
}

Matrix InverseMap::forward(const MatrixView &inputs)
{
    if (m_inverse.size() == 0 || m_inverted != m_map.weights().value)
        m_inverse = inverse(m_inverted = m_map.weights().value);
    return product(inputs, m_inverse);
}

Matrix InverseMap::backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted)
{
    // d(W⁻¹) = −W⁻¹·dW·W⁻¹.
    Matrix byInputs = productABt(outputGradient, m_inverse);
    if (wanted != Wanted::Inputs)
        m_map.weights().gradient -= productAtB(product(inputs, m_inverse), byInputs);
    return byInputs;
}

OrthogonalMap::OrthogonalMap(const Matrix &start, double beta, bool tangent)
    : LinearMap(nearestOrthogonal(start)), m_beta(static_cast<float>(beta)), m_tangent(tangent)
{
}

void OrthogonalMap::update(Optimiser &optimiser, double rate)
{
    auto &[w, gradient] = weights();
    if (m_tangent) {
        const bool wide = w.rows() <= w.cols();
        const Matrix stretch = wide ? productABt(gradient, w) : productAtB(w, gradient);
        const Matrix symmetric = (stretch + stretch.transpose()) / 2;
        gradient -= wide ? product(symmetric, w) : product(w, symmetric);
    }
    LinearMap::update(optimiser, rate);
    w = (1 + m_beta) * w - m_beta * product(gramOfRows(w), w);
}

bool OrthogonalMap::staysIsometric() const
{
    return m_tangent && m_beta >= 0.5F && weights().value.rows() <= weights().value.cols();
}

} // namespace alignscope
