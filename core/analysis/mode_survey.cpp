#include "core/analysis/mode_survey.h"

#include "core/analysis/shared_axes.h"
#include "core/compute/rows.h"
#include "core/data/synthetic.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

constexpr Index surveyedRows = 1200;
constexpr Index surveyedQuestions = 10;

BySide<Indices> surveySample(const Problem &problem, const std::vector<Question> &questions)
{
    BySide<std::set<Index>> asked;
    for (const Question &question : questions) {
        asked.source.insert(question.source);
        asked.target.insert(question.answers.begin(), question.answers.end());
    }
    BySide<Indices> rows;
    for (const Side side : bothSides) {
        const Indices spread = evenlySpaced(problem.set(side).rows(), surveyedRows);
        std::ranges::set_union(spread, asked[side], std::back_inserter(rows[side]));
    }
    return rows;
}

} // namespace

double ModeSurvey::Picture::shareThatDiffers() const
{
    return (disagreement.array() > clearDisagreement).cast<double>().mean();
}

Index ModeSurvey::placeOf(Side side, Index row) const
{
    return std::ranges::lower_bound(rows[side], row) - rows[side].begin();
}

ModeSurvey surveyModes(const FoundModes &modes, const Problem &problem)
{
    ModeSurvey survey;
    survey.questions = questionsAbout(modes, problem, surveyedQuestions);
    survey.rows = surveySample(problem, survey.questions);
    const Problem sample{generatedSet("source", gather(problem.source->vectors(), survey.rows.source)),
                         generatedSet("target", gather(problem.target->vectors(), survey.rows.target)),
                         {}};
    // A shape in the plane or in space is drawn as it is. Its directions alone would be a circle.
    SharedAxes axes(sample, problem.target->dimensions() > 3 ? modes.front().mapping : Mapping());
    for (const FoundMode &mode : modes) {
        const CloudFrame frame = axes.project(mode.mapping);
        const Vector differs = survey.pictures.empty() ? Vector(Vector::Zero(sample.source->rows()))
                                                       : disagreement(modes.front(), mode, problem, survey.rows.source);
        survey.pictures.push_back(
            {{frame.sides.source.leftCols(2), frame.sides.target.leftCols(2)}, differs, mode.agreement, mode.mmd});
        Vector &largest = survey.pictures.front().disagreement;
        largest = largest.cwiseMax(differs);
    }
    return survey;
}

} // namespace alignscope
