#pragma once

#include "core/data/random.h"
#include "core/judge/prepared_data.h"
#include "core/model/recipe.h"
#include "core/retrieve/matching.h"

namespace alignscope {

struct Clusters;

/// One side as a candidate sees it. Copies share the rows.
struct WorkingSide
{
    Index fileWidth = 0;
    std::shared_ptr<const Indices> rowsInSet; ///< Of each row of `full`.
    Chain normalisation; ///< From the file's vectors to `full`.
    /// Back from `full` to the file's space, as nearly as the lost lengths allow. None leads back from components.
    std::optional<Chain> restoration = Chain();
    bool lifted = false; ///< `full` has a constant last column, which makes cosines follow distances.
    std::shared_ptr<const Clusters> clusters; ///< Of `full`, if a stage has found them.

    std::shared_ptr<const Matrix> axes; ///< While compressed: the leading principal axes, one a column.
    Index axisRows = 0; ///< How many of the first rows they are of.
    Matrix basis; ///< Those of them that are kept. Empty unless compressed.
    Chain compression; ///< From `full` to `working`.

    /// The prepared rows. A stage that trains on a selection of them puts a copy of that in front.
    std::shared_ptr<const Matrix> full;
    std::shared_ptr<const Matrix> working; ///< `full`, or its compressed form.
    Index firstPreparedRow = 0;
    Index trainingRows = 0;

    Index width() const { return working->cols(); }
    /// The first `count` training rows at the working width, or all if there are fewer.
    MatrixView top(Index count) const { return working->topRows(std::min(count, trainingRows)); }
    MatrixView training() const { return working->topRows(trainingRows); }
    bool isWhitened() const { return !compression.empty() && compression.front().values != basis; }
    bool isCentredAndUnit() const;
    void expand();
};

/// How a map was made, which decides its one-sided forms.
enum class Fitted {
    Freely,
    AsRotation, ///< It begins with an orthogonal matrix, after which both sides move alike, and its matches would not
                ///< improve it.
    WithTranslation,
    ByRegression, ///< It predicts the target's vectors, and is to be compared with them as the file has them.
    InPlace, ///< It moves the source within the features that both sides have.
};

/// A stage replaces it whole, so nothing that was known of one map is left for the next.
struct WorkingMap
{
    /// From each side's working rows to where they are compared. `target` is empty unless a stage moved both.
    Chain source;
    Chain target = {};
    Fitted fitted = Fitted::Freely;
    /// Of a map in place: between the files' own vectors.
    Chain forward = {};
    Chain reverse = {};
};

struct Candidate;

/// The clearly different maps that a search found to fit about as well as the one that it kept.
struct Rivals
{
    std::shared_ptr<const std::vector<Candidate>> others = std::make_shared<const std::vector<Candidate>>();
    Stages missedStages = {}; ///< Those that the kept map has been through since.
    bool searched = false; ///< MMD was lowered from so many starts that no rival is likely to be missing.
    bool continuum = false; ///< Any rotation fits.
};

/// A map between the two sides, with how it was made. Each stage takes one and leaves another.
struct Candidate
{
    /// The identity between the rows as the files have them, with all pairs.
    explicit Candidate(std::shared_ptr<const PreparedData> prepared);
    Candidate() = default;

    std::shared_ptr<const PreparedData> data;
    WorkingSide source;
    WorkingSide target;
    /// Those of the data that it may learn from, as rows of `working`.
    RowPairs pairs;
    RowPairs weakPairs;
    RowPairs rejected;
    RowPairs validation; ///< Pairs that a stage has set aside, to stop by.
    WorkingMap map;
    Rivals rivals;

    WorkingSide &operator[](Side side) { return side == Side::Source ? source : target; }
    const WorkingSide &operator[](Side side) const { return side == Side::Source ? source : target; }

    bool isCompressed() const { return source.basis.size() > 0; }
    /// Whether a side has more than manyDimensions.
    bool isWide() const;
    /// Whether the map is one matrix, which leaves the target where it is.
    bool isOneMatrix() const;

    void setMap(Chain ofSource, Chain ofTarget = {}) { map = {std::move(ofSource), std::move(ofTarget)}; }
    void setMap(BySide<Chain> maps) { setMap(std::move(maps.source), std::move(maps.target)); }
    void setMap(Matrix matrix);
    void setIdentity() { setMap(Matrix::Identity(source.width(), target.width()).eval()); }
    /// The working rows must be the files' own, and of one width.
    void setMapInPlace(Chain forward, Chain reverse);

    /// Pairs of the prepared rows, as rows of `working`.
    RowPairs asWorkingRows(RowPairs prepared) const;
    /// The pairs, and then the weak ones.
    RowPairs allPairs() const;
    BySide<Matrix> rowsOf(const RowPairs &rowPairs) const;
    /// These rows of `full`, as the file has them.
    Matrix asInFile(Side side, const Indices &rows) const;
    /// Some working rows under the map, at length 1.
    Matrix directionsOf(Side side, const Indices &rows) const;

    /// Matches the first `rows` training rows of each side under the map.
    Matching matching(Index rows) const;
    /// The same for a random `keep` of those rows.
    Matching matching(Index rows, double keep, Random &random) const;

    /// Of each of these pairs of working rows, under the map.
    Vector cosines(const RowPairs &rowPairs) const;

    /// The orthogonal map that fits pairs of working rows best.
    Matrix procrustesOn(const RowPairs &rowPairs) const;
    /// The map as one matrix. If it is none, the orthogonal map that makes the same matches.
    Matrix linearMap() const;

    /// The map from the files' own vectors, without its one-sided forms.
    Mapping mapping() const;
    /// The same into the target's own space, if the map leaves the target where it is.
    std::optional<Chain> trainedForward() const;
};

/// Beyond this, a decomposition at the full width would be most of a fit's work, and further principal components hold
/// little. So what can do without them works in the leading ones.
constexpr Index manyDimensions = 512;

/// Rows enough to judge a map by, and few enough to do so often.
constexpr Index probeRows = 2000;

/// Up to this width, directions alone say too little of a row, so rows are compared by their distance.
constexpr Index fewDimensions = 3;

} // namespace alignscope
