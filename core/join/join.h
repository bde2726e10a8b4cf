#pragma once

#include "core/align/observer.h"
#include "core/join/parts.h"
#include "core/model/shared_space.h"

/// Bringing many parts into one space. docs/methods.md has the methods.
namespace alignscope {

/// A cluster of a part's rows for which no other part has a counterpart. The field does not bend toward anything there.
struct LoneRegion
{
    Index rows = 0; ///< Estimated from a sample.
    std::vector<std::string> examples = {}; ///< Labels.
    std::string commonestValue = {}; ///< Of the checked column, if there is one.

    bool operator==(const LoneRegion &) const = default;
};

/// How one part has fared. All shares are measured on a sample, and those from `mixingBefore` to `loneRegions` are only
/// of batches.
struct PartReport
{
    std::string name;
    Index rows = 0;
    Verdict::Outcome outcome = Verdict::Outcome::Uncertain;
    std::string reason = {};
    /// Among a row's 30 nearest rows, the share of other parts' over their share of all rows. 1 is even.
    double mixingBefore = 0;
    double mixingAfter = 0;
    double kept = 1; ///< The share of a row's 15 nearest rows of its own part that are still among them.
    double moved = 0; ///< The root mean square move, over the part's own spread.
    double matched = 0; ///< The share of its rows that have a counterpart.
    std::vector<LoneRegion> loneRegions = {};
    Verdict::Grain grain = Verdict::Grain::Unknown;
    /// Of a part that was joined by known pairs: for rows that were left out, seen from the mean of their partners.
    std::optional<double> foscttm = {};

    bool operator==(const PartReport &) const = default;
};

/// A map that was fitted between two parts.
struct PartLink
{
    std::string source;
    std::string target;
    Verdict::Outcome outcome = Verdict::Outcome::Uncertain;
    /// From 0 for chance to 1. With known pairs it is 1 − 2·FOSCTTM, and otherwise the gain over chance, less 1.
    double strength = 0;
    Index pairs = 0; ///< The known ones that it used.
    /// The FOSCTTM of rows that have gone round the best cycle of links that it lies on, among those at their start.
    std::optional<double> cycle = {};

    bool operator==(const PartLink &) const = default;
};

/// How often a row's 15 nearest rows vote for its own value of a column.
struct ColumnCheck
{
    std::string column;
    double before = 0;
    double after = 0;

    bool operator==(const ColumnCheck &) const = default;
};

struct JoinResult
{
    SharedSpace space;
    JoinSettings settings;
    Verdict verdict;
    std::vector<PartReport> parts; ///< One for each part of the space, in its order.
    std::optional<ColumnCheck> check = {};
    std::vector<PartLink> links = {}; ///< In the order in which they were fitted.
    std::vector<std::string> dimensionNames = {}; ///< Of batches' features, if the first file names them.
    bool stopped = false; ///< The run was stopped early, and `space` is what it had by then.
    double seconds = 0;
    std::vector<std::string> warnings = {};
};

/// Gets no snapshots of a Mapping, but of the space.
class JoinObserver : public Observer
{
public:
    virtual void spaceChanged(const SharedSpace &) { }
    /// In a join by links: at its start, and with all of them after each.
    virtual void linked(const std::vector<PartLink> &) { }
};

/// With `onto`, the parts are added to that result, whose own do not move. The result depends only on the arguments.
/// A stop requested through the thread's WorkScope ends it early, with a result. Throws Error.
JoinResult joinParts(const Parts &parts, const JoinSettings &settings, const JoinResult *onto, JoinObserver &observer);

/// Every row of the pool in the shared space. One that is in no part stays as it is among batches, and is otherwise 0.
Matrix alignedRows(const Parts &parts, const SharedSpace &space);

} // namespace alignscope
