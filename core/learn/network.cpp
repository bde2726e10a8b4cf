#include "core/learn/network.h"

#include "core/compute/product.h"

#include <array>
#include <cmath>

namespace alignscope {
namespace {

/// He et al.'s scale, which keeps the size of the signal through a ReLU.
Matrix randomWeights(Index inputs, Index outputs, Random &random)
{
    return random.normalMatrix(inputs, outputs) * std::sqrt(2 / static_cast<float>(inputs));
}

} // namespace

Network::Network(const Indices &widths, Random &random)
{
    for (size_t i = 0; i + 1 < widths.size(); ++i)
        addLayer(randomWeights(widths[i], widths[i + 1], random));
}

Network::Network(const Matrix &start, Index hiddenLayers, Index freeUnits, Random &random)
{
    const Index outputs = start.cols();
    const Index units = 2 * outputs + freeUnits;
    Matrix first(start.rows(), units);
    first << start, -start, randomWeights(start.rows(), freeUnits, random);
    addLayer(std::move(first));
    for (Index layer = 1; layer < hiddenLayers; ++layer) {
        Matrix middle = Matrix::Identity(units, units);
        middle.rightCols(freeUnits) = randomWeights(units, freeUnits, random);
        addLayer(std::move(middle));
    }
    Matrix last = Matrix::Identity(units, outputs);
    last.middleRows(outputs, outputs) = -Matrix::Identity(outputs, outputs);
    addLayer(std::move(last));
}

Network::Network(const Chain &chain)
{
    for (size_t step = 0; step < chain.size(); step += 3) {
        addLayer(chain[step].values);
        parameters().back().value = chain[step + 1].values;
    }
}

bool Network::isNetwork(const Chain &chain, Index hiddenLayers)
{
    constexpr std::array layer{Transform::Kind::Linear, Transform::Kind::Shift, Transform::Kind::Relu};
    for (size_t step = 0; step < chain.size(); ++step) {
        if (chain[step].kind != layer[step % 3])
            return false;
    }
    return std::ssize(chain) == 3 * hiddenLayers + 2;
}

void Network::addLayer(Matrix weights)
{
    const Matrix zero = Matrix::Zero(weights.rows(), weights.cols());
    parameters().push_back({std::move(weights), zero});
    parameters().push_back({zero.topRows(1), zero.topRows(1)});
}

Matrix Network::forward(const MatrixView &inputs)
{
    m_hidden.clear();
    for (size_t i = 0;; i += 2) {
        Matrix sums = product(i == 0 ? inputs : MatrixView(m_hidden.back()), parameters()[i].value);
        sums.rowwise() += parameters()[i + 1].value.row(0);
        if (i + 2 == parameters().size())
            return sums;
        sums = sums.cwiseMax(0);
        m_hidden.push_back(std::move(sums));
    }
}

Matrix Network::backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted)
{
    Matrix gradient = outputGradient;
    for (size_t layer = m_hidden.size() + 1; layer-- > 0;) {
        Parameter &weights = parameters()[2 * layer];
        if (wanted != Wanted::Inputs) {
            weights.gradient += productAtB(layer == 0 ? inputs : MatrixView(m_hidden[layer - 1]), gradient);
            for (const auto &row : gradient.rowwise())
                parameters()[2 * layer + 1].gradient += row;
        }
        if (layer == 0 && wanted == Wanted::Parameters)
            return {};
        gradient = productABt(gradient, weights.value);
        // The outputs are 0 or more, so this is 1 where a unit was on. Unlike a comparison, it vectorises.
        if (layer > 0)
            gradient.array() *= (m_hidden[layer - 1].array() * 1e30F).min(1);
    }
    return gradient;
}

Chain Network::chain() const
{
    Chain steps;
    for (size_t i = 0; i < parameters().size(); i += 2) {
        if (i > 0)
            steps.push_back({Transform::Kind::Relu, {}});
        steps.push_back(Transform::linear(parameters()[i].value));
        steps.push_back(Transform::shift(parameters()[i + 1].value));
    }
    return steps;
}

void Network::bound(float length)
{
    for (size_t i = 0; i < parameters().size(); i += 2) {
        Matrix &weights = parameters()[i].value;
        const RowVector factors = length / weights.colwise().norm().array().max(length);
        weights.array().rowwise() *= factors.array();
    }
}

} // namespace alignscope
