#pragma once

#include "core/data/lexicon.h"
#include "core/data/random.h"
#include "core/data/side.h"
#include "core/judge/evidence.h"
#include "core/judge/modes.h"
#include "core/model/mapping.h"
#include "core/model/recipe.h"
#include "core/retrieve/matching.h"

#include <functional>

namespace alignscope {

/// One side as the stages see it. Copies share the rows.
struct WorkingSide
{
    Index fileWidth = 0;
    EmbeddingSetPtr set;
    std::shared_ptr<const Indices> rowsInSet; ///< Of each row of `full`.
    Chain normalisation; ///< From the file's vectors to `full`.
    Chain restoration; ///< Back from `full` to the file's space, as nearly as the lost lengths allow.
    std::shared_ptr<const Matrix> axes; ///< While compressed: the leading principal axes, one a column.
    Index axisRows = 0; ///< How many of the first rows they are of.
    Matrix basis; ///< Those of them that are kept. Empty unless compressed.
    Chain compression; ///< From `full` to `working`.

    /// The training rows, most frequent first, and after them any paired rows that are not among those.
    std::shared_ptr<const Matrix> full;
    std::shared_ptr<const Matrix> working; ///< `full`, or its compressed form.
    Index trainingRows = 0;

    Index width() const { return working->cols(); }
    /// The first `count` training rows at the working width, or all if there are fewer.
    MatrixView top(Index count) const { return working->topRows(std::min(count, trainingRows)); }
    /// These rows of `full`, as the file has them.
    Matrix asInFile(const Indices &rows) const;
    /// Whether `full` has a constant last column, which makes cosines follow distances.
    bool isLifted() const { return full->cols() > fileWidth; }
    bool isWhitened() const { return !compression.empty() && compression.front().values != basis; }
    bool isCentredAndUnit() const { return !restoration.empty() && restoration.front().kind == Transform::Kind::Unit; }
    void expand();
};

/// How the current map was made, which decides the one-sided maps.
enum class Fitted {
    Freely,
    AsRotation, ///< It begins with an orthogonal matrix, after which both sides move alike, and its matches would not
                ///< improve it.
    ByRegression, ///< It predicts the target's vectors, and is to be compared with them as the file has them.
};

/// What searches have found beside the current map.
struct ModeSearch
{
    std::shared_ptr<const FoundModes> found; ///< If there are several, the current map's first.
    bool searched = false; ///< MMD was lowered from so many starts that no rival is likely to be missing.
    bool continuum = false; ///< Any rotation fits.

    Index count() const { return found ? std::max<Index>(1, std::ssize(*found)) : 1; }
};

/// What the stages hand on to each other.
struct State
{
    WorkingSide source;
    WorkingSide target;
    RowPairs pairs; ///< The user's, as rows of `working`.
    RowPairs rejected; ///< The same, in rising order.
    RowPairs validation; ///< Those of the user's that a stage has set aside, to judge by.
    MappingPtr start; ///< The problem's.

    /// From each side's working rows to where they are compared. `targetMap` is empty unless a stage moved both.
    Chain sourceMap;
    Chain targetMap;
    ModeSearch modes;

    // What is known of the current map. setMap() forgets it.
    Fitted fitted = Fitted::Freely;
    std::optional<Evidence> evidence;
    Stages refit; ///< The stages that made it, unless it was fitted to its own matches.

    WorkingSide &operator[](Side side) { return side == Side::Source ? source : target; }
    const WorkingSide &operator[](Side side) const { return side == Side::Source ? source : target; }

    bool isCompressed() const { return source.basis.size() > 0; }

    /// Whether a side has more than manyDimensions.
    bool isWide() const;
    /// Whether the current map is one matrix, which leaves the target where it is.
    bool isOneMatrix() const;

    void setMap(Chain map, Chain ofTarget = {});
    void setMap(BySide<Chain> maps) { setMap(std::move(maps.source), std::move(maps.target)); }
    void setMap(Matrix matrix);

    /// Matches the first `rows` training rows of each side under the current map.
    Matching matching(Index rows) const;
    /// The same for a random `keep` of those rows.
    Matching matching(Index rows, double keep, Random &random) const;

    /// Of each of these pairs of working rows, under the current map.
    Vector cosines(const RowPairs &rowPairs) const;

    /// On the validation pairs: the mean over their words of 1 / the rank of the best right answer. The mean cosine
    /// breaks ties.
    double validationScore() const;
    /// The orthogonal map that fits pairs of working rows best.
    Matrix procrustesOn(const RowPairs &rowPairs) const;
    /// The current map as one matrix. If it is none, the orthogonal map that makes the same matches.
    Matrix linearMap() const;

    /// The current map from the files' own vectors, without its one-sided forms.
    Mapping mapping() const;
    /// The same into the target's own space. The map must leave the target where it is.
    Chain trainedForward() const;
};

/// Beyond this, a decomposition at the full width would be most of a fit's work, and further principal components hold
/// little. So what can do without them works in the leading ones.
constexpr Index manyDimensions = 512;

/// Rows enough to judge a map by, and few enough to do so often.
constexpr Index probeRows = 2000;

} // namespace alignscope
