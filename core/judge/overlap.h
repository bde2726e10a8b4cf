#pragma once

#include "core/data/side.h"
#include "core/learn/field.h"

/// How well two sets of rows in the same features lie on each other.
namespace alignscope {

/// At a row, MMD's witness function relative to the density: (p − q) / (p + q), where p and q are the kernel densities
/// of its own side and of the other. It is about 0 where the sides mix, and 1 where the other side has no rows.
Eigen::ArrayXf imbalanceAt(const MatrixView &rows, const MatrixView &own, const MatrixView &others, double variance);

/// The same at each of `own` itself, which it leaves out. Rows should be centred.
Eigen::ArrayXf imbalanceWithin(const MatrixView &own, const MatrixView &others, double variance);

/// Whether a row of that imbalance has a counterpart, as the field's guard sees it.
bool hasCounterpart(float imbalance);
double shareWithCounterpart(const Eigen::ArrayXf &imbalances);

/// Measured at rows that a map was not fitted to.
struct Overlap
{
    BySide<Eigen::ArrayXf> imbalances;

    Eigen::ArrayXf ofBothSides() const;
    /// The mean over both sides, which estimates the triangular discrimination: 0 for one distribution, and at most 1.
    double imbalance() const { return ofBothSides().mean(); }
    /// The share of the rows that have a counterpart, on the side where that is larger.
    double shared() const;
};

/// The densities are those of `training`.
Overlap overlapOf(const BySide<MatrixView> &heldOut, const BySide<MatrixView> &training, double variance);

/// The shift from the mean of `rows` to that of `others`, if they lie apart, and are seen to have one shape once it is
/// made. Otherwise empty: two single clumps fit each other whether or not they are of one kind.
RowVector shiftAcrossGap(const MatrixView &rows, const MatrixView &others, const FieldSpace &space, Random &random);

} // namespace alignscope
