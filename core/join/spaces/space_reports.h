#pragma once

#include "core/join/spaces/link_graph.h"

namespace alignscope {

/// Fills in the result's parts and its verdict. Its space must be whole. `core` are the members that it was built on,
/// and `shares` those of JoinedByPairs.
void reportOnSpaces(const Members &members, const LinkGraph &graph, const std::vector<size_t> &core,
                    const std::map<size_t, Eigen::ArrayXf> &shares, const JoinResult *onto, JoinResult &result);

/// Within each part before, and among all of them after.
std::optional<ColumnCheck> checkAcrossSpaces(const Parts &parts, const SharedSpace &space, const std::string &column);

} // namespace alignscope
