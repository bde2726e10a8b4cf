#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

/// Small parts that the pages are built from. resources/theme.qss styles them by their "role".
class QCheckBox;
class QComboBox;
class QDialog;
class QFormLayout;
class QLineEdit;
class QMenu;
class QSpinBox;
class QToolButton;

namespace alignscope {

/// The gap between panels, and their inner margin.
constexpr int spacing = 12;
/// The gap between the cards of a page, and around them.
constexpr int cardGap = 8;
/// Of the column beside a page's picture, which holds the answer and the tables.
constexpr int answerWidth = 384;

/// Always plain text, so that what a user wrote is never taken for markup.
QLabel *makeLabel(const QString &text, const char *role = "", bool wraps = false);
QPushButton *makeButton(const QString &text, const QString &icon = {}, const char *role = "");
/// Each of these is known by `name`, to screen readers too.
QToolButton *makeToolButton(const QString &icon, const QString &name);
QComboBox *makeChoice(const QString &name, const QStringList &items);
/// A choice whose items each have a key, by which workspaces and flags name them, and a caption.
QComboBox *makeKeyedChoice(const QString &name, const QList<std::pair<QString, QString>> &keysAndCaptions);
QLineEdit *makeField(const QString &name, const QString &placeholder = {});
QSpinBox *makeNumberBox(const QString &name, int value, int most);
QCheckBox *makeSwitch(const QString &text, const QString &help, bool on = false);
/// A quiet button that opens the menu.
QToolButton *makeMenuButton(const QString &text, QMenu *menu);
/// A button that opens the controls under itself, for those that are seldom needed.
QToolButton *makePopover(const QString &text, QLayout *controls);
/// Makes the item with that key current. Returns false, and changes nothing, if there is none.
bool chooseKey(QComboBox &box, const QString &key);
/// The text that stands in for a view while it has nothing to show.
QLabel *makeEmptyNote(const QString &text = {});
/// Changes the "role" property, and restyles the widget.
void setRole(QWidget *widget, const char *role);

/// A column or a row without margins. A null entry is a stretch.
QVBoxLayout *column(std::initializer_list<QWidget *> widgets, int gap = spacing);
QHBoxLayout *row(std::initializer_list<QWidget *> widgets, int gap = spacing);
/// A plain widget that takes over the layout.
QWidget *widgetWith(QLayout *layout);

/// A page: its bar of buttons, its notice, and under them the body, which takes the rest.
QVBoxLayout *makePageLayout(QWidget *bar, QWidget *notice, QWidget *body);
/// That bar: the button of its setup, those of its run, a line of status, and at the right end `last`, which may be
/// null.
QWidget *makePageBar(QWidget *setup, std::initializer_list<QWidget *> buttons, QLabel *status, QWidget *last);
/// A page's picture, and beside it the column of its answer. Either takes the whole width while the other is hidden.
QHBoxLayout *besideAnswer(QWidget *picture, QWidget *answer);
/// Ends a dialog's form with Save and Cancel, and makes it the dialog's layout.
void finishSavingDialog(QDialog &dialog, QFormLayout *form);

/// A side bar that scrolls when the window is too low for it.
QWidget *makeSideBar(QLayout *content);

} // namespace alignscope
