#pragma once

#include "core/data/random.h"
#include "core/learn/trainable_map.h"

namespace alignscope {

/// Affine layers with a ReLU between each two.
class Network : public TrainableMap
{
public:
    /// With random weights. `widths` runs from the input's to the output's.
    Network(const Indices &widths, Random &random);
    /// One that begins as exactly the linear map `start`. Each hidden layer carries that in two units an output, as
    /// relu(y) − relu(−y), and has `freeUnits` more, which at first add nothing.
    Network(const Matrix &start, Index hiddenLayers, Index freeUnits, Random &random);

    /// The network whose chain() this is. It must pass isNetwork().
    explicit Network(const Chain &chain);

    /// Whether the chain is that of a network with so many hidden layers.
    static bool isNetwork(const Chain &chain, Index hiddenLayers);

    Matrix forward(const MatrixView &inputs) override;
    Matrix backward(const MatrixView &inputs, const MatrixView &outputGradient, Wanted wanted) override;
    Chain chain() const override;

    /// Shortens the weights into each unit to at most this length, which bounds the function's slope.
    void bound(float length);

private:
    void addLayer(Matrix weights);

    std::vector<Matrix> m_hidden; ///< Each hidden layer's outputs in the latest forward().
};

} // namespace alignscope
