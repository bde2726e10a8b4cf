#include "core/compute/product.h"
#include "core/data/synthetic.h"
#include "core/judge/modes.h"
#include "core/retrieve/spaces.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr double trueAngle = 255;

/// Row i belongs with row i, under so much noise that only regions correspond.
Problem turnedShape(std::string_view shape)
{
    Random random(4);
    const Matrix points = drawShape(shape, 1500, random);
    return {generatedSet("source", points + 0.04F * random.normalMatrix(1500, 2)),
            generatedSet("target", product(points, planeTurn(trueAngle)) + 0.04F * random.normalMatrix(1500, 2)),
            {}};
}

/// The root mean square distance of the mapped source from where the true turn puts it.
double distanceFromTruth(const Problem &problem, const Mapping &mapping)
{
    const MatrixView source = problem.source->vectors();
    return std::sqrt(
        (transformed(source, mapping.forward) - product(source, planeTurn(trueAngle))).rowwise().squaredNorm().mean());
}

} // namespace

class TestModes : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachSymmetryOfAShapeIsOneMode()
    {
        for (const auto &[shape, symmetries] : {std::pair("square", 8), {"triangle", 6}, {"moons", 2}, {"spiral", 1}}) {
            const Problem problem = turnedShape(shape);
            const FitResult result = fitAuto(problem);
            QCOMPARE(result.verdict.modes, symmetries);
            QCOMPARE(result.verdict.name(), symmetries > 1 ? "uncertain" : "aligned");
            QCOMPARE(result.verdict.questions.empty(), symmetries == 1);
            Index right = 0;
            for (Index mode = 0; mode < result.verdict.modes; ++mode)
                right += distanceFromTruth(problem, withMode(result, mode).mapping) < 0.08 ? 1 : 0;
            QCOMPARE(right, 1);
        }
    }

    void aRingIsAContinuum()
    {
        const Verdict verdict = fitAuto(turnedShape("ring")).verdict;
        QCOMPARE(verdict.name(), "uncertain");
        QCOMPARE_GT(verdict.modes, 1);
        VERIFY_MENTIONS(verdict.reason, "continuum");
    }

    void twoAnswersChooseAmongTheSquaresModes()
    {
        Problem problem = turnedShape("square");
        const FitResult unsure = fitAuto(problem);
        for (const Question &question : questionsAbout(unsure.modes, problem, 2)) {
            VERIFY_MENTIONS(unsure.verdict.advice, problem.source->labels()[question.source]);
            problem.pairs.push_back({question.source, question.source});
        }
        const FitResult result = fitAuto(problem);
        QCOMPARE(result.verdict.name(), "aligned");
        QCOMPARE(result.verdict.grainName(), "groups");
        QCOMPARE(result.verdict.modes, 1);
        VERIFY_BELOW(distanceFromTruth(problem, result.mapping), 0.08);
    }

    void theSizesOfGroupsTellThemApart()
    {
        // Four clumps at the corners of a regular tetrahedron, so that nothing else does.
        Random random(5);
        Matrix source = 0.15F * random.normalMatrix(1500, 12);
        Matrix target = 0.15F * random.normalMatrix(1500, 15);
        const auto groupOf = [](Index row) {
            return std::array{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3}[row % 15];
        };
        for (Index row = 0; row < 1500; ++row) {
            source(row, groupOf(row)) += 1;
            target(row, 14 - 2 * groupOf(row)) += 1;
        }
        const FitResult result = fitAuto({generatedSet("source", source), generatedSet("target", target), {}});
        QVERIFY(result.verdict.name() != "failed");
        QCOMPARE(result.verdict.grainName(), "groups");
        const Matrix mapped = transformed(source, result.mapping.forward);
        Index right = 0;
        for (Index row = 0; row < 1500; ++row) {
            Index column = 0;
            mapped.row(row).maxCoeff(&column);
            right += column == 14 - 2 * groupOf(row) ? 1 : 0;
        }
        QCOMPARE_GT(right, 1450);
    }
};

QTEST_APPLESS_MAIN(TestModes)
#include "tst_modes.moc"
