#pragma once

#include "core/data/matrix.h"

#include <cstdint>
#include <random>

namespace alignscope {

/// Seeded random numbers. The standard fixes its engines but not its distributions, so those are spelled out here and
/// a seed means the same with every standard library.
class Random
{
public:
    explicit Random(std::uint64_t seed) : m_engine(seed) { }

    /// A generator of its own for a sub-task, so that how much one task draws does not shift the others.
    Random fork() { return Random(m_engine()); }

    /// In [0, 1).
    double uniform();
    /// In [0, bound).
    Index below(Index bound);
    double normal();

    Matrix normalMatrix(Index rows, Index columns);
    /// min(count, population) distinct numbers below `population`, in random order.
    Indices sample(Index population, Index count);

private:
    std::mt19937_64 m_engine;
};

} // namespace alignscope
