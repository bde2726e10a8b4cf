#pragma once

#include "core/data/matrix.h"

#include <string>

/// What the names of a table's columns say. Case does not count.
namespace alignscope {

/// Such as "word" or "label".
bool namesWords(const std::string &name);
/// Those, and such as "name" or "text".
bool namesLabels(const std::string &name);
/// Such as "id" or "barcode".
bool namesKey(const std::string &name);
/// What pandas calls an index that has no name, such as "__index_level_0__".
bool namesBareIndex(const std::string &name);
/// Whole numbers under it are no dimension: it names labels, a key, a count, a class or the like.
bool namesCountOrClass(const std::string &name);
/// Such as "score", "lat" or "percent_mt": beside many other numbers it is no dimension.
bool namesMeasurement(const std::string &name);

/// The families among those `columns`, the largest first. A family has one stem and numbers that count up, in any
/// order, as PC_1 to PC_50 do. A few genes such as IFIT1 to IFIT3, among many others, are none.
std::vector<Indices> familiesOf(const std::vector<std::string> &names, const Indices &columns);

} // namespace alignscope
