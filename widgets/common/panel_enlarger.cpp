#include "widgets/common/panel_enlarger.h"

#include "widgets/common/card.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/setup_fold.h"

#include <QApplication>
#include <QDockWidget>

namespace alignscope {
namespace {

bool isPanel(const QWidget &widget)
{
    return qobject_cast<const QDockWidget *>(&widget) != nullptr || qobject_cast<const Card *>(&widget) != nullptr
        || qobject_cast<const SetupFold *>(&widget) != nullptr || widget.findChild<Card *>() != nullptr
        || widget.property("role") == "side";
}

} // namespace

PanelEnlarger::PanelEnlarger(QWidget &page) : QObject(&page), m_page(page), m_docks(page.findChild<DockArea *>())
{
    for (Card *card : page.findChildren<Card *>())
        connect(card, &Card::enlargeClicked, this, [this, card] { m_card == nullptr ? enlarge(*card) : restore(); });
    if (m_docks != nullptr)
        connect(m_docks, &DockArea::wholeLayoutNeeded, this, &PanelEnlarger::restore);
    if (const auto *fold = page.findChild<SetupFold *>())
        connect(fold, &SetupFold::aboutToOpen, this, &PanelEnlarger::restore);
}

void PanelEnlarger::toggle()
{
    if (m_card != nullptr) {
        restore();
        return;
    }
    const auto claim = [](const Card *card) {
        const bool inSight = !card->visibleRegion().isEmpty();
        return std::tuple{inSight, card->isAncestorOf(QApplication::focusWidget()), card->width() * card->height()};
    };
    if (const QList<Card *> cards = m_page.findChildren<Card *>(); !cards.isEmpty())
        enlarge(**std::ranges::max_element(cards, {}, claim));
}

void PanelEnlarger::enlarge(Card &card)
{
    m_card = &card;
    if (m_docks != nullptr) {
        m_dockLayout = m_docks->saveState();
        m_docks->setFrozen(true);
    }
    for (QWidget *inner = &card; inner != &m_page; inner = inner->parentWidget()) {
        if (auto *dock = qobject_cast<QDockWidget *>(inner))
            dock->setFloating(false);
        for (QWidget *beside : inner->parentWidget()->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
            if (beside != inner && !beside->isHidden() && isPanel(*beside))
                m_hidden.append(beside);
        }
    }
    for (QWidget *panel : std::as_const(m_hidden))
        panel->hide();
    card.setEnlarged(true);
}

void PanelEnlarger::restore()
{
    if (m_card == nullptr)
        return;
    std::exchange(m_card, nullptr)->setEnlarged(false);
    for (QWidget *panel : std::exchange(m_hidden, {}))
        panel->show();
    if (m_docks != nullptr) {
        m_docks->restoreState(m_dockLayout);
        m_docks->setFrozen(false);
    }
}

} // namespace alignscope
