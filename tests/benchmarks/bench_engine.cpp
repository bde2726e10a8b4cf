// Times parts of the engine that no command exposes alone. speed.py runs it beside the peers.

#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/compute/executor.h"
#include "core/compute/mmd_tile.h"
#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"
#include "core/data/random.h"
#include "core/io/streams/json.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/vector_files.h"
#include "core/toy/toy_landscape.h"

#include <future>
#include <iostream>

using namespace alignscope;

namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

double medianSeconds(int runs, const std::function<void()> &work)
{
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        const Clock::time_point start = Clock::now();
        work();
        times.push_back(secondsSince(start));
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

/// The matrix products of one MMD with its gradient, and nothing else.
Json products(Index rows, Index width)
{
    const Matrix points = Random(0).normalMatrix(mmdTileRows, width);
    const Matrix slopes = Random(1).normalMatrix(mmdTileRows, mmdTileRows);
    const Index blocks = blockCount(rows, mmdTileRows);
    const Index distanceTiles = blocks * blocks + blocks * (blocks + 1);
    std::vector<Matrix> tiles(threadCount(), slopes);
    std::vector<Matrix> pulls(threadCount(), points);
    return medianSeconds(51, [&] {
        parallelFor(distanceTiles + 2 * blocks * blocks, [&](Index tile, int worker) {
            if (tile < distanceTiles)
                tileProduct(Form::ABt, points, points, tiles[worker]);
            else
                tileProduct(Form::AB, slopes, points, pulls[worker]);
        });
    });
}

Json landscape()
{
    return {{"coarse", medianSeconds(21, [] { toyLandscape(makeToy({}), Detail::Coarse); })},
            {"full", medianSeconds(21, [] { toyLandscape(makeToy({})); })}};
}

Json retrieval(const Path &queriesFile, const Path &candidatesFile, const Path &answersFile)
{
    const Matrix queries = readVectors(queriesFile).vectors;
    const Matrix candidates = readVectors(candidatesFile).vectors;
    Neighbours found;
    const double seconds = medianSeconds(3, [&] { found = topK(queries, candidates, 10); });
    OutputFile file(answersFile);
    writeNpy(file, found.rows.cast<float>());
    file.commit();
    return seconds;
}

/// How long a fit takes to answer a stop, at several moments.
Json stopping(const Path &source, const Path &target)
{
    const Problem problem{loadEmbeddings(source), loadEmbeddings(target), {}};
    Executor *executor = WorkScope::current().executor();
    Json waits;
    for (int milliseconds = 100; milliseconds < 10000; milliseconds = milliseconds * 8 / 5) {
        std::stop_source stop;
        auto run = std::async(std::launch::async, [&] {
            const WorkScope scope(executor, stop.get_token());
            return fit(problem, planRecipe("auto", problem.size())).stopped;
        });
        run.wait_for(std::chrono::milliseconds(milliseconds));
        const Clock::time_point asked = Clock::now();
        stop.request_stop();
        if (run.get())
            waits.push_back(secondsSince(asked));
    }
    return waits;
}

} // namespace

int main(int argc, char **argv)
{
    const std::vector<std::string> words(argv, argv + argc);
    Executor executor;
    const WorkScope scope(&executor, {});
    if (argc == 4 && words[1] == "products")
        std::cout << products(std::stoi(words[2]), std::stoi(words[3])) << '\n';
    else if (argc == 2 && words[1] == "landscape")
        std::cout << landscape() << '\n';
    else if (argc == 5 && words[1] == "retrieval")
        std::cout << retrieval(words[2], words[3], words[4]) << '\n';
    else if (argc == 4 && words[1] == "stopping")
        std::cout << stopping(words[2], words[3]) << '\n';
    else
        return 2;
    return 0;
}
