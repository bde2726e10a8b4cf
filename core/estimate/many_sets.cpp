#include "core/estimate/many_sets.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <algorithm>

namespace alignscope {
namespace {

/// Keeps directions that the pairs hardly span from being blown up.
constexpr double whiteningRidge = 1e-3;
/// The first places each set beside those before it, which leaves little for the others to do.
constexpr int procrustesSweeps = 4;

void addTo(Matrix &sum, const Matrix &term)
{
    sum = sum.size() > 0 ? Matrix(sum + term) : term;
}

/// The eigenvectors with the highest eigenvalues, of a symmetric matrix that has negative ones too.
Spectrum highestOf(const Matrix &symmetric, Index count)
{
    constexpr Index largestToSolveWhole = 512;
    if (symmetric.rows() <= std::max(largestToSolveWhole, 4 * count))
        return symmetricSpectrum(symmetric, count);
    const Matrix span = principalAxes(symmetric, 2 * count, 6).vectors;
    const Spectrum within = symmetricSpectrum(productAtB(span, product(symmetric, span)), count);
    return {within.values, product(span, within.vectors)};
}

} // namespace

void JointMoments::add(size_t source, size_t target, const Moments &moments, double count, double weight)
{
    const auto factor = static_cast<float>(weight);
    addTo(own[source], factor * moments.source);
    addTo(own[target], factor * moments.target);
    addTo(cross[{source, target}], factor * moments.cross);
    addTo(cross[{target, source}], factor * transposed(moments.cross));
    pairs[source] += weight * count;
    pairs[target] += weight * count;
}

std::vector<Matrix> generalisedProcrustes(const JointMoments &moments, Index width, const Reweighting &settings)
{
    const size_t sets = moments.own.size();
    std::vector<Spectrum> spectra(sets);
    std::vector<Matrix> whiteners(sets);
    parallelFor(std::ssize(spectra), [&](Index set, int) {
        spectra[set] = symmetricSpectrum(moments.own[set] / moments.pairs[set]);
        whiteners[set] = matrixPower(spectra[set], -0.5, whiteningRidge);
    });
    // Each set's whitened rows in the shared space. Empty until it is placed.
    std::vector<Matrix> turns(sets);
    std::vector<Matrix> maps(sets);
    const auto pullOn = [&](size_t set) {
        Matrix sum;
        for (const auto &[couple, cross] : moments.cross) {
            if (couple.first == set && maps[couple.second].size() > 0)
                addTo(sum, product(cross, maps[couple.second]));
        }
        return sum.size() > 0 ? Matrix(product(whiteners[set], sum) / moments.pairs[set]) : sum;
    };
    const size_t widest = std::ranges::max_element(moments.own, {}, &Matrix::rows) - moments.own.begin();
    turns[widest] = spectra[widest].vectors * Matrix::Identity(moments.own[widest].rows(), width);
    maps[widest] = product(whiteners[widest], turns[widest]);
    for (size_t sweep = 0, after = 0; sweep < sets + procrustesSweeps && after < procrustesSweeps; ++sweep) {
        for (size_t set = 0; set < sets; ++set) {
            if (const Matrix pull = pullOn(set); pull.size() > 0) {
                turns[set] = nearestOrthogonal(pull);
                maps[set] = product(whiteners[set], turns[set]);
            }
        }
        after += std::ranges::all_of(maps, [](const Matrix &map) { return map.size() > 0; }) ? 1 : 0;
    }

    std::vector<Matrix> weighted(sets);
    parallelFor(std::ssize(weighted), [&](Index set, int) {
        const Matrix agreement = productAtB(turns[set], pullOn(set));
        const Matrix stress = matrixPower(symmetricSpectrum((agreement + agreement.transpose()) / 2), settings.stress);
        const Matrix colour = matrixPower(spectra[set], (1 - settings.whitening) / 2, whiteningRidge);
        weighted[set] = product(product(maps[set], stress), productAtB(turns[set], product(colour, turns[set])));
    });
    return weighted;
}

SharedDirections generalisedCca(const JointMoments &moments, Index width, double ridge)
{
    std::vector<Matrix> maps;
    Indices starts{0};
    for (const Matrix &own : moments.own) {
        maps.push_back(scaledAxes(symmetricSpectrum(own), -0.5, ridge * static_cast<double>(own.rows())));
        starts.push_back(starts.back() + own.rows());
    }
    Matrix correlations = Matrix::Zero(starts.back(), starts.back());
    for (const auto &[couple, cross] : moments.cross) {
        const auto [a, b] = couple;
        if (a > b)
            continue;
        const Matrix block = product(productAtB(maps[a], cross), maps[b]);
        correlations.block(starts[a], starts[b], block.rows(), block.cols()) = block;
        correlations.block(starts[b], starts[a], block.cols(), block.rows()) = block.transpose();
    }
    const Spectrum spectrum = highestOf(correlations, std::min(width, starts.back()));
    for (size_t set = 0; set < maps.size(); ++set)
        maps[set] = product(maps[set], spectrum.vectors.middleRows(starts[set], maps[set].cols()));
    return {std::move(maps), spectrum.values.cwiseMax(0)};
}

Matrix covarianceMatching(const Moments &moments)
{
    const Matrix whitener = matrixPower(symmetricSpectrum(moments.source), -0.5, whiteningRidge);
    const Matrix colour = matrixPower(symmetricSpectrum(moments.target), 0.5);
    return product(product(whitener, nearestOrthogonal(product(product(whitener, moments.cross), colour))), colour);
}

} // namespace alignscope
