#pragma once

#include "core/io/tables/column_description.h"
#include "core/io/tables/column_range.h"

#include <limits>

/// The one rule that says which columns of a table hold its vectors, and which its labels. docs/files.md has it in
/// words.
namespace alignscope {

/// What the user named. Each that is empty is left to the rule.
struct ColumnRequest
{
    std::string vectors = {}; ///< As findColumns() takes it.
    std::string labels = {}; ///< A name that the table lacks is passed over, as it may be one of the metadata.
    /// In place of `vectors`: the last column of lists of that length, or else the last run of so many numbers.
    Index width = 0;
    ColumnFlags flags = {};

    /// A width that takes lists of any length, or else the longest run.
    static constexpr Index widest = std::numeric_limits<Index>::max();
};

struct ColumnChoice
{
    Indices values; ///< Rising. They are neighbours, except in a frame.
    bool isList = false; ///< One column holds the whole vectors.
    std::optional<Index> labels = {};
    std::vector<std::string> candidates = {}; ///< Where else the vectors could be, as a request would name it.
    std::vector<std::string> warnings = {}; ///< Each is to follow the table's name.
};

/// Throws Error if there are no vectors, or if two readings are plausible.
ColumnChoice chooseColumns(TableDescription table, const ColumnRequest &request);

/// For a table whose vectors are elsewhere.
std::optional<Index> chooseLabels(const TableDescription &table);

/// Whether the first of a table's columns of whole numbers is its key: they rise, or differ and lie above all others.
bool leadsWithKeys(const std::vector<double> &first, double largestOther);
/// For the warning where it was not taken for one.
constexpr std::string_view firstColumnDoubt =
    "its first column has whole numbers like the others, and was taken for a dimension";

} // namespace alignscope
