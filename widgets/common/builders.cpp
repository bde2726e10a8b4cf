#include "widgets/common/builders.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QSpinBox>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QWidgetAction>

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

QVBoxLayout *makePageLayout(QWidget *bar, QWidget *notice, QWidget *body)
{
    auto *layout = column({bar, notice, body}, cardGap);
    layout->setStretchFactor(body, 1);
    layout->setContentsMargins(cardGap, cardGap, cardGap, cardGap);
    return layout;
}

QWidget *makePageBar(QWidget *setup, std::initializer_list<QWidget *> buttons, QLabel *status, QWidget *last)
{
    (*buttons.begin())->setMinimumWidth(96);
    status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto *layout = row({setup, widgetWith(row(buttons, 6)), status});
    layout->setStretchFactor(status, 1);
    if (last != nullptr)
        layout->addWidget(last);
    return widgetWith(layout);
}

QHBoxLayout *besideAnswer(QWidget *picture, QWidget *answer)
{
    answer->setMinimumWidth(answerWidth);
    auto *layout = row({picture, answer}, cardGap);
    // With any stretch at all, the answer is given its least width, and not the one that it would like.
    layout->setStretch(0, 1000);
    layout->setStretch(1, 1);
    return layout;
}

void finishSavingDialog(QDialog &dialog, QFormLayout *form)
{
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    setRole(buttons->button(QDialogButtonBox::Save), "primary");
    form->addRow(buttons);
    form->setContentsMargins(20, 16, 20, 16);
    dialog.setLayout(form);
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

QCheckBox *makeSwitch(const QString &text, const QString &help, bool on)
{
    auto *box = new QCheckBox(text);
    box->setObjectName(text);
    box->setToolTip(help);
    box->setChecked(on);
    return box;
}

QToolButton *makeMenuButton(const QString &text, QMenu *menu)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setObjectName(text);
    button->setProperty("role", "menu");
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    menu->setParent(button, menu->windowFlags());
    // The pointer leaves by way of the menu, so the button is never told.
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    return button;
}

QToolButton *makePopover(const QString &text, QLayout *controls)
{
    QToolButton *button = makeMenuButton(text, new QMenu);
    controls->setContentsMargins(10, 8, 10, 8);
    auto *holder = new QWidgetAction(button);
    holder->setDefaultWidget(widgetWith(controls));
    button->menu()->addAction(holder);
    return button;
}

QLabel *makeEmptyNote(const QString &text)
{
    QLabel *label = makeLabel(text, "empty", true);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

} // namespace alignscope
