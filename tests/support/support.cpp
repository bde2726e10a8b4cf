#include "tests/support/support.h"

#include "core/align/run_spec.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/top_k.h"
#include "core/data/random.h"
#include "core/data/synthetic.h"

#include <QTemporaryDir>
#include <hwy/targets.h>

namespace alignscope::test {

std::string errorOf(const std::function<void()> &work)
{
    try {
        work();
    } catch (const Error &error) {
        return error.what();
    }
    return "nothing was thrown";
}

Path repository()
{
    return ALIGNSCOPE_REPOSITORY;
}

Path sharedData()
{
    return repository().parent_path() / "shared/data";
}

Path scratch(const std::string &name)
{
    static const QTemporaryDir folder;
    return Path(folder.path().toStdString()) / name;
}

Path scratchFile(const std::string &name, std::string_view bytes)
{
    writeFile(scratch(name), bytes);
    return scratch(name);
}

std::string bytesOf(const Path &path)
{
    return InputFile(path).readUpTo(std::numeric_limits<size_t>::max());
}

MatrixD numericalGradient(MatrixD at, const std::function<double(const MatrixD &)> &loss, double step)
{
    MatrixD gradient(at.rows(), at.cols());
    for (Index i = 0; i < at.size(); ++i) {
        const double value = at(i);
        at(i) = value + step;
        const double above = loss(at);
        at(i) = value - step;
        gradient(i) = (above - loss(at)) / (2 * step);
        at(i) = value;
    }
    return gradient;
}

void forEachInstructionSet(const std::function<void()> &check)
{
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        check();
        if (QTest::currentTestFailed()) {
            qWarning("on %s", hwy::TargetName(target));
            break;
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

Problem plantedProblem(const Planted &settings)
{
    constexpr Index clusters = 15;
    Random random(settings.seed);
    const Index width = settings.sourceWidth;
    const Matrix centres = random.normalMatrix(clusters, width);
    Matrix source = 0.5F * random.normalMatrix(settings.rows, width);
    for (Index row = 0; row < source.rows(); ++row)
        source.row(row) += centres.row(static_cast<Index>(clusters * std::pow(random.uniform(), 1.5)));
    Matrix target = product(source, nearestOrthogonal(random.normalMatrix(width, settings.targetWidth)));
    target += static_cast<float>(settings.noise) * random.normalMatrix(target.rows(), target.cols());
    return {generatedSet("source", source), generatedSet("target", 3 * target), leadingPairs(settings.pairs)};
}

FitResult fitAuto(const Problem &problem)
{
    return fit(problem, recipeToRun({}, problem));
}

double plantedPrecision(const Problem &problem, const Mapping &mapping)
{
    return plantedPrecision(transformed(problem.source->vectors(), mapping.source),
                            transformed(problem.target->vectors(), mapping.target));
}

double plantedPrecision(const Matrix &mappedSource, const Matrix &mappedTarget)
{
    const Neighbours nearest = topK(unitRows(mappedSource), unitRows(mappedTarget), 1);
    double right = 0;
    for (Index row = 0; row < mappedSource.rows(); ++row)
        right += nearest.rows(row, 0) == row ? 1 : 0;
    return right / static_cast<double>(mappedSource.rows());
}

} // namespace alignscope::test
