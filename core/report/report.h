#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/compare/sample.h"
#include "core/judge/verdict.h"

/// One HTML file for someone who has installed nothing. All text in it is plain, and may be the user's bytes.
namespace alignscope {

/// The rows of one part that the atlas shows.
struct PointSet
{
    std::string name;
    Index rows = 0; ///< Of the whole part.
    std::vector<std::string> labels = {}; ///< One for each point.
    std::vector<RawColumn> columns = {}; ///< To colour by. Those of one name share their colours across the parts.
    /// The points' vectors, of any width. The report lays them out. `after` is empty if nothing was aligned.
    Matrix before = {};
    Matrix after = {};
    Vector witness = {}; ///< Empty, or from −1, where only the second part has rows, to 1, where only the first has.
};

/// The points that each of that many parts may have, if the report is to stay small and quick.
Index pointsPerPart(size_t parts);

/// Those places of the sample, with its own vectors for `before`. shownPlaces() chooses them.
PointSet pointSetOf(const Sample &sample, const Indices &places);

struct HtmlReport
{
    enum class Tone { Plain, Good, Warning, Bad };

    /// Named points, which a button zooms to.
    struct Mark
    {
        std::string name;
        std::vector<Indices> points; ///< Of each part.
    };
    struct TitledTable
    {
        std::string title;
        Table table;
    };

    std::string title;
    Tone tone = Tone::Plain;
    std::string headline = {};
    std::vector<std::string> sentences = {};

    std::vector<PointSet> parts = {};
    /// Whether the parts' `before` are in one space. If not, each is laid out alone, beside the others.
    bool sameFeatures = true;
    std::vector<Mark> marks = {};
    std::vector<Chart> charts = {}; ///< Drawn on linear axes.
    std::vector<TitledTable> tables = {};
    std::string command = {};
    /// If not, the points' labels are left out. Whoever fills in the rest must keep labels out of it.
    bool withLabels = true;
};

HtmlReport::Tone toneOf(Verdict::Outcome outcome);

/// Lays the points out, which takes seconds, and gives the whole file. Reports progress to the WorkScope.
std::string reportHtml(const HtmlReport &report);

} // namespace alignscope
