#include "widgets/common/notice.h"

#include "widgets/common/builders.h"

#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

#include <array>

namespace alignscope {

Notice::Notice(bool dismissable, QWidget *parent)
    : QFrame(parent), m_icon(new QLabel), m_heading(makeLabel({}, "title", true)), m_text(makeLabel({}, "", true)),
      m_textArea(new QScrollArea), m_buttons(widgetWith(row({nullptr}, 6)))
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setAlignment(Qt::AlignTop);
    m_textArea->setProperty("role", "clear");
    m_textArea->setWidgetResizable(true);
    m_textArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_textArea->setFocusPolicy(Qt::NoFocus);
    m_textArea->setWidget(m_text);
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
    auto *layout = column({m_textArea, m_buttons}, 4);
    layout->insertLayout(0, top);
    layout->setContentsMargins(spacing, 8, spacing, 8);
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

void Notice::addFooter(QWidget *widget)
{
    layout()->addWidget(widget);
}

/// Docks and menu bars do not ask for a height that goes with the width.
void Notice::fitHeight()
{
    const int needed = m_text->heightForWidth(width() - 2 * (spacing + frameWidth()));
    const int most = m_mostLines * m_text->fontMetrics().lineSpacing() + 2;
    m_textArea->setFixedHeight(std::clamp(needed, 0, most));
    m_textArea->setVerticalScrollBarPolicy(needed > most ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    layout()->invalidate();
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
