#pragma once

#include "widgets/common/card.h"

class QTabBar;

namespace alignscope {

/// A card with several views, and a tab for each one that has something to show.
class TabbedCard : public Card
{
    Q_OBJECT

public:
    /// Without a title, the tabs take its place. Otherwise they get a line under it.
    explicit TabbedCard(const QString &title = {}, QWidget *parent = nullptr);

    /// Its `controls`, if it has any, stand beside the tabs while it is shown.
    void addView(const QString &name, QWidget *view, QWidget *controls = nullptr);
    /// A view that is not on offer has a tab only while it is the chosen one.
    void offerView(QWidget *view, bool offered);
    void chooseView(QWidget *view);
    const QList<QWidget *> &views() const { return m_views; }
    QWidget *chosenView() const;
    QString nameOf(QWidget *view) const;
    bool hasTab(QWidget *view) const;

    /// In place of every view, for as long as the text is not empty.
    void setNote(const QString &text);

Q_SIGNALS:
    void viewChanged();

protected:
    void addAfterTabs(QWidget *widget);

private:
    void showChosenView();

    bool m_tabsAreTitle;
    QLabel *m_note;
    QTabBar *m_tabs;
    QHBoxLayout *m_tabRow;
    QList<QWidget *> m_views;
    QList<QWidget *> m_controls; ///< These two have an entry for each view.
    QList<bool> m_offered;
};

} // namespace alignscope
