#include "widgets/common/tabbed_card.h"

#include "widgets/common/builders.h"

#include <QTabBar>

namespace alignscope {

TabbedCard::TabbedCard(const QString &title, QWidget *parent)
    : Card(title, makeEmptyNote(), parent), m_tabsAreTitle(title.isEmpty()), m_note(static_cast<QLabel *>(content())),
      m_tabs(new QTabBar), m_tabRow(row({m_tabs}, 2))
{
    m_tabs->setProperty("role", "views");
    m_tabs->setAccessibleName("View");
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);
    if (m_tabsAreTitle) {
        replaceTitleWith(widgetWith(m_tabRow));
    } else {
        m_tabRow->addStretch(1);
        m_tabRow->setContentsMargins(spacing - 8, 0, spacing, 6);
        addAbove(widgetWith(m_tabRow));
    }
    connect(m_tabs, &QTabBar::currentChanged, this, &TabbedCard::showChosenView);
}

void TabbedCard::addView(const QString &name, QWidget *view, QWidget *controls)
{
    m_views.append(view);
    m_controls.append(controls);
    m_offered.append(true);
    addContent(view);
    if (controls != nullptr)
        m_tabsAreTitle ? addToHeader(controls) : m_tabRow->addWidget(controls);
    m_tabs->addTab(name);
    showChosenView();
}

void TabbedCard::addAfterTabs(QWidget *widget)
{
    m_tabRow->insertWidget(1, widget);
}

void TabbedCard::offerView(QWidget *view, bool offered)
{
    if (std::exchange(m_offered[m_views.indexOf(view)], offered) != offered)
        showChosenView();
}

void TabbedCard::chooseView(QWidget *view)
{
    const auto index = static_cast<int>(m_views.indexOf(view));
    m_tabs->setTabVisible(index, true);
    m_tabs->setCurrentIndex(index);
}

QWidget *TabbedCard::chosenView() const
{
    return m_views.at(m_tabs->currentIndex());
}

QString TabbedCard::nameOf(QWidget *view) const
{
    return m_tabs->tabText(static_cast<int>(m_views.indexOf(view)));
}

bool TabbedCard::hasTab(QWidget *view) const
{
    return m_tabs->isTabVisible(static_cast<int>(m_views.indexOf(view)));
}

void TabbedCard::setNote(const QString &text)
{
    m_note->setText(text);
    showChosenView();
}

void TabbedCard::showChosenView()
{
    const int chosen = m_tabs->currentIndex();
    const bool hasNote = !m_note->text().isEmpty();
    int tabs = 0;
    for (int index = 0; index < m_tabs->count(); ++index) {
        // Setting a tab's visibility to what it is makes Qt forget that it must lay the tabs out anew.
        if (const bool shown = m_offered[index] || index == chosen; shown != m_tabs->isTabVisible(index))
            m_tabs->setTabVisible(index, shown);
        tabs += m_tabs->isTabVisible(index) ? 1 : 0;
        if (m_controls[index] != nullptr)
            m_controls[index]->setVisible(index == chosen && !hasNote);
    }
    m_tabs->setVisible(m_tabsAreTitle || tabs > 1);
    m_tabs->updateGeometry();
    m_tabRow->parentWidget()->setVisible(!hasNote);
    if (m_tabsAreTitle)
        setTitle(m_tabs->tabText(chosen));
    showContent(hasNote ? m_note : m_views.at(chosen));
    Q_EMIT viewChanged();
}

} // namespace alignscope
