#pragma once

#include "core/io/streams/table.h"
#include "core/join/join.h"

/// How a join has fared, for every front end.
namespace alignscope {

/// A row for each part. The last column is a note in words.
Table partsTable(const JoinResult &joined);
/// A row for each link.
Table linksTable(const std::vector<PartLink> &links);
/// One of those, with a header for people to read.
Table withTitles(Table table);

/// As a sentence.
std::string checkText(const ColumnCheck &check);

} // namespace alignscope
