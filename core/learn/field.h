#pragma once

#include "core/compute/kernel_means.h"
#include "core/data/random.h"
#include "core/model/chain.h"

#include <functional>

/// Smooth displacement fields between parts that have the same features. docs/methods.md has the method.
///
/// Each row is asked to move along ∇log q − ∇log p, where p and q are the kernel densities of its own part and of the
/// others: the slope of MMD's witness function, relative to the density. How much a part has of a kind drops out of it.
namespace alignscope {

/// σ² of the kernel, as a share of neighbourhoodSize(). A wider one reaches further, and merges kinds that lie close.
constexpr double witnessVariance = 0.15;
/// A row has no counterpart where the others' density is below this share of its own part's, and then asks for no move.
/// With less, two kinds that only lie side by side creep onto each other. With more, a larger offset stays.
constexpr float leastCounterpart = 0.05F;

/// So much of the steps goes to one shift for each part, before its cells may differ.
constexpr double shareForShift = 0.375;

/// Where rows are compared: about a common centre and, if the features are many, on their leading principal components.
/// Rows then move only along those.
struct FieldSpace
{
    explicit FieldSpace(const std::vector<MatrixView> &parts);

    Matrix placed(const MatrixView &rows) const;
    /// Directions of this space, in all features.
    Matrix expanded(const MatrixView &directions) const;

    RowVector centre;
    Matrix axes; ///< Empty if all features are kept.
    double variance = 0; ///< σ² of the kernel.
};

struct FieldPart
{
    Matrix rows;
    /// A row moves toward the others' rows of its group, however far those lie, and never toward another group.
    RowGroups groups = {};
    bool moves = true;
    /// Rows of this part, and the places where they are known to belong.
    Matrix pairedRows = {};
    Matrix partners = {};
    RowVector start = {}; ///< A first shift. By default the one that pairs or groups show, if any.
};

struct FieldSettings
{
    Index cells = 20; ///< The k-means centres between which a field blends. With 0 it is one shift.
    Index steps = 16;
    /// Each cell is held back as if this many rows asked to stay, which keeps a small one from following its noise.
    float cellPrior = 16;
};

/// After each step: the share of the work that is done, each part's chain, and the mean of (p − q) / (p + q).
using FieldProgress = std::function<void(double fraction, const std::vector<Chain> &, double imbalance)>;

/// A chain for each part, from its features into the same features. It is empty for a part that does not move.
std::vector<Chain> trainFields(const std::vector<FieldPart> &parts, const FieldSpace &space,
                               const FieldSettings &settings, Random &random, const FieldProgress &progress = {});

/// A field that takes these rows back from where a chain of trainFields() puts them.
Chain inverseField(const MatrixView &rows, const Chain &field);

} // namespace alignscope
