#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace alignscope {

/// A slider over a run's snapshots. Its last place is the finished map.
class ReplayBar : public QWidget
{
    Q_OBJECT

public:
    explicit ReplayBar(QWidget *parent = nullptr);

    /// Goes to the end, without a signal.
    void setSnapshots(int count);
    void setNote(const QString &note);

Q_SIGNALS:
    void moved(int place);

private:
    void setPlaying(bool playing);

    QToolButton *m_play;
    QSlider *m_slider;
    QLabel *m_note;
    QTimer m_clock;
};

} // namespace alignscope
