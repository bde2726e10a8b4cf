#pragma once

#include "core/io/streams/json.h"
#include "core/retrieve/partner_ranks.h"

/// Scores on test pairs, as scripts get them from every front end.
namespace alignscope {

Json evaluationJson(const RankedEvaluation &ranked, Retrieval rule);

/// The keys `by` and `groups`: the precision for each value of a column of the queries.
Json breakdownJson(const Evaluation &evaluation, const Column &column);

} // namespace alignscope
