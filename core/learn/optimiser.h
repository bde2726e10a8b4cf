#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// A trained matrix and the gradient that the channels have added up for it.
struct Parameter
{
    Matrix value;
    Matrix gradient;
};

/// Keeps the running moments of one list of parameters.
class Optimiser
{
public:
    enum class Kind { Adam, RmsProp };

    explicit Optimiser(Kind kind) : m_kind(kind) { }

    /// Moves each value against its gradient, by about `rate` an entry.
    void step(std::vector<Parameter> &parameters, double rate);

private:
    struct Moments
    {
        Matrix mean;
        Matrix square;
    };

    Kind m_kind;
    std::vector<Moments> m_moments;
    int m_steps = 0;
};

} // namespace alignscope
