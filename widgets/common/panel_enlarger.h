#pragma once

#include <QByteArray>
#include <QList>
#include <QObject>

class QWidget;

namespace alignscope {

class Card;
class DockArea;

/// Lets any one Card of a page fill it, by hiding the other panels. Bars of buttons and notices stay.
class PanelEnlarger : public QObject
{
    Q_OBJECT

public:
    /// The page owns it, and must have all its cards by now.
    explicit PanelEnlarger(QWidget &page);

    /// Goes back if a card fills the page. Otherwise enlarges the one with the focus, or else the largest.
    void toggle();

private:
    void enlarge(Card &card);
    void restore();

    QWidget &m_page;
    DockArea *m_docks; ///< Null if the page has none.
    Card *m_card = nullptr;
    QList<QWidget *> m_hidden;
    QByteArray m_dockLayout;
};

} // namespace alignscope
