#include "core/workflow/two_sample.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/io/streams/files.h"

namespace alignscope {

void MmdSettings::describe(OptionBinder &bind)
{
    bind.number(scale, {"scale", {}}, {1e-30, 1e30},
                "The middle Gaussian's σ. By default the median distance between the two sets, "
                "or for a polynomial their mean length.");
    kernel.describe(bind);
    bind.number(permutations, {"permutations", {}}, {0, 1e7},
                "Test whether both sets come from one distribution, by this many random splits of their rows.");
    bind.number(seed, {"seed", {}}, {0, 4294967295.0}, "The seed of those random splits.");
    bind.toggle(biased, {"biased", {}}, "Use the biased estimator, which includes each row's kernel with itself.");
}

double MmdSettings::scaleFor(const MatrixView &a, const MatrixView &b) const
{
    if (scale)
        return *scale;
    return kernel.family.isPolynomial() ? std::max(meanLength(a) + meanLength(b), 1e-30) / 2 : medianDistance(a, b);
}

MmdResult MmdSettings::measure(const MatrixView &a, const MatrixView &b, double atScale, MmdGradient gradient) const
{
    return std::visit([&](const auto &one) { return mmd(a, b, one, estimator(), gradient); }, kernel.atScale(atScale));
}

PointSample::PointSample(const MatrixView &vectors, const std::vector<std::string> &labels, std::string setName)
    : name(std::move(setName)), rowsInFile(vectors.rows())
{
    std::string firstSkipped;
    for (Index row = 0; row < vectors.rows(); ++row) {
        if (vectors.row(row).allFinite())
            rows.push_back(row);
        else if (firstSkipped.empty())
            firstSkipped = concat(inQuotes(labels[row]), " (row ", row + 1, ")");
    }
    if (rows.empty())
        throw fileError(name, "no usable vectors: every row holds NaN or infinity");
    if (!firstSkipped.empty()) {
        warnings.push_back(concat(name, ": ", counted(rowsInFile - std::ssize(rows), "row"),
                                  " left out for holding NaN or infinity, first ", firstSkipped));
    }
    points = gather(vectors, rows);
}

TwoSampleTest::TwoSampleTest(const PointSample &a, const PointSample &b, const MmdSettings &settings)
    : m_a(a), m_b(b), m_settings(settings)
{
    if (a.points.cols() != b.points.cols()) {
        throw Error(concat(a.name, " has ", counted(a.points.cols(), "dimension"), " and ", b.name, " has ",
                           b.points.cols(), ", but MMD compares sets in one space"));
    }
    m_scale = settings.scaleFor(a.points, b.points);
}

MmdResult TwoSampleTest::measure(MmdGradient gradient) const
{
    MmdResult result = m_settings.measure(m_a.points, m_b.points, m_scale, gradient);
    if (!std::isfinite(result.value) || !result.gradient.allFinite())
        throw Error(concat("the values are too far apart for a kernel of scale ", m_scale, ": give a larger --scale"));
    if (gradient != MmdGradient::None && m_a.points.rows() < m_a.rowsInFile) {
        Matrix spread = Matrix::Zero(m_a.rowsInFile, m_a.points.cols());
        for (Index point = 0; point < m_a.points.rows(); ++point)
            spread.row(m_a.rows[point]) = result.gradient.row(point);
        result.gradient = std::move(spread);
    }
    return result;
}

Json TwoSampleTest::report(double mmd2) const
{
    Json object{{"mmd2", mmd2}, {"scale", m_scale}, {"estimator", m_settings.biased ? "biased" : "unbiased"}};
    if (m_settings.permutations > 0) {
        Random random(m_settings.seed);
        object["permutations"] = m_settings.permutations;
        object["p_value"] = permutationTest(m_a.points, m_b.points, m_settings.kernel.atScale(m_scale),
                                            m_settings.estimator(), m_settings.permutations, random);
    }
    return object;
}

} // namespace alignscope
