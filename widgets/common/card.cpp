#include "widgets/common/card.h"

#include "widgets/common/builders.h"
#include "widgets/toy/gl_view.h"

#include <QDockWidget>
#include <QMenu>
#include <QStackedLayout>
#include <QToolButton>

namespace alignscope {

Card::Card(const QString &title, QWidget *content, QWidget *parent)
    : QFrame(parent), m_title(makeLabel({}, "title")), m_export(new QToolButton),
      m_enlarge(makeToolButton("enlarge", "Fill the window")), m_contents(new QStackedLayout)
{
    setProperty("role", "card");
    auto *menu = new QMenu(this);
    for (const QString extension : {"png", "svg", "pdf", "csv"}) {
        menu->addAction(extension == "csv" ? "Data as CSV…" : "Picture as " + extension.toUpper() + "…", this,
                        [this, extension] { Q_EMIT exportRequested(extension); });
    }
    menu->addAction("Picture for a paper…", this, [this] { Q_EMIT exportRequested({}); });
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        for (QAction *action : menu->actions())
            action->setEnabled(figure() != nullptr);
    });
    // The pointer leaves by way of the menu, so the button is never told.
    connect(menu, &QMenu::aboutToHide, this, [this] { m_export->setAttribute(Qt::WA_UnderMouse, false); });
    m_export->setIcon(QIcon(":/icons/export.svg"));
    m_export->setToolTip("Export this view");
    m_export->setAccessibleName("Export this view");
    m_export->setMenu(menu);
    m_export->setPopupMode(QToolButton::InstantPopup);

    m_enlarge->setIconSize({14, 14});
    connect(m_enlarge, &QToolButton::clicked, this, &Card::enlargeClicked);

    m_header = row({m_title, nullptr, m_export, m_enlarge}, 2);
    m_header->setContentsMargins(spacing, 3, 6, 0);
    m_title->setMinimumSize(40, 24);
    auto *layout = column({}, 0);
    layout->setContentsMargins(1, 1, 1, 5);
    layout->addWidget(widgetWith(m_header));
    layout->addLayout(m_contents, 1);
    setLayout(layout);
    addContent(content);
    showContent(content);
    setTitle(title);
}

QWidget *Card::withoutOpenGl(const QString &what)
{
    QLabel *label = makeEmptyNote(openGlProblem() + '\n' + what + " cannot be drawn, but everything else works.");
    label->setObjectName("no OpenGL");
    return label;
}

void Card::setTitle(const QString &title)
{
    m_title->setText(title);
    setAccessibleName(title);
}

QString Card::title() const
{
    return m_title->text();
}

void Card::addToHeader(QWidget *widget)
{
    m_header->insertWidget(m_header->indexOf(m_export), widget);
}

void Card::replaceTitleWith(QWidget *widget)
{
    m_title->hide();
    m_header->insertWidget(0, widget);
}

void Card::addAbove(QWidget *widget)
{
    static_cast<QVBoxLayout *>(layout())->insertWidget(1, widget);
}

void Card::addBelow(QWidget *widget)
{
    layout()->addWidget(widget);
}

QDockWidget *Card::intoDock(const QString &name, const QList<Card *> &below)
{
    auto *dock = new QDockWidget(name);
    dock->setObjectName(name + " panel");
    m_close = makeToolButton("close", "Close this panel");
    m_close->setIconSize({12, 12});
    connect(m_close, &QToolButton::clicked, dock, &QWidget::close);
    m_header->addWidget(m_close);

    QWidget *header = m_header->parentWidget();
    layout()->removeWidget(header);
    layout()->setContentsMargins(1, 0, 1, 5);
    header->setProperty("role", "dock-head");
    setProperty("role", "dock-body");
    dock->setTitleBarWidget(header);
    auto *cards = column({}, cardGap);
    // The first has its header outside itself.
    cards->addWidget(this, below.isEmpty() ? 1 : 5);
    for (Card *card : below)
        cards->addWidget(card, 6);
    dock->setWidget(widgetWith(cards));
    return dock;
}

void Card::setVisible(bool visible)
{
    QFrame::setVisible(visible);
    if (m_close != nullptr)
        m_header->parentWidget()->setVisible(visible);
}

void Card::setEnlarged(bool enlarged)
{
    constexpr double zoom = 1.5;
    const QString sheet = enlarged ? "* { font-size: 19px; } QHeaderView::section, QLabel[role=hint], "
                                     "QLabel[role=group], QLabel[role=problem] { font-size: 18px; }"
                                   : "";
    setStyleSheet(sheet);
    m_enlarge->setIcon(QIcon(enlarged ? ":/icons/shrink.svg" : ":/icons/enlarge.svg"));
    m_enlarge->setToolTip(enlarged ? "Show the other panels again" : "Fill the window");
    m_enlarge->setAccessibleName(m_enlarge->toolTip());
    if (m_close != nullptr) {
        m_close->setVisible(!enlarged);
        m_header->parentWidget()->setStyleSheet(sheet);
    }
    for (QWidget *widget : findChildren<QWidget *>()) {
        if (auto *view = dynamic_cast<Figure *>(widget))
            view->setZoom(enlarged ? zoom : 1);
    }
}

void Card::addContent(QWidget *content)
{
    m_contents->addWidget(content);
}

void Card::showContent(QWidget *content)
{
    m_contents->setCurrentWidget(content);
    m_export->setVisible(dynamic_cast<Figure *>(content) != nullptr);
}

QWidget *Card::content() const
{
    return m_contents->currentWidget();
}

Figure *Card::figure() const
{
    auto *figure = dynamic_cast<Figure *>(content());
    return figure == nullptr || figure->isEmpty() ? nullptr : figure;
}

} // namespace alignscope
