#include "core/compute/rows.h"
#include "core/data/random.h"
#include "core/retrieve/matching.h"
#include "core/retrieve/precision.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

SearchSpace randomSpace()
{
    Random random(1);
    const Matrix sources = unitRows(random.normalMatrix(300, 8));
    return {sources, unitRows(random.normalMatrix(610, 8))};
}

Matrix plainCsls(const Matrix &cosines)
{
    const auto crowding = [](Matrix rows) -> Vector {
        for (auto row : rows.rowwise())
            std::sort(row.begin(), row.end());
        return rows.rightCols(cslsNeighbours).rowwise().mean();
    };
    return ((2 * cosines).colwise() - crowding(cosines)).rowwise() - crowding(cosines.transpose()).transpose();
}

} // namespace

class TestRetrieval : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void rulesGiveTheAnswersOfTheirDefinitions()
    {
        const SearchSpace space = randomSpace();
        const Matrix cosines = space.sources * space.targets.transpose();
        const auto ranksAmong = [&](const Matrix &rivals) {
            return Matrix::NullaryExpr(cosines.rows(), cosines.cols(),
                                       [&](Index query, Index target) {
                                           const float cosine = cosines(query, target);
                                           return cosine / 2
                                               - static_cast<float>(
                                                      (rivals.col(target).array() > cosine + 1e-6F).count());
                                       })
                .eval();
        };
        const std::map<Retrieval, Matrix> plain{
            {Retrieval::Nearest, cosines},
            {Retrieval::Csls, plainCsls(cosines)},
            {Retrieval::Gc, ranksAmong(cosines)},
            {Retrieval::GcTargetPivots, ranksAmong(space.targets * space.targets.transpose())}};
        for (const auto &[rule, scores] : plain) {
            // One query takes a shorter way through CSLS than many do.
            for (const Indices &queries : {Indices{17}, evenlySpaced(cosines.rows(), 90)}) {
                const Neighbours found = retrieve(space, queries, 3, rule);
                for (Index i = 0; i < std::ssize(queries); ++i) {
                    Index best = 0;
                    VERIFY_NEAR(found.scores(i, 0), scores.row(queries[i]).maxCoeff(&best), 1e-4);
                    QCOMPARE(found.rows(i, 0), best);
                }
            }
        }
    }

    void matchingIsNearlyExactCsls()
    {
        const SearchSpace space = randomSpace();
        const Matrix scores = plainCsls(space.sources * space.targets.transpose());
        const Matching matching(space.sources, space.targets);
        VERIFY_NEAR(matching.agreement(), (scores.rowwise().maxCoeff().mean() + scores.colwise().maxCoeff().mean()) / 2,
                    1e-3);
        QCOMPARE_GT(matching.mutual().size(), 100U);
        for (const auto &[source, target] : matching.mutual())
            VERIFY_NEAR(scores(source, target), scores.row(source).maxCoeff(), 1e-5);
    }

    void precisionCountsWordsAndAnyOfTheirTranslations()
    {
        // Source i is nearest to target i, and then to i + 1, i + 2 and so on.
        const auto falling = [](Index row, Index column) { return static_cast<float>(20 - (column - row + 20) % 20); };
        const SearchSpace space{unitRows(Matrix::NullaryExpr(10, 20, falling)), Matrix::Identity(20, 20)};
        const Lexicon test{{{0, 15}, {0, 0}, {1, 3}, {8, 15}, {9, 8}}, 1, 0, {}};
        const Evaluation result = evaluate(space, test, Retrieval::Nearest);
        QCOMPARE(result.overall.queries, 4);
        QCOMPARE(result.overall.at1, 0.25);
        QCOMPARE(result.overall.at5, 0.5);
        QCOMPARE(result.overall.at10, 0.75);
        QCOMPARE(result.coverage, 0.8);
        QCOMPARE(result.bins.front().precision.at5, 1.0);
        QCOMPARE(result.bins.back().precision.at10, 0.5);
    }

    void binsTakeThePapersEdgesWhereTheVocabularyReachesThem()
    {
        QCOMPARE(frequencyEdges(60000), (Indices{0, 5000, 20000, 50000, 60000}));
        QCOMPARE(frequencyEdges(100), (Indices{0, 20, 40, 60, 80, 100}));
    }
};

QTEST_APPLESS_MAIN(TestRetrieval)
#include "tst_retrieval.moc"
