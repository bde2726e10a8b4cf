#include "core/learn/optimiser.h"

#include <cmath>

namespace alignscope {

void Optimiser::step(std::vector<Parameter> &parameters, double rate)
{
    // RMSProp is Adam without momentum and with a shorter memory. Both correct for the moments' start at zero.
    const float meanDecay = m_kind == Kind::Adam ? 0.9F : 0.0F;
    const float squareDecay = m_kind == Kind::Adam ? 0.999F : 0.9F;
    // Far below the usual 1e-8, because MMD's gradients are themselves about 1e-6.
    constexpr float epsilon = 1e-15F;

    ++m_steps;
    const auto size =
        static_cast<float>(rate * std::sqrt(1 - std::pow(squareDecay, m_steps)) / (1 - std::pow(meanDecay, m_steps)));
    m_moments.resize(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
        auto &[value, gradient] = parameters[i];
        auto &[mean, square] = m_moments[i];
        if (m_steps == 1)
            mean = square = Matrix::Zero(value.rows(), value.cols());
        mean = meanDecay * mean + (1 - meanDecay) * gradient;
        square = squareDecay * square + (1 - squareDecay) * gradient.cwiseAbs2();
        value.array() -= size * mean.array() / (square.array().sqrt() + epsilon);
    }
}

} // namespace alignscope
