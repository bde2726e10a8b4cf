#pragma once

#include <QFrame>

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

    void say(Kind kind, const QString &heading, const QString &text);
    QString heading() const;
    QString text() const;

private:
    QLabel *m_icon;
    QLabel *m_heading;
    QLabel *m_text;
};

} // namespace alignscope
