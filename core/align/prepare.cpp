#include "core/align/prepare.h"

#include "core/align/fit.h"
#include "core/align/groups.h"
#include "core/align/recipes.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/judge/candidate.h"

#include <numeric>

namespace alignscope {
namespace {

/// Which suffixes, capitals and reserved tokens a vocabulary has depends on its tokenizer, but all have these.
bool isPlainWord(const EmbeddingSet &set, Index row)
{
    const WordPiece piece = pieceOf(set.labels()[row], set.tokenStyle());
    return piece.startsWord && piece.text.size() > 2 && looksLikeWord(piece.text)
        && lowerCase(piece.text) == piece.text;
}

/// The rows in the order in which they are taken. Sides of one length are shuffled alike, so files that hold the same
/// items row for row still offer the same ones.
Indices rowsInOrder(const EmbeddingSet &set, RowSelection::Order order, Random random)
{
    using Order = RowSelection::Order;
    if (order == Order::Arbitrary || (order == Order::Detect && isSortedByContent(set)))
        return random.sample(set.rows(), set.rows());
    Indices rows(set.rows());
    std::iota(rows.begin(), rows.end(), 0);
    if (order == Order::WordsFirst && set.tokenStyle() != TokenStyle::None)
        std::stable_partition(rows.begin(), rows.end(), [&](Index row) { return isPlainWord(set, row); });
    return rows;
}

/// The distinct vectors among some rows of a set, in the order of their first use.
class DistinctRows
{
public:
    explicit DistinctRows(const EmbeddingSet &set) : m_set(set) { }

    const Indices &rows() const { return m_rows; }

    /// The place of that row's vector, which is added if it is new.
    Index placeOf(Index row)
    {
        const auto values = m_set.vectors().row(row);
        const std::string_view bytes(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(float));
        const auto [entry, isNew] = m_places.emplace(bytes, std::ssize(m_rows));
        if (isNew)
            m_rows.push_back(row);
        return entry->second;
    }

    void addAgain(Index row) { m_rows.push_back(row); }

private:
    const EmbeddingSet &m_set;
    Indices m_rows;
    std::unordered_map<std::string_view, Index> m_places;
};

/// Adds the training rows.
void selectRows(const EmbeddingSet &set, const Indices &order, const WildRows &wild, Index most, DistinctRows &distinct,
                std::vector<std::string> &warnings)
{
    Indices repeats;
    Indices outliers;
    for (const Index row : order) {
        const Index before = std::ssize(distinct.rows());
        if (before == most)
            break;
        if (wild.contains(set.vectors().row(row)))
            outliers.push_back(row);
        else if (distinct.placeOf(row) < before)
            repeats.push_back(row);
    }
    // The stages need two rows, even if they are equal.
    if (distinct.rows().size() == 1 && !repeats.empty())
        distinct.addAgain(repeats.front());
    if (!repeats.empty())
        warnings.push_back(concat(set.name(), ": the fit counts identical vectors once, which leaves out ",
                                  counted(std::ssize(repeats), "row"), ", such as ",
                                  inQuotes(set.labels()[repeats.front()])));
    if (!outliers.empty()) {
        const Index row = std::ranges::min(outliers);
        Index column = 0;
        set.vectors().row(row).cwiseAbs().maxCoeff(&column);
        warnings.push_back(concat(set.name(), ": the fit leaves out ", counted(std::ssize(outliers), "row"),
                                  " far beyond all others, such as ", inQuotes(set.labels()[row]), " (row ",
                                  set.rowInFile(row) + 1, "), which has the value ", set.vectors()(row, column)));
    }
}

} // namespace

bool isSortedByContent(const EmbeddingSet &set)
{
    // A tokenizer's vocabulary begins with runs of reserved tokens and letters, and then follows frequency.
    if (set.tokenStyle() != TokenStyle::None || set.rows() < 20)
        return false;
    Indices rows = evenlySpaced(set.rows() - 1, 500);
    const Index count = std::ssize(rows);
    for (Index place = 0; place < count; ++place)
        rows.push_back(rows[place] + 1);
    Matrix sample = gather(set.vectors(), rows);
    if (sample.cols() > fewDimensions)
        makeUnit(sample);
    sample = unitRows(centred(std::move(sample)));
    // Word vectors in order of frequency reach 0.02.
    constexpr float likeness = 0.1F;
    const Eigen::ArrayXf cosines = sample.topRows(count).cwiseProduct(sample.bottomRows(count)).rowwise().sum();
    return cosines.mean() > likeness && standardErrorsAboveZero(cosines) > 4;
}

WildRows::WildRows(const MatrixView &rows) : WildRows(rows, evenlySpaced(rows.rows(), rows.rows())) { }

WildRows::WildRows(const MatrixView &rows, const Indices &which) : m_centre(rows.cols())
{
    Indices some = evenlySpaced(std::ssize(which), 101);
    for (Index &row : some)
        row = which[row];
    const Matrix columns = transposed(gather(rows, some));
    for (Index column = 0; column < columns.rows(); ++column)
        m_centre[column] = medianOf(columns.row(column));
    std::vector<double> distances(which.size());
    std::ranges::transform(which, distances.begin(), [&](Index row) { return distanceOf(rows.row(row)); });
    std::ranges::sort(distances);
    // A heavy tail thins out evenly. Errors stand beyond a gap, and are few.
    constexpr double timesUsual = 15;
    constexpr double gap = 3;
    const double usual = distances[distances.size() / 2];
    for (size_t place = distances.size() - distances.size() / 20; usual > 0 && place < distances.size(); ++place) {
        if (distances[place] > std::max(timesUsual * usual, gap * distances[place - 1])) {
            m_limit = distances[place];
            break;
        }
    }
}

double WildRows::distanceOf(const Eigen::Ref<const RowVector> &row) const
{
    return meanLength(row - m_centre);
}

std::shared_ptr<const PreparedData> prepare(const Problem &problem, const Recipe &recipe, std::uint64_t seed,
                                            std::vector<std::string> &warnings)
{
    const RowSelection selection = rowSelectionOf(recipe);
    const Random random = Random(seed).fork();
    const auto data = std::make_shared<PreparedData>();
    (selection.usePairs ? data->pairs : data->unusedPairs) = problem.pairs;
    data->weakPairs = couplesWithinGroups(problem.groups, random);
    data->rejected = problem.rejected;
    data->start = problem.start;
    for (const Side side : bothSides) {
        const EmbeddingSet &set = problem.set(side);
        if (set.dimensions() > widestFit)
            throw Error(concat(set.name(), ": ", counted(set.dimensions(), "dimension"),
                               ", beyond the limit of 16,384 for a fit: reduce them first"));
        const Indices order = rowsInOrder(set, selection.order, random);
        const WildRows wild(
            set.vectors(),
            {order.begin(), order.begin() + std::min(set.rows(), std::max<Index>(selection.trainingRows, 20))});
        DistinctRows distinct(set);
        selectRows(set, order, wild, selection.trainingRows, distinct, warnings);
        PreparedSide &prepared = data->sides[side];
        prepared.set = side == Side::Source ? problem.source : problem.target;
        prepared.trainingRows = std::ssize(distinct.rows());

        Index RowPair::*const column = side == Side::Source ? &RowPair::source : &RowPair::target;
        for (RowPairs *pairs : {&data->pairs, &data->weakPairs, &data->rejected, &data->unusedPairs}) {
            const auto isWild = [&](const RowPair &pair) { return wild.contains(set.vectors().row(pair.*column)); };
            // A method that needs pairs must be left some.
            if (!std::ranges::all_of(*pairs, isWild))
                std::erase_if(*pairs, isWild);
            for (RowPair &pair : *pairs)
                pair.*column = distinct.placeOf(pair.*column);
        }
        prepared.rowsInSet = distinct.rows();
        for (size_t row = 0; !problem.groups[side].empty() && row < prepared.rowsInSet.size(); ++row)
            prepared.groups.push_back(problem.groups[side][prepared.rowsInSet[row]]);
    }
    std::ranges::sort(data->rejected);
    return data;
}

} // namespace alignscope
