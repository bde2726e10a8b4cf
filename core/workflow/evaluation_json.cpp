#include "core/workflow/evaluation_json.h"

namespace alignscope {
namespace {

Json withPrecision(Json object, const Precision &precision)
{
    object["queries"] = precision.queries;
    object["p_at_1"] = precision.at1;
    object["p_at_5"] = precision.at5;
    object["p_at_10"] = precision.at10;
    return object;
}

} // namespace

Json evaluationJson(const RankedEvaluation &ranked, Retrieval rule)
{
    Json object = withPrecision({}, ranked.precision.overall);
    object["coverage"] = ranked.precision.coverage;
    object["mean_reciprocal_rank"] = ranked.meanReciprocalRank;
    object["foscttm"] = ranked.foscttm;
    object["retrieval"] = retrievalNames()[static_cast<size_t>(rule)];
    for (const FrequencyBin &bin : ranked.precision.bins)
        object["bins"].push_back(withPrecision({{"from", bin.from}, {"to", bin.to}}, bin.precision));
    return object;
}

Json breakdownJson(const Evaluation &evaluation, const Column &column)
{
    const Grouping groups = column.grouped(100);
    const std::vector<Precision> precisions = precisionByGroup(evaluation, groups);
    Json object{{"by", column.name()}, {"groups", Json::array()}};
    for (size_t group = 0; group < precisions.size(); ++group)
        object["groups"].push_back(withPrecision({{"value", groups.names[group]}}, precisions[group]));
    return object;
}

} // namespace alignscope
