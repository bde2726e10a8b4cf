#include "app/gui/join/spaces_view.h"

#include "app/gui/join/join_sheets.h"
#include "core/io/stored/dataset_files.h"
#include "core/workflow/joining.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/link_plot.h"
#include "widgets/plots/parts_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QLineEdit>

namespace alignscope {
namespace {

constexpr const char *invitationToFollow =
    "Click a point of the atlas, or type a label, to see that row in every part.";

} // namespace

SpacesView::SpacesView(JoinSession &session, JobPool &pool, QObject *parent)
    : QObject(parent), m_session(session), m_atlas(new PartsPlot(PartsPlot::Plane::Atlas)), m_links(new LinkPlot),
      m_search(makeField("Label to follow", "Find a label")), m_table(new SheetView("A row in every part")),
      m_matches(widgetWith(column({m_search, m_table}, 6))), m_jobs(pool, Lane::Interactive)
{
    m_atlas->setObjectName("atlas of the join");
    m_matches->setContentsMargins(spacing, 6, spacing, 0);
    m_flight.setStartValue(0.0);
    m_flight.setEndValue(1.0);
    m_flight.setDuration(900);
    m_flight.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&m_flight, &QVariantAnimation::valueChanged, this, [this](const QVariant &along) {
        if (const auto &atlas = m_session.atlas()) {
            const Matrix &start = m_session.picture()->before();
            m_atlas->setPoints(start + along.toFloat() * (atlas->points() - start));
        }
    });
    for (const auto signal : {&JoinSession::opened, &JoinSession::divided, &JoinSession::restored})
        connect(&session, signal, this, &SpacesView::showParts);
    connect(&session, &JoinSession::linked, m_links, &LinkPlot::setLinks);
    connect(&session, &JoinSession::laidOut, this, &SpacesView::showAtlas);
    connect(m_atlas, &PartsPlot::pointClicked, this, [this](Index point) {
        m_search->clear();
        followBy([point](const JoinAtlas &atlas) {
            return point < 0 ? std::nullopt : std::optional(atlas.followPoint(point));
        });
    });
    connect(m_search, &QLineEdit::textEdited, this, &SpacesView::follow);
    connect(m_links, &LinkPlot::linkClicked, this, &SpacesView::openPair);
    connect(&m_jobs, &JobQueue::failed, this,
            [this](const QString &message) { Q_EMIT failed("That could not be shown", message); });
}

void SpacesView::showParts()
{
    m_flight.stop();
    m_search->clear();
    m_search->setEnabled(false);
    showRow({});
    const auto &picture = m_session.picture();
    if (!picture || !picture->isApart())
        return;
    std::vector<std::string> names(picture->parts().all.size());
    std::ranges::transform(picture->parts().all, names.begin(), &Part::name);
    m_links->setParts(std::move(names));
    if (m_session.result())
        m_links->setLinks(m_session.result()->links);
    m_atlas->frame(picture->before());
    m_atlas->setPoints(picture->before());
    m_atlas->setLabels(picture->labels(), m_session.sets().front()->holdsWords());
}

void SpacesView::showAtlas()
{
    m_search->setEnabled(true);
    m_atlas->frame(m_session.atlas()->points());
    m_flight.start();
}

void SpacesView::follow(const QString &label)
{
    if (m_search->text() != label)
        m_search->setText(label);
    followBy([text = label.trimmed().toStdString()](const JoinAtlas &atlas) { return atlas.followLabel(text); });
}

void SpacesView::followBy(const std::function<std::optional<RowAcrossParts>(const JoinAtlas &)> &find)
{
    if (!m_session.atlas())
        return;
    m_jobs.enqueue([this, find, atlas = m_session.atlas()](const JobQueue::Reply &reply) {
        reply([this, atlas, found = find(*atlas)] {
            if (atlas == m_session.atlas())
                showRow(found);
        });
    });
}

void SpacesView::showRow(const std::optional<RowAcrossParts> &found)
{
    std::vector<PartsPlot::Mark> marks;
    if (!found) {
        m_atlas->setMarks(marks, false);
        m_table->setNote(m_search->text().isEmpty() ? invitationToFollow : "No part has that label.");
        return;
    }
    const Parts &parts = m_session.picture()->parts();
    marks.reserve(found->entries.size());
    for (const RowAcrossParts::Entry &entry : found->entries)
        marks.push_back({entry.point, plainText(found->isPath ? parts.all[entry.part].name : entry.label), entry.part});
    m_atlas->setMarks(std::move(marks), found->isPath);
    m_table->setSheet(std::make_shared<const Sheet>(rowSheet(*found, parts)));
    Q_EMIT rowFollowed();
}

void SpacesView::openPair(const PartLink &link)
{
    const JoinFiles &files = m_session.files();
    if (!m_session.result())
        return;
    if (!m_session.result()->settings.by.empty()) {
        Q_EMIT failed("These two parts cannot be opened alone",
                      "Fit takes a file for each side, and these are in one table.");
        return;
    }
    const std::vector<std::string> names = partNamesOf(files.paths);
    const auto fileOf = [&](const std::string &part) {
        return files.paths.at(std::ranges::find(names, part) - names.begin());
    };
    DatasetFiles two{fileOf(link.source), fileOf(link.target)};
    for (const Side side : bothSides)
        two.setReading(side, files.reading);
    const Path path = toPath((m_maps ? *m_maps : m_maps.emplace()).filePath("joined.safetensors"));
    m_jobs.enqueue([=, this, result = m_session.result()](const JobQueue::Reply &reply) {
        writeMap(path, fitBetween(*result, link.source, link.target));
        reply([=, this] { Q_EMIT pairChosen(two, path); });
    });
}

} // namespace alignscope
