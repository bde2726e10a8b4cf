#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QScrollArea;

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
    /// Under the text.
    void addFooter(QWidget *widget);
    /// A longer text scrolls, so that no message pushes the page out of the window.
    void setMostLines(int lines) { m_mostLines = lines; }

    void resizeEvent(QResizeEvent *event) override;

private:
    void fitHeight();

    QLabel *m_icon;
    QLabel *m_heading;
    QLabel *m_text;
    QScrollArea *m_textArea;
    QWidget *m_buttons;
    int m_mostLines = 7;
};

} // namespace alignscope
