#include "core/io/stored/verdict_json.h"

#include "core/data/error.h"

namespace alignscope {

Json findingsOf(const Verdict &verdict)
{
    Json candidates = Json::array();
    for (const CandidateScore &one : verdict.candidates)
        candidates.push_back({{"name", one.name},
                              {"measure", one.measureName()},
                              {"score", std::isfinite(one.score) ? one.score : std::numeric_limits<float>::max()},
                              {"chosen", one.chosen}});
    return {{"grain", verdict.grain == Verdict::Grain::Unknown ? Json() : Json(verdict.grainName())},
            {"modes", verdict.modes},
            {"questions", verdict.questions},
            {"explained", verdict.explained ? Json(*verdict.explained) : Json()},
            {"features", verdict.featuresName()},
            {"candidates", candidates}};
}

Verdict withFindings(Verdict verdict, const Json &object)
{
    const auto has = [&](const char *key) { return object.contains(key) && !object.at(key).is_null(); };
    try {
        if (has("grain"))
            verdict.grain = Verdict::grainNamed(object.at("grain").get<std::string>());
        if (has("modes"))
            verdict.modes = std::max<Index>(1, object.at("modes").get<Index>());
        if (has("questions"))
            verdict.questions = object.at("questions").get<std::vector<std::string>>();
        if (has("explained"))
            verdict.explained = object.at("explained").get<double>();
        verdict.sameFeatures = has("features") && object.at("features") == "same";
        for (const Json &one : has("candidates") ? object.at("candidates") : Json::array())
            verdict.candidates.push_back({one.at("name"),
                                          CandidateScore::measureNamed(one.at("measure").get<std::string>()),
                                          one.at("score"), one.at("chosen")});
    } catch (const Json::exception &) {
        throw Error("its verdict has a value of the wrong type");
    }
    return verdict;
}

} // namespace alignscope
