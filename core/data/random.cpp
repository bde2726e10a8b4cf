#include "core/data/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace alignscope {

double Random::uniform()
{
    return static_cast<double>(m_engine() >> 11U) * 0x1.0p-53;
}

Index Random::below(Index bound)
{
    return static_cast<Index>(m_engine() % static_cast<std::uint64_t>(bound));
}

double Random::normal()
{
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

Matrix Random::normalMatrix(Index rows, Index columns)
{
    Matrix values(rows, columns);
    std::generate_n(values.data(), values.size(), [this] { return static_cast<float>(normal()); });
    return values;
}

Indices Random::sample(Index population, Index count)
{
    count = std::min(count, population);
    Indices all(population);
    std::iota(all.begin(), all.end(), 0);
    for (Index i = 0; i < count; ++i)
        std::swap(all[i], all[i + below(population - i)]);
    all.resize(count);
    return all;
}

} // namespace alignscope
