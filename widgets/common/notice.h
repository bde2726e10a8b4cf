#pragma once

#include <QFrame>

#include <functional>

class QLabel;

namespace alignscope {

/// A message in the page itself. Its kind shows in a symbol as well as in its colour.
class Notice : public QFrame
{
    Q_OBJECT

public:
    enum class Kind { Plain, Good, Warning, Bad };

    /// One that can be dismissed is hidden until it has something to say.
    explicit Notice(bool dismissable, QWidget *parent = nullptr);

    void showMessage(Kind kind, const QString &heading, const QString &text);
    /// Adds a button to the latest message. It hides the notice, and then acts.
    void addButton(const QString &text, const std::function<void()> &act);
    QString heading() const;
    QString text() const;

protected:
    /// At the heading's right.
    void addToHeading(QWidget *widget);
    /// From now on it has room for that many lines whatever it says, and a longer text scrolls.
    void reserveLines(int lines);

    void resizeEvent(QResizeEvent *event) override;

private:
    void fitHeight();

    QLabel *m_icon;
    QLabel *m_heading;
    QLabel *m_text;
    QWidget *m_buttons;
};

} // namespace alignscope
