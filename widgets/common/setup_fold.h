#pragma once

#include <QWidget>

class QPushButton;

namespace alignscope {

/// A page's form, at its left edge, which folds away to leave the picture room. It begins unfolded.
class SetupFold : public QWidget
{
    Q_OBJECT

public:
    /// It scrolls if the window is too low for it. The gap to what stands on its right is its own.
    explicit SetupFold(QLayout *form, QWidget *parent = nullptr);

    /// Folds and unfolds it. Whoever lays it out owns it.
    QPushButton *button() const { return m_button; }
    bool isOpen() const;
    void setOpen(bool open);
    /// Whether it is open in a window that is too narrow for it, the picture and the column of the answer. That column
    /// should then make way.
    bool crowds() const { return m_crowds; }

Q_SIGNALS:
    void aboutToOpen();
    void crowdingChanged(bool crowds);

protected:
    void showEvent(QShowEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void followButton(bool open);
    void checkRoom();

    QWidget *m_inside = nullptr;
    bool m_crowds = true;
    QPushButton *m_button;
};

} // namespace alignscope
