#pragma once

#include "core/io/streams/json.h"
#include "core/learn/kernel_settings.h"

/// MMD between two sets of vectors as they are, and the test of whether they come from one distribution.
namespace alignscope {

struct MmdSettings
{
    std::optional<double> scale;
    KernelSettings kernel;
    Index permutations = 0;
    Index seed = 0;
    bool biased = false;

    void describe(OptionBinder &bind);

    /// The given scale, or else that of these sets, which must have one width.
    double scaleFor(const MatrixView &a, const MatrixView &b) const;
    Estimator estimator() const { return biased ? Estimator::Biased : Estimator::Unbiased; }
    MmdResult measure(const MatrixView &a, const MatrixView &b, double atScale, MmdGradient gradient) const;
};

/// The finite rows of a set. In a sample of points, a zero row or a repeated label is a point like any other.
struct PointSample
{
    /// There is a label for each row. Throws Error if no row is finite.
    PointSample(const MatrixView &vectors, const std::vector<std::string> &labels, std::string setName);

    std::string name;
    Matrix points;
    Indices rows; ///< Where the points are among the vectors.
    Index rowsInFile;
    std::vector<std::string> warnings;
};

class TwoSampleTest
{
public:
    /// The samples must outlive it. Throws Error if their widths differ.
    TwoSampleTest(const PointSample &a, const PointSample &b, const MmdSettings &settings);

    /// A gradient has a row for each of a's file. Throws Error if the result is not finite.
    MmdResult measure(MmdGradient gradient = MmdGradient::None) const;
    /// The keys `mmd2`, `scale` and `estimator`. If the settings ask for permutations, it runs them, and adds
    /// `permutations` and `p_value`.
    Json report(double mmd2) const;

private:
    const PointSample &m_a;
    const PointSample &m_b;
    MmdSettings m_settings;
    double m_scale = 0;
};

} // namespace alignscope
