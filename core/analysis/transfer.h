#pragma once

#include "core/align/groups.h"
#include "core/data/embedding_set.h"
#include "core/io/streams/table.h"
#include "core/judge/verdict.h"
#include "core/model/settings.h"
#include "core/retrieve/retrieval.h"

/// Carrying a column across the map, as cell types are carried from an annotated assay to another.
namespace alignscope {

struct TransferSettings
{
    std::string column; ///< Of the target.
    Index neighbours = 15;
    Retrieval rule = Retrieval::Nearest;

    /// Only the neighbours. The rule is a search's option.
    void describe(OptionBinder &bind);
};

/// How many source rows of each own value were given each value.
struct Confusion
{
    std::vector<std::string> values; ///< Of both axes. Beyond 50, the rarest share "(other)".
    std::vector<Indices> counts; ///< counts[own][given].
};

struct Transfer
{
    Column values; ///< One for each source row, under the column's name.
    std::vector<double> confidences; ///< See transferColumn().

    /// These compare with the source's own column of that name, over the rows that have a value in it. Without such a
    /// column, or for measurements, they are empty.
    std::optional<double> accuracy = {};
    std::optional<Confusion> confusion = {};
    /// For measurements, Pearson's correlation with the source's own takes their place.
    std::optional<double> correlation = {};
};

/// Gives each source row the commonest value among its nearest target rows that have one; the nearer wins a tie.
/// Measurements (Column::holdsFractions) get the neighbours' median, and those in its fifth of the column count as its
/// votes. `space` has all rows of both sets. Reports progress to the WorkScope. Throws Error if the target lacks the
/// column, or has no value in it.
///
/// The confidence is the winner's share of the votes, times the trust in the map's verdict. It falls to 0 for a row
/// that lies much further from the voters than rows lie from their own neighbours, as a kind that the target lacks
/// does.
Transfer transferColumn(const SpaceView &space, const EmbeddingSet &source, const EmbeddingSet &target,
                        const TransferSettings &settings, const Verdict &verdict);

/// The columns `label`, NAME and `confidence`, and `source_NAME` if the source has its own. There is a row for each
/// one of the source's file, in its order; one that took no part has only its label.
Table transferTable(const Transfer &transfer, const EmbeddingSet &source);

} // namespace alignscope
