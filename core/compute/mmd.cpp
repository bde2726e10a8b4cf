#include "core/compute/mmd.h"

#include "core/compute/mmd_tile.h"
#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

// With sᵢⱼ the weighted slope of the kernel in d², the gradient is ∇ᵢ = xᵢ·Σⱼ sᵢⱼ − Σⱼ sᵢⱼ·zⱼ over the rows z of both
// sets. Each tile adds its share of the two sums as soon as it has its slopes, so no rows × rows matrix is stored.
namespace alignscope {
namespace {

constexpr Index side = mmdTileRows;

/// One set, moved to the common centre and scale.
struct Points
{
    Matrix rows;
    Vector squaredNorms; ///< Padded to whole tiles.

    Points(const MatrixView &original, const RowVector &centre, float scale)
        : rows(original.rows(), original.cols()), squaredNorms(Vector::Zero(blockCount(original.rows(), side) * side))
    {
        parallelRows(rows.rows(), side, [&](Index first, Index count) {
            for (Index row = first; row < first + count; ++row) {
                rows.row(row) = (original.row(row) - centre) * scale;
                squaredNorms[row] = rows.row(row).squaredNorm();
            }
        });
    }

    Index blocks() const { return blockCount(rows.rows(), side); }

    Index rowsIn(Index block) const { return std::min(side, rows.rows() - block * side); }

    TileSide block(Index index) const
    {
        return {rows.middleRows(index * side, rowsIn(index)), squaredNorms.data() + index * side};
    }
};

/// What a tile adds to the gradient's sums for one of its two blocks of rows.
struct Share
{
    Form form; ///< AB for the block of the tile's rows, and AtB for that of its columns.
    const float *slopes; ///< side × side.
    const float *slopeSums; ///< side.
    MatrixView others; ///< The rows of the other block.
};

/// A share that came before its turn, and outlives its tile.
struct KeptShare
{
    alignas(64) std::array<float, side * side> slopes;
    std::array<float, side> slopeSums;
    Share share;

    explicit KeptShare(const Share &original) : share{original.form, slopes.data(), slopeSums.data(), original.others}
    {
        std::memcpy(slopes.data(), original.slopes, sizeof slopes);
        std::memcpy(slopeSums.data(), original.slopeSums, sizeof slopeSums);
    }
};

/// The gradient's two sums. Tiles add to a block of rows in fixed turns, so that the rounding is the same whichever
/// thread gets there first. One that is early leaves its share to the tile before it, whose thread may have lost its
/// processor for far longer than a tile takes.
class GradientSums
{
public:
    explicit GradientSums(const Points &x)
        : m_pull(x.rows.rows(), x.rows.cols()), m_slopeSums(Vector::Zero(x.rows.rows())), m_queues(x.blocks())
    {
    }

    /// The next turn at that block, for add().
    Index book(Index block) { return m_queues[block].booked++; }

    void add(Index block, Index turn, const Share &share)
    {
        // Each takes 64 KB. With fewer, threads wait sooner for one that is held up.
        constexpr size_t mostKept = 64;
        Queue &queue = m_queues[block];
        std::unique_lock lock(queue.mutex);
        while (queue.turn != turn && queue.early.size() >= mostKept && !m_abandoned) {
            lock.unlock();
            std::this_thread::yield();
            lock.lock();
        }
        if (queue.turn != turn) {
            queue.early.try_emplace(turn, share);
            return;
        }
        lock.unlock();
        addInTurn(block, turn, share);
        while (const auto next = queue.endTurn())
            addInTurn(block, next.key(), next.mapped().share);
    }

    /// Releases tiles that wait for a turn that will never come.
    void abandon() { m_abandoned = true; }

    Matrix finish(const Points &x, float scale)
    {
        parallelRows(m_pull.rows(), side, [&](Index first, Index count) {
            for (Index row = first; row < first + count; ++row)
                m_pull.row(row) = (m_slopeSums[row] * x.rows.row(row) - m_pull.row(row)) * scale;
        });
        return std::move(m_pull);
    }

private:
    struct Queue
    {
        Index booked = 0;
        std::mutex mutex; ///< Guards all below.
        Index turn = 0;
        std::map<Index, KeptShare> early; ///< By their turns.

        /// Hands over the next turn's share, if that is here already.
        std::map<Index, KeptShare>::node_type endTurn()
        {
            const std::lock_guard lock(mutex);
            return early.extract(++turn);
        }
    };

    void addInTurn(Index block, Index turn, const Share &share)
    {
        const Index own = std::min(side, m_pull.rows() - block * side);
        const Index others = share.others.rows();
        const bool inRows = share.form == Form::AB;
        const Eigen::Map<const Matrix, 0, Eigen::OuterStride<>> slopes(
            share.slopes, inRows ? own : others, inRows ? others : own, Eigen::OuterStride<>(side));
        tileProduct(share.form, slopes, share.others, m_pull.middleRows(block * side, own),
                    turn == 0 ? Write::Replace : Write::Add);
        m_slopeSums.segment(block * side, own) += Eigen::Map<const Vector>(share.slopeSums, own);
    }

    Matrix m_pull;
    Vector m_slopeSums;
    std::vector<Queue> m_queues; ///< One for each block.
    std::atomic<bool> m_abandoned = false;
};

enum class Term { XY, XX, YY };

/// Block `a` of the term's first set, against block `b` of its second.
struct Tile
{
    Term term;
    Index a;
    Index b;
    Index turnOfA = 0;
    Index turnOfB = 0;
};

/// Lists the tiles in rounds, within which no two add to the same block: they rarely wait for each other.
/// A self term needs only one of each mirrored pair of tiles, and a + b is the same for all of a round.
/// If tiles add to Y's blocks too, the rounds of the cross term run along diagonals.
void appendRound(std::vector<Tile> &tiles, Index round, Index blocksX, Index blocksY, bool addsToY)
{
    if (round < blocksY) {
        for (Index a = 0; a < blocksX; ++a)
            tiles.push_back({Term::XY, a, addsToY ? (round + a) % blocksY : round});
        return;
    }
    const bool inX = round < blocksY + blocksX;
    const Index blocks = inX ? blocksX : blocksY;
    const Index sum = round - blocksY - (inX ? 0 : blocksX);
    for (Index a = 0; a < blocks; ++a) {
        if (const Index b = (sum - a + blocks) % blocks; a <= b)
            tiles.push_back({inX ? Term::XX : Term::YY, a, b});
    }
}

class Computation
{
public:
    Computation(const Points &x, const Points &y, std::vector<double> gammas, Estimator estimator, MmdGradient gradient)
        : m_x(x), m_y(y), m_gammas(std::move(gammas)), m_estimator(estimator), m_gradient(gradient)
    {
        if (gradient != MmdGradient::None)
            m_sumsOfX = std::make_unique<GradientSums>(x);
        if (gradient == MmdGradient::BothSets)
            m_sumsOfY = std::make_unique<GradientSums>(y);
    }

    double run()
    {
        double value = 0;
        if (m_estimator == Estimator::Biased) {
            const auto atZero = static_cast<double>(m_gammas.size());
            value = atZero / static_cast<double>(m_x.rows.rows()) + atZero / static_cast<double>(m_y.rows.rows());
        }
        // A bounded list of tiles at a time, since their number is quadratic in the rows.
        constexpr size_t tilesAtOnce = 2048;
        const Index rounds = m_x.blocks() + 2 * m_y.blocks();
        for (Index round = 0; round < rounds;) {
            std::vector<Tile> tiles;
            while (round < rounds && tiles.size() < tilesAtOnce)
                appendRound(tiles, round++, m_x.blocks(), m_y.blocks(), m_sumsOfY != nullptr);
            for (Tile &tile : tiles)
                bookTurns(tile);
            std::vector<double> shares(tiles.size());
            parallelFor(std::ssize(tiles), [&](Index index, int) {
                try {
                    shares[index] = evaluate(tiles[index]);
                } catch (...) {
                    abandon();
                    throw;
                }
            });
            for (const double share : shares)
                value += share;
            WorkScope::current().report(static_cast<double>(round) / static_cast<double>(rounds));
        }
        return value;
    }

    Matrix gradientOfX(float scale) { return m_sumsOfX ? m_sumsOfX->finish(m_x, scale) : Matrix(); }
    Matrix gradientOfY(float scale) { return m_sumsOfY ? m_sumsOfY->finish(m_y, scale) : Matrix(); }

private:
    /// Where the tile's slopes go for the rows of block `a`. Null if nowhere, and then none are needed.
    GradientSums *sumsOfA(const Tile &tile) const
    {
        if (tile.term == Term::XX && m_gradient == MmdGradient::CrossTerm)
            return nullptr;
        return (tile.term == Term::YY ? m_sumsOfY : m_sumsOfX).get();
    }

    GradientSums *sumsOfB(const Tile &tile) const
    {
        if (tile.term == Term::XY)
            return m_sumsOfY.get();
        return tile.a == tile.b ? nullptr : sumsOfA(tile);
    }

    void bookTurns(Tile &tile)
    {
        if (GradientSums *sums = sumsOfA(tile))
            tile.turnOfA = sums->book(tile.a);
        if (GradientSums *sums = sumsOfB(tile))
            tile.turnOfB = sums->book(tile.b);
    }

    void abandon()
    {
        for (GradientSums *sums : {m_sumsOfX.get(), m_sumsOfY.get()}) {
            if (sums != nullptr)
                sums->abandon();
        }
    }

    /// What one ordered pair of rows counts for in the estimate.
    double pairWeight(Term term) const
    {
        const auto m = static_cast<double>(m_x.rows.rows());
        const auto n = static_cast<double>(m_y.rows.rows());
        if (term == Term::XY)
            return -2 / (m * n);
        const double rows = term == Term::XX ? m : n;
        return 1 / (rows * (m_estimator == Estimator::Unbiased ? rows - 1 : rows));
    }

    double evaluate(const Tile &tile)
    {
        alignas(64) std::array<float, side * side> values;
        alignas(64) std::array<float, side> rowSums;
        alignas(64) std::array<float, side> columnSums;
        const bool self = tile.term != Term::XY;
        const MmdTile work{(tile.term == Term::YY ? m_y : m_x).block(tile.a),
                           (tile.term == Term::XX ? m_x : m_y).block(tile.b), self && tile.a == tile.b, values.data()};
        GradientSums *sums = sumsOfA(tile);
        if (work.diagonal && work.a.rows.rows() == 1) {
            // No pair, but the block must still take its turn.
            values[0] = 0;
            if (sums != nullptr)
                sums->add(tile.a, tile.turnOfA, {Form::AB, values.data(), values.data(), work.b.rows});
            return 0;
        }

        Eigen::Map<Matrix, 0, Eigen::OuterStride<>> slopes(values.data(), work.a.rows.rows(), work.b.rows.rows(),
                                                           Eigen::OuterStride<>(side));
        tileProduct(Form::ABt, work.a.rows, work.b.rows, slopes);
        const double weight = pairWeight(tile.term);
        // d(d²)/dx = 2(x − z), and in the self term x is in each pair twice.
        const double sum = evaluateMmdTile(work, m_gammas, weight * (self ? 4 : 2),
                                           sums != nullptr ? rowSums.data() : nullptr, columnSums.data());
        if (sums != nullptr)
            sums->add(tile.a, tile.turnOfA, {Form::AB, values.data(), rowSums.data(), work.b.rows});
        if (GradientSums *ofB = sumsOfB(tile))
            ofB->add(tile.b, tile.turnOfB, {Form::AtB, values.data(), columnSums.data(), work.a.rows});
        const bool mirrored = self && !work.diagonal;
        return sum * weight * (mirrored ? 2 : 1);
    }

    const Points &m_x;
    const Points &m_y;
    std::vector<double> m_gammas;
    Estimator m_estimator;
    MmdGradient m_gradient;
    std::unique_ptr<GradientSums> m_sumsOfX; ///< Each is null if its gradient is not wanted.
    std::unique_ptr<GradientSums> m_sumsOfY;
};

} // namespace

void checkMmdInput(const MatrixView &x, const MatrixView &y, Estimator estimator)
{
    if (x.cols() != y.cols())
        throw Error(concat("MMD needs sets of one width, but these have ", x.cols(), " and ", y.cols(), " dimensions"));
    if (std::min(x.rows(), y.rows()) < (estimator == Estimator::Unbiased ? 2 : 1))
        throw Error("the unbiased MMD needs at least 2 rows in each set, and the biased one at least 1");
}

MmdResult mmd(const MatrixView &x, const MatrixView &y, const GaussianKernel &kernel, Estimator estimator,
              MmdGradient gradient)
{
    checkMmdInput(x, y, estimator);

    // Distances through a product cancel far from the origin, so both sets move to one centre. Any point among them
    // serves. The cross term alone is no gradient of a shift-invariant value, but it is the same from every origin.
    constexpr Index probeRows = 64;
    const RowVector centre = (meanRow(leading(x, probeRows)) + meanRow(leading(y, probeRows))) / 2;
    // In units of the widest Gaussian, squares stay within float range however large the values are.
    const double widest = *std::max_element(kernel.sigmas.begin(), kernel.sigmas.end());
    const auto scale = static_cast<float>(std::exp2(-std::round(std::log2(widest))));
    const Points pointsX(x, centre, scale);
    const Points pointsY(y, centre, scale);

    MmdResult result;
    if (!pointsX.squaredNorms.allFinite() || !pointsY.squaredNorms.allFinite()) {
        result.value = std::numeric_limits<double>::quiet_NaN();
        result.gradient.setZero(gradient == MmdGradient::None ? 0 : x.rows(), x.cols());
        result.gradientOfY.setZero(gradient == MmdGradient::BothSets ? y.rows() : 0, y.cols());
        return result;
    }

    std::vector<double> gammas;
    gammas.reserve(kernel.sigmas.size());
    for (const double sigma : kernel.sigmas)
        gammas.push_back(0.5 / std::pow(sigma * scale, 2));
    std::sort(gammas.begin(), gammas.end());

    Computation computation(pointsX, pointsY, std::move(gammas), estimator, gradient);
    result.value = computation.run();
    result.gradient = computation.gradientOfX(scale);
    result.gradientOfY = computation.gradientOfY(scale);
    return result;
}

} // namespace alignscope
