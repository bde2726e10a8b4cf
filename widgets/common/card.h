#pragma once

#include "widgets/plots/figure.h"

#include <QFrame>

class QDockWidget;
class QHBoxLayout;
class QLabel;
class QStackedLayout;
class QToolButton;

namespace alignscope {

/// A titled panel around one view. If the view is a Figure, the card offers to export it.
class Card : public QFrame
{
    Q_OBJECT

public:
    Card(const QString &title, QWidget *content, QWidget *parent = nullptr);

    /// A card that says why it cannot show an OpenGL view.
    static QWidget *withoutOpenGl(const QString &what);

    void setTitle(const QString &title);
    QString title() const;
    /// Between the title and the export button.
    void addToHeader(QWidget *widget);

    /// In place of the title, which then only names exports.
    void replaceTitleWith(QWidget *widget);
    void addAbove(QWidget *widget);
    void addBelow(QWidget *widget);
    /// Puts the card into a dock, whose title bar its header becomes. `name` is for tabs and menus. Other
    /// cards may share the dock, `below` this one.
    QDockWidget *intoDock(const QString &name, const QList<Card *> &below = {});

    /// A card can hold several views, and shows one.
    void addContent(QWidget *content);
    void showContent(QWidget *content);
    QWidget *content() const;
    /// Null if the view shown is no figure, or has nothing to show yet.
    Figure *figure() const;

    /// Gives it larger type, for as long as a PanelEnlarger lets it fill the window.
    void setEnlarged(bool enlarged);
    /// In a dock, its header goes with it.
    void setVisible(bool visible) override;

Q_SIGNALS:
    void enlargeClicked();
    /// `extension` is "png", "svg", "pdf" or "csv", or empty if the user wants to choose the size too.
    void exportRequested(const QString &extension);

private:
    QLabel *m_title;
    QHBoxLayout *m_header;
    QToolButton *m_export;
    QToolButton *m_enlarge;
    QToolButton *m_close = nullptr; ///< Only in a dock.
    QStackedLayout *m_contents;
};

} // namespace alignscope
