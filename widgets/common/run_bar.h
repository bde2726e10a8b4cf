#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace alignscope {

enum class RunState { NoData, Loading, Ready, Running, Paused, Stopping, Finished };

/// Start, pause, step, stop and reset, with what the run is doing. But for Start, a button is there only while it
/// applies.
class RunBar : public QWidget
{
    Q_OBJECT

public:
    explicit RunBar(QWidget *parent = nullptr);

    void setState(RunState state);
    /// Without a fraction the bar is hidden.
    void setStatus(const QString &text, std::optional<double> fraction = {});

Q_SIGNALS:
    void startClicked();
    void pauseClicked();
    void stepClicked();
    void stopClicked();
    void resetClicked();

private:
    QPushButton *m_start;
    QPushButton *m_pause;
    QPushButton *m_step;
    QPushButton *m_stop;
    QPushButton *m_reset;
    QProgressBar *m_progress;
    QLabel *m_status;
};

} // namespace alignscope
