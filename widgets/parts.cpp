#include "widgets/parts.h"

#include "widgets/plots/theme.h"

#include <QApplication>
#include <QFile>
#include <QScrollArea>
#include <QStyle>

namespace alignscope {
namespace {

template <typename Layout>
Layout *filled(std::initializer_list<QWidget *> widgets, int gap)
{
    auto *layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    for (QWidget *widget : widgets) {
        if (widget != nullptr)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

} // namespace

QLabel *makeLabel(const QString &text, const char *role, bool wraps)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(wraps);
    label->setProperty("role", role);
    // A long word in a message must not widen the window.
    if (wraps)
        label->setMinimumWidth(1);
    return label;
}

QPushButton *makeButton(const QString &text, const QString &icon, const char *role)
{
    auto *button = new QPushButton(text);
    if (!icon.isEmpty())
        button->setIcon(QIcon(":/icons/" + icon + ".svg"));
    button->setProperty("role", role);
    button->setObjectName(text);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void setRole(QWidget *widget, const char *role)
{
    widget->setProperty("role", role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

QVBoxLayout *column(std::initializer_list<QWidget *> widgets, int gap)
{
    return filled<QVBoxLayout>(widgets, gap);
}

QHBoxLayout *row(std::initializer_list<QWidget *> widgets, int gap)
{
    return filled<QHBoxLayout>(widgets, gap);
}

QWidget *holding(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget *makeSideBar(QLayout *content)
{
    content->setContentsMargins(16, spacing, 16, spacing);
    auto *area = new QScrollArea;
    area->setProperty("role", "side");
    area->setWidget(holding(content));
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFixedWidth(304);
    return area;
}

void applyTheme()
{
    QApplication::setStyle("Fusion");
    QApplication::setFont(theme::font());
    QApplication::setWindowIcon(QIcon(":/icons/alignscope.svg"));
    QPalette palette(theme::shade, theme::paper);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme::ink);
        palette.setColor(QPalette::Disabled, role, theme::grey);
    }
    palette.setColor(QPalette::Highlight, theme::blue);
    palette.setColor(QPalette::HighlightedText, theme::paper);
    palette.setColor(QPalette::PlaceholderText, theme::mutedInk.lighter(120));
    QApplication::setPalette(palette);
    QFile sheet(":/theme.qss");
    if (sheet.open(QIODevice::ReadOnly))
        qApp->setStyleSheet(sheet.readAll());
}

} // namespace alignscope
