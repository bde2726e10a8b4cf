#pragma once

#include "core/align/fit.h"
#include "core/compute/executor.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/io/streams/files.h"
#include "core/model/mapping.h"

#include <QTest>

/// These two print both numbers when they fail.
#define VERIFY_BELOW(value, limit) QCOMPARE_LT(static_cast<double>(value), static_cast<double>(limit))
#define VERIFY_NEAR(value, expected, tolerance)                                                                        \
    do {                                                                                                               \
        const double nearValue = (value);                                                                              \
        const double nearExpected = (expected);                                                                        \
        QVERIFY2(std::abs(nearValue - nearExpected) <= (tolerance),                                                    \
                 alignscope::concat(#value, " is ", nearValue, ", not ", nearExpected).c_str());                       \
    } while (false)

#define VERIFY_MENTIONS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string wholeText = alignscope::concat(text);                                                        \
        QVERIFY2(wholeText.find(part) != std::string::npos, wholeText.c_str());                                        \
    } while (false)

/// The expression must throw an Error whose message holds `part`.
#define VERIFY_REFUSED(expression, part) VERIFY_MENTIONS(alignscope::test::errorOf([&] { expression; }), part)

#define SKIP_WITHOUT_SHARED_DATA()                                                                                     \
    if (!std::filesystem::exists(alignscope::test::sharedData()))                                                      \
    QSKIP("../shared/data is absent")

namespace alignscope::test {

/// The message of the Error that `work` throws, or a note that it threw none.
std::string errorOf(const std::function<void()> &work);

/// Shares the calling thread's work among this many threads, for as long as it lives.
struct OnThreads
{
    explicit OnThreads(int threads = 0) : executor(threads) { }

    Executor executor;
    WorkScope scope{&executor, {}};
};

Path repository();
/// Real vectors and awkward files that are kept outside the repository.
Path sharedData();
/// A path in a folder that is removed when the test ends.
Path scratch(const std::string &name);
Path scratchFile(const std::string &name, std::string_view bytes);
std::string bytesOf(const Path &path);

/// ‖a − b‖ / ‖b‖.
template <typename A, typename B>
double relativeError(const A &a, const B &b)
{
    const MatrixD &exact = b.template cast<double>();
    return a.rows() == b.rows() && a.cols() == b.cols()
        ? (MatrixD(a.template cast<double>()) - exact).norm() / exact.norm()
        : 1;
}

/// Central differences of `loss` by each entry of `at`.
MatrixD numericalGradient(MatrixD at, const std::function<double(const MatrixD &)> &loss, double step);

/// Runs `check` with each instruction set that the CPU and the build have in common.
void forEachInstructionSet(const std::function<void()> &check);

struct Planted
{
    Index rows = 600;
    Index sourceWidth = 12;
    Index targetWidth = 12;
    Index pairs = 0;
    double noise = 0.05;
    std::uint64_t seed = 1;
};

/// Uneven clusters, and the same rows turned, shifted and blurred: row i belongs with row i.
Problem plantedProblem(const Planted &settings = {});

/// As `fit` runs it with no options.
FitResult fitAuto(const Problem &problem);

/// The share of source rows whose nearest target is the row of the same number, in a mapping's shared space.
double plantedPrecision(const Problem &problem, const Mapping &mapping);

/// The same for rows that are in one space already.
double plantedPrecision(const Matrix &mappedSource, const Matrix &mappedTarget);

} // namespace alignscope::test
