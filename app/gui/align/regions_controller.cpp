#include "app/gui/align/regions_controller.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>

#include <numeric>

namespace alignscope {
namespace {

/// Each key holds its region's number in place of a source row. `evaluation` may be null.
Sheet regionSheet(const Partition &partition, const Evaluation *evaluation)
{
    using Format = Sheet::Format;
    const std::vector<std::string> titles = partition.titles();
    const std::vector<Precision> precision = evaluation != nullptr
        ? precisionByGroup(*evaluation, {titles, partition.regionOfRow.source})
        : std::vector<Precision>(titles.size());
    Indices order(titles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index region) {
        return std::tuple(precision[region].queries == 0, precision[region].at1, -precision[region].queries, region);
    });

    Sheet sheet = evaluation != nullptr
        ? Sheet{{{"Region", "P@1", "Tested"}}, {Format::Text, Format::Percent, Format::Whole}}
        : Sheet{{{"Region", "Source", "Target"}}, {Format::Text, Format::Whole, Format::Whole}};
    for (const Index region : order) {
        const auto &[source, target] = partition.regions[region].rows;
        const Precision &own = precision[region];
        if (evaluation == nullptr)
            sheet.table.rows.push_back({titles[region], static_cast<double>(source), static_cast<double>(target)});
        else
            sheet.table.rows.push_back({titles[region],
                                        own.queries > 0 ? own.at1 : std::numeric_limits<double>::quiet_NaN(),
                                        static_cast<double>(own.queries)});
        sheet.keys.push_back({{region, -1}});
    }
    return sheet;
}

} // namespace

RegionsController::RegionsController(Session &session, AtlasController &atlas)
    : m_session(session), m_atlas(atlas), m_table(new SheetView("Regions")),
      m_level(makeChoice("Size of the regions", {"Coarse", "Medium", "Fine"}))
{
    atlas.keepUpFor(*m_table);
    connect(m_level, &QComboBox::currentIndexChanged, this, &RegionsController::list);
    connect(&atlas, &AtlasController::atlasChanged, this, &RegionsController::list);
    connect(&session.history(), &RunHistory::scoresChanged, this, &RegionsController::list);
    connect(m_table, &SheetView::picked, this, &RegionsController::selectChosenRegions);
    list();
}

void RegionsController::list()
{
    if (!m_atlas.atlas() || !m_session.current()) {
        m_table->setNote(m_session.current() ? "Laying the atlas out…" : "Regions come when a run has finished.");
        return;
    }
    const Scores *scores = m_session.history().scoresOf(m_session.current()->number);
    m_table->setSheet(std::make_shared<const Sheet>(
        regionSheet(m_atlas.atlas()->levels.at(m_level->currentIndex()),
                    scores != nullptr && scores->precision ? &*scores->precision : nullptr)));
}

void RegionsController::selectChosenRegions()
{
    const Partition &partition = m_atlas.atlas()->levels.at(m_level->currentIndex());
    std::vector<bool> chosen(partition.regions.size());
    for (const Sheet::Key &key : m_table->chosenKeys())
        chosen.at(key.rows.source) = true;
    Selection selection;
    for (const Side side : bothSides) {
        for (Index row = 0; row < std::ssize(partition.regionOfRow[side]); ++row) {
            if (chosen[partition.regionOfRow[side][row]])
                selection.rows[side].push_back(row);
        }
    }
    m_session.select(std::make_shared<const Selection>(std::move(selection)));
}

} // namespace alignscope
