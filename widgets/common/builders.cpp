#include "widgets/common/builders.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QSpinBox>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QToolButton>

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

QWidget *widgetWith(QLayout *layout)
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
    area->setWidget(widgetWith(content));
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFixedWidth(304);
    return area;
}

QToolButton *makeToolButton(const QString &icon, const QString &name)
{
    auto *button = new QToolButton;
    button->setIcon(QIcon(":/icons/" + icon + ".svg"));
    button->setToolTip(name);
    button->setAccessibleName(name);
    button->setObjectName(name);
    return button;
}

QComboBox *makeChoice(const QString &name, const QStringList &items)
{
    auto *box = new QComboBox;
    // The box's own delegate pays no heed to the style sheet.
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->addItems(items);
    box->setToolTip(name);
    box->setAccessibleName(name);
    box->setObjectName(name);
    return box;
}

QComboBox *makeKeyedChoice(const QString &name, const QList<std::pair<QString, QString>> &keysAndCaptions)
{
    QComboBox *box = makeChoice(name, {});
    for (const auto &[key, caption] : keysAndCaptions)
        box->addItem(caption, key);
    return box;
}

bool chooseKey(QComboBox &box, const QString &key)
{
    const int index = box.findData(key);
    if (index >= 0)
        box.setCurrentIndex(index);
    return index >= 0;
}

QLineEdit *makeField(const QString &name, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(name);
    field->setObjectName(name);
    return field;
}

QSpinBox *makeNumberBox(const QString &name, int value, int most)
{
    auto *box = new QSpinBox;
    box->setRange(1, most);
    box->setValue(value);
    box->setToolTip(name);
    box->setAccessibleName(name);
    box->setObjectName(name);
    box->setFixedWidth(40);
    box->setAlignment(Qt::AlignCenter);
    return box;
}

QLabel *makeEmptyNote(const QString &text)
{
    QLabel *label = makeLabel(text, "empty", true);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

} // namespace alignscope
