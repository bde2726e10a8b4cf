#include "app/gui/align/replay_film.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

namespace alignscope {
namespace {

constexpr Index mostSnapshotsInFilm = 24;
constexpr QSize filmSize(640, 540);

struct FilmStop
{
    MappingPtr mapping;
    QString caption;
    bool warns = false;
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
    const Verdict &verdict = run->result.verdict;
    stops.push_back({MappingPtr(run, &run->result.mapping),
                     QString::fromStdString(
                         concat("Finished after ", durationText(run->result.seconds), ". Verdict: ", verdict.name())),
                     verdict.outcome != Verdict::Outcome::Aligned});
    return stops;
}

} // namespace

Animation replayFilm(const Session &session, ReplayCamera camera)
{
    const RunPtr &run = session.current();
    const auto timeline = run ? session.history().timelineOf(run->number) : nullptr;
    if (!timeline || timeline->snapshots().empty() || camera.scene.isEmpty())
        throw Error("there is no replay to export: snapshots are kept of the latest runs that trained in this window");
    const std::vector<FilmStop> stops = filmStops(run, *timeline);
    const int glides = static_cast<int>(stops.size()) - 1;
    // About three seconds, however many snapshots there are.
    const int framesEach = std::clamp(45 / glides, 3, 15);
    camera.scene.selection.reset();

    const auto draw = [=, from = CloudFramePtr(), to = CloudFramePtr()](int frame) mutable {
        CloudScene &scene = camera.scene;
        if (frame == 0 && camera.colouring) {
            scene.colouring = std::make_shared<const Colouring>(camera.colouring());
            scene.hiddenEntries.clear();
        }
        const FilmStop &goal = stops[(frame + framesEach - 1) / framesEach];
        if (frame == 0 || frame % framesEach == 1)
            from = std::exchange(to, camera.frameOf(*goal.mapping));
        const int step = frame % framesEach;
        scene.after = step == 0 ? to
                                : std::make_shared<const CloudFrame>(
                                      from->toward(*to, static_cast<float>(step) / static_cast<float>(framesEach)));
        scene.caption = goal.caption;
        scene.captionWarns = goal.warns;
        return figureImage(scene, {filmSize, 96});
    };
    return {glides * framesEach + 1, draw};
}

} // namespace alignscope
