#pragma once

#include "core/io/tables/table_origin.h"

#include <optional>
#include <string_view>

/// A whole vector in one cell, as Python, NumPy, PyTorch, R, PostgreSQL or JSON print it: "[0.5, -1]", "{0.5,-1}",
/// "array([ 0.5 -1. ], dtype=float32)" and so on. Also pgvector's sparse "{1:0.5,3:-1}/8".
namespace alignscope {

/// Whether it has brackets around its items. A cell without them may still be numbers between commas or blanks.
bool isBracketedList(std::string_view cell);

std::vector<std::string_view> listItems(std::string_view cell);
/// Their number or, of a sparse vector, its width.
std::ptrdiff_t listLength(std::string_view cell);

/// Whether there are two items or more, and each is a number, a missing value, or the "..." of a shortened print.
bool holdsVector(std::string_view cell);

/// Leaves `values` empty for a missing vector. Returns what is wrong with the cell, if anything is.
std::optional<std::string> readList(std::string_view cell, std::vector<float> &values);

/// `cell` is the part of `record` that holds the list, with or without quotes. A sparse one becomes dense.
TextFrame frameOfList(std::string_view record, std::string_view cell, std::string_view ending, char separator = '\0');

/// A number, also with a decimal comma. NaN for an empty cell, and for what R and spreadsheets write in its place.
std::optional<float> cellValue(std::string_view cell);

} // namespace alignscope
