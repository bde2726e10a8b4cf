#include "core/align/training_rows.h"

#include "core/align/fit.h"
#include "core/align/recipes.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"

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

/// The rows in the order in which they are taken.
Indices candidateRows(const EmbeddingSet &set, const RowSelection &selection, Random &random)
{
    if (selection.order == RowSelection::Order::Arbitrary)
        return random.sample(set.rows(), set.rows());
    Indices rows(set.rows());
    std::iota(rows.begin(), rows.end(), 0);
    if (selection.order == RowSelection::Order::WordsFirst && set.tokenStyle() != TokenStyle::None)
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

/// Chooses a side's training rows, appends the paired rows that are not among them, and renumbers that column of the
/// pairs to match.
WorkingSide selectRows(const EmbeddingSetPtr &owner, const RowSelection &selection, Random &random, RowPairs &pairs,
                       Index RowPair::*column, std::vector<std::string> &warnings)
{
    const EmbeddingSet &set = *owner;
    if (set.dimensions() > widestFit)
        throw Error(concat(set.name(), ": ", counted(set.dimensions(), "dimension"),
                           ", beyond the limit of 16,384 for a fit: reduce them first"));
    DistinctRows distinct(set);
    Indices repeats;
    for (const Index row : candidateRows(set, selection, random)) {
        const Index before = std::ssize(distinct.rows());
        if (before == selection.trainingRows)
            break;
        if (distinct.placeOf(row) < before)
            repeats.push_back(row);
    }
    // The stages need two rows, even if they are equal.
    if (distinct.rows().size() == 1 && !repeats.empty())
        distinct.addAgain(repeats.front());
    if (!repeats.empty())
        warnings.push_back(concat(set.name(), ": the fit counts identical vectors once, which leaves out ",
                                  counted(std::ssize(repeats), "row"), ", such as ",
                                  inQuotes(set.labels()[repeats.front()])));

    WorkingSide side;
    side.fileWidth = set.dimensions();
    side.trainingRows = std::ssize(distinct.rows());
    for (RowPair &pair : pairs)
        pair.*column = distinct.placeOf(pair.*column);
    const Indices &rows = distinct.rows();
    const bool allInOrder = std::ssize(rows) == set.rows() && std::is_sorted(rows.begin(), rows.end());
    side.set = owner;
    side.rowsInSet = std::make_shared<const Indices>(rows);
    side.working = side.full = allInOrder && set.ownVectors() != nullptr
        ? std::shared_ptr<const Matrix>(owner, set.ownVectors())
        : std::make_shared<const Matrix>(gather(set.vectors(), rows));
    return side;
}

} // namespace

State initialState(const Problem &problem, const Recipe &recipe, std::uint64_t seed, std::vector<std::string> &warnings)
{
    const RowSelection selection = rowSelectionOf(recipe);
    Random random = Random(seed).fork();
    State state;
    if (selection.usePairs)
        state.pairs = problem.pairs;
    const Index known = std::ssize(state.pairs);
    state.pairs.insert(state.pairs.end(), problem.rejected.begin(), problem.rejected.end());
    state.source = selectRows(problem.source, selection, random, state.pairs, &RowPair::source, warnings);
    state.target = selectRows(problem.target, selection, random, state.pairs, &RowPair::target, warnings);
    state.rejected.assign(state.pairs.begin() + known, state.pairs.end());
    std::sort(state.rejected.begin(), state.rejected.end());
    state.pairs.resize(known);
    state.start = problem.start;
    state.setMap(Matrix::Identity(state.source.width(), state.target.width()).eval());
    return state;
}

} // namespace alignscope
