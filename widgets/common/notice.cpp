#include "widgets/common/notice.h"

#include "widgets/common/builders.h"

#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

#include <array>

namespace alignscope {

Notice::Notice(bool dismissable, QWidget *parent)
    : QFrame(parent), m_icon(new QLabel), m_heading(makeLabel({}, "title", true)), m_text(makeLabel({}, "", true)),
      m_buttons(widgetWith(row({nullptr}, 6)))
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *top = row({m_icon}, 8);
    top->addWidget(m_heading, 1);
    if (dismissable) {
        auto *close = new QToolButton;
        close->setIcon(QIcon(":/icons/close.svg"));
        close->setAccessibleName("Dismiss");
        connect(close, &QToolButton::clicked, this, &QWidget::hide);
        top->addWidget(close);
        hide();
    }
    auto *layout = column({m_text, m_buttons}, 4);
    layout->insertLayout(0, top);
    layout->setContentsMargins(spacing, 10, spacing, 10);
    setLayout(layout);
}

void Notice::showMessage(Kind kind, const QString &heading, const QString &text)
{
    static constexpr std::array roles{"plain", "good", "warning", "bad"};
    const char *role = roles[static_cast<size_t>(kind)];
    setRole(this, role);
    m_icon->setPixmap(QIcon(QString(":/icons/%1.svg").arg(role)).pixmap(18));
    m_heading->setText(heading);
    m_text->setText(text);
    for (QPushButton *button : m_buttons->findChildren<QPushButton *>()) {
        button->hide();
        button->setObjectName({});
        button->deleteLater();
    }
    m_buttons->hide();
    setVisible(true);
    fitHeight();
}

void Notice::addButton(const QString &text, const std::function<void()> &act)
{
    QPushButton *button = makeButton(text);
    auto *layout = static_cast<QHBoxLayout *>(m_buttons->layout());
    layout->insertWidget(layout->count() - 1, button);
    connect(button, &QPushButton::clicked, this, [this, act] {
        hide();
        act();
    });
    button->show();
    m_buttons->show();
    fitHeight();
}

void Notice::addToHeading(QWidget *widget)
{
    layout()->itemAt(0)->layout()->addWidget(widget);
}

void Notice::reserveLines(int lines)
{
    auto *area = new QScrollArea;
    area->setProperty("role", "clear");
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFixedHeight(lines * m_text->fontMetrics().height() + 1);
    delete layout()->replaceWidget(m_text, area);
    area->setWidget(m_text);
    m_text->setAlignment(Qt::AlignTop);
    m_heading->setWordWrap(false);
    m_heading->setFixedHeight(24);
    layout()->setContentsMargins(spacing, 6, 6, 7);
    layout()->setSpacing(1);
    layout()->itemAt(0)->layout()->setSpacing(5);
}

/// Docks and menu bars do not ask for a height that goes with the width.
void Notice::fitHeight()
{
    setFixedHeight(layout()->hasHeightForWidth() ? layout()->totalHeightForWidth(width())
                                                 : layout()->totalSizeHint().height());
}

void Notice::resizeEvent(QResizeEvent *)
{
    fitHeight();
}

QString Notice::heading() const
{
    return m_heading->text();
}

QString Notice::text() const
{
    return m_text->text();
}

} // namespace alignscope
