#pragma once

#include "core/data/random.h"

#include <functional>
#include <memory>

namespace alignscope {

/// What channels draw their batches from. It must outlive them.
struct TrainingData
{
    MatrixView source; ///< Unpaired, most frequent first.
    MatrixView target;
    Matrix pairedSource; ///< Row i belongs with row i of `pairedTarget`. There may be none.
    Matrix pairedTarget;
    bool isometric = false; ///< TrainableMap::staysIsometric() of the map in training.
};

struct Loss
{
    double value = 0;
    Matrix gradient; ///< By the map's outputs.
};

/// One input of Hamilton's n-channel network: a sampler and a loss.
class Channel
{
public:
    virtual ~Channel() = default;

    /// Draws the next batch and returns its source rows, which stay valid until the next call.
    virtual const Matrix &draw(Random &random) = 0;
    /// For a channel with a network of its own: trains that on the batch.
    virtual void learn(const Matrix & /*outputs*/) { }
    /// The loss of that batch, given its rows after the map.
    virtual Loss loss(const Matrix &outputs) = 0;

    /// The steps in which it draws as many rows as it has.
    virtual double stepsPerEpoch() const = 0;
};

/// A channel that compares independent batches of the two sides' first rows.
class UnpairedChannel : public Channel
{
public:
    UnpairedChannel(const TrainingData &data, Index rows, Index batch);

    const Matrix &draw(Random &random) override;
    double stepsPerEpoch() const override;

protected:
    const MatrixView &targetPool() const { return m_target; }
    /// Of the latest draw.
    const Matrix &targets() const { return m_targets; }

private:
    MatrixView m_source;
    MatrixView m_target;
    Index m_batch;
    Matrix m_inputs;
    Matrix m_targets;
};

} // namespace alignscope
