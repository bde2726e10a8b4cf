#include "core/data/random.h"
#include "core/model/chain.h"
#include "core/model/options.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

class TestModel : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void optionsAreParsedAndChecked()
    {
        const OptionSpecs specs{OptionSpec::integer("steps", {}, 5, 0, 100, {}),
                                OptionSpec::real("rate", {}, {}, 0, 1, {}),
                                OptionSpec::choice("map", {}, {"linear", "orthogonal"}, {})};
        const Options options(specs, {{"steps", "1e1"}}, "match");
        QCOMPARE(options.integer("steps"), 10);
        QCOMPARE(options.realOr("rate", 0.5), 0.5);
        QCOMPARE(options.choice("map"), "linear");
        for (const char *wrong : {"2.5", "101", "-1", "auto", "nan", "3x", ""})
            VERIFY_REFUSED(Options(specs, {{"steps", wrong}}, "match"), "steps must be a whole number from 0 to 100");
        VERIFY_REFUSED(Options(specs, {{"map", "deep"}}, "match"), "one of linear, orthogonal");
        VERIFY_REFUSED(Options(specs, {{"step", 1}}, "match"), "match has no option \"step\"");
    }

    void aChainAppliesItsStepsInOrder()
    {
        Random random(1);
        const Matrix rows = random.normalMatrix(300, 4);
        const Matrix first = random.normalMatrix(4, 6);
        const Matrix second = random.normalMatrix(6, 3);
        const RowVector offset = random.normalMatrix(1, 4);
        const Chain chain = followedBy({Transform::unit(), Transform::shift(offset), Transform::linear(first)},
                                       {Transform::linear(second), Transform::scale(2)});
        QCOMPARE(chain.size(), 4U);
        const Matrix expected = 2 * (rows.rowwise().normalized().rowwise() + offset) * first * second;
        VERIFY_BELOW(relativeError(transformed(rows, chain), expected), 1e-5);
        QCOMPARE(outputWidth(chain, 4), 3);
        QCOMPARE(outputWidth(chain, 5), 0);
    }
};

QTEST_APPLESS_MAIN(TestModel)
#include "tst_model.moc"
