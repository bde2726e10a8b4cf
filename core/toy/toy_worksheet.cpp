#include "core/toy/toy_worksheet.h"

#include "core/compute/rows.h"
#include "core/data/synthetic.h"
#include "core/data/text.h"
#include "core/report/page.h"

namespace alignscope {
namespace {

/// As many as a phone turns smoothly. The curves are of all points.
constexpr Index mostWorksheetPoints = 2000;
constexpr Index mostWorksheetPairs = 20;

Json cloudJson(const Matrix &points, double radius)
{
    Json list = Json::array();
    for (Index row = 0; row < std::min(points.rows(), mostWorksheetPoints); ++row)
        list.push_back({std::lround(1000 * points(row, 0) / radius), std::lround(1000 * points(row, 1) / radius)});
    return list;
}

Json curveJson(const std::string &title, const Curve &curve)
{
    Chart chart{title, "Angle, clockwise, in degrees"};
    for (Index i = 0; i < curve.size(); ++i)
        chart.named(title).points.push_back({angleAt(curve, i), curve[i]});
    return chartJson(chart);
}

std::string worksheetAnswer(const Toy &toy, const std::vector<Mode> &modes)
{
    std::vector<std::string> angles;
    angles.reserve(modes.size());
    for (const Mode &mode : modes)
        angles.push_back(concat(std::lround(mode.angle), "°"));
    const std::string valleys = modes.empty()
        ? "No valley of MMD² stands out from sampling noise: the cloud looks alike at every angle."
        : concat("MMD² has ", counted(std::ssize(modes), "valley"), ", at ", join(angles, ", "), '.');
    return concat(
        "<p>The true angle is <strong>", wrapDegrees(toy.settings.angle), "°</strong>, at the green line. ", valleys,
        "</p>\n<p>",
        modes.size() == 1 ? "Only one angle makes the clouds alike, so matching them is enough."
                          : "MMD² compares the clouds as wholes. Angles at which they look alike are alike to it.",
        toy.pairs > 0 ? " A known pair tells which point belongs where, so the loss on pairs has a single valley. "
                        "Noise moves it off the truth, but it can say which valley of MMD² to take."
                      : "",
        "</p>\n");
}

} // namespace

std::string worksheetHtml(const Toy &toy, const Landscape &landscape)
{
    const double radius = std::max(toy.radius(), 1e-30);
    Json data{{"steps", 1000},
              {"source", cloudJson(toy.source, radius)},
              {"target", cloudJson(toy.target, radius)},
              {"pairs", std::min(toy.pairs, mostWorksheetPairs)},
              {"truth", wrapDegrees(toy.settings.angle)},
              {"charts", Json::array({curveJson("MMD²", landscape.turned.mmd)})}};
    if (toy.pairs > 0)
        data["charts"].push_back(curveJson("Loss on the known pairs", landscape.turned.paired));
    const std::string body = concat(
        R"(<header>
<p class="kicker">Toy lab</p>
<h1>By what angle was the cloud turned?</h1>
<p>The orange cloud is the blue one, turned by a secret angle and blurred. Turn the blue cloud until they match. The
squared maximum mean discrepancy (MMD²) measures how unlike they are: lower is better.)",
        toy.pairs > 0 ? " A line joins two points that are known to belong together." : "", R"(</p>
</header>
<section class="lab">
<div>
<canvas id="clouds" role="img" aria-label="The two clouds"></canvas>
<label class="slider">Angle <input id="angle" type="range" min="0" max="359" value="0"> <output id="degrees"></output></label>
</div>
<div id="curves"><noscript>The pictures need JavaScript.</noscript></div>
</section>
<section>
<details id="answer">
<summary>Show the answer</summary>
)",
        worksheetAnswer(toy, landscape.modes(false, 0)),
        "</details>\n</section>\n<footer>Made by Alignscope.</footer>\n");
    return htmlPage("By what angle was the cloud turned?", body, data, PageScript::Toy);
}

} // namespace alignscope
