#include "app/gui/align/replay_film.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

namespace alignscope {
namespace {

constexpr Index mostSnapshotsInFilm = 24;
constexpr int restingFrames = 8;
constexpr int movingFrames = 36;

struct FilmStop
{
    MappingPtr mapping;
    QString caption;
    CloudFramePtr frame = {};
    double reached = 0; ///< The share of the film's motion that is over by then.
};

std::vector<FilmStop> filmStops(const RunPtr &run, const Timeline &timeline)
{
    std::vector<FilmStop> stops;
    for (const Index place : evenlySpaced(std::ssize(timeline.snapshots()), mostSnapshotsInFilm)) {
        const auto &[moment, mapping] = timeline.snapshots()[place];
        stops.push_back({mapping,
                         QString::fromStdString(concat(place == 0 ? "Start" : run->log.stageAt(moment.seconds), ", ",
                                                       durationText(moment.seconds)))});
    }
    stops.push_back(
        {MappingPtr(run, &run->result.mapping), "Verdict: " + QString::fromStdString(run->result.verdict.name())});
    return stops;
}

/// A long flight gets most of the film, and the small changes of a run's end get little.
void shootStops(std::vector<FilmStop> &stops, ReplayCamera &camera)
{
    for (size_t i = 0; i < stops.size(); ++i) {
        stops[i].frame = camera.frameOf(*stops[i].mapping);
        if (i == 0)
            continue;
        const double way = (stops[i].frame->sides.source - stops[i - 1].frame->sides.source).rowwise().norm().mean();
        stops[i].reached = stops[i - 1].reached + (std::isfinite(way) ? way * way : 0) + 1e-12;
    }
    for (FilmStop &stop : stops)
        stop.reached /= stops.back().reached;
}

} // namespace

bool hasReplay(const Session &session)
{
    const auto timeline = session.current() ? session.history().timelineOf(session.current()->number) : nullptr;
    return timeline && !timeline->snapshots().empty();
}

Animation replayFilm(const Session &session, ReplayCamera camera, QSize size)
{
    if (!hasReplay(session) || camera.scene.isEmpty())
        throw Error("there is no replay to export: snapshots are kept of the latest runs that trained in this window");
    camera.scene.selection.reset();

    const RunPtr &run = session.current();
    const auto draw = [run, camera, size,
                       stops = filmStops(run, *session.history().timelineOf(run->number))](int frame) mutable {
        CloudScene &scene = camera.scene;
        if (frame == 0) {
            shootStops(stops, camera);
            if (camera.colouring) {
                scene.colouring = std::make_shared<const Colouring>(camera.colouring());
                scene.hiddenEntries.clear();
            }
        }
        const double now = std::max(frame + 1 - restingFrames, 0) / double{movingFrames};
        const auto goal = now < 1 ? std::ranges::lower_bound(stops, now, {}, &FilmStop::reached) : stops.end() - 1;
        scene.after = goal->frame;
        if (now > 0 && now < 1) {
            const FilmStop &last = *std::prev(goal);
            const auto share = static_cast<float>((now - last.reached) / (goal->reached - last.reached));
            scene.after = std::make_shared<const CloudFrame>(last.frame->toward(*goal->frame, share));
        }
        captionAtlas(scene, &run->result.verdict, goal->caption);
        return figureImage(scene, {size, 96});
    };
    return {restingFrames + movingFrames, draw, 12};
}

} // namespace alignscope
