#include "widgets/card.h"

#include "widgets/gl_view.h"
#include "widgets/parts.h"
#include "widgets/plots/plot.h"

#include <QMenu>
#include <QStackedLayout>
#include <QToolButton>

namespace alignscope {

Card::Card(const QString &title, QWidget *content, QWidget *parent)
    : QFrame(parent), m_title(makeLabel({}, "title")), m_export(new QToolButton), m_contents(new QStackedLayout)
{
    setProperty("role", "card");
    auto *menu = new QMenu(this);
    for (const QString extension : {"png", "svg", "pdf", "csv"}) {
        menu->addAction(extension == "csv" ? "Data as CSV…" : "Picture as " + extension.toUpper() + "…", this,
                        [this, extension] { Q_EMIT exportRequested(extension); });
    }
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

    m_header = row({m_title, nullptr, m_export}, 8);
    m_header->setContentsMargins(spacing, 5, 6, 1);
    m_title->setMinimumSize(40, 26);
    auto *layout = column({}, 0);
    layout->setContentsMargins(1, 1, 1, 5);
    layout->addLayout(m_header);
    layout->addLayout(m_contents, 1);
    setLayout(layout);
    addContent(content);
    showContent(content);
    setTitle(title);
}

QWidget *Card::withoutOpenGl(const QString &what)
{
    QLabel *label =
        makeLabel(openGlProblem() + '\n' + what + " cannot be drawn, but everything else works.", "empty", true);
    label->setAlignment(Qt::AlignCenter);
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
    m_header->insertWidget(m_header->count() - 1, widget);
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
    const auto *plot = qobject_cast<Plot *>(content());
    return plot != nullptr && !plot->placeholder().isEmpty() ? nullptr : dynamic_cast<Figure *>(content());
}

} // namespace alignscope
