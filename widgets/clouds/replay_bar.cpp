#include "widgets/clouds/replay_bar.h"

#include "widgets/common/builders.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace alignscope {

ReplayBar::ReplayBar(QWidget *parent)
    : QWidget(parent), m_play(makeToolButton("replay", "Replay the run")), m_slider(new QSlider(Qt::Horizontal)),
      m_note(makeLabel({}, "hint"))
{
    m_slider->setAccessibleName("Moment of the run");
    m_slider->setObjectName("moment");
    m_note->setFixedWidth(150);
    m_note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setLayout(row({m_play, m_slider, m_note}, 8));
    layout()->setContentsMargins(8, 2, spacing, 0);

    m_clock.setInterval(150);
    connect(m_slider, &QSlider::valueChanged, this, &ReplayBar::moved);
    connect(m_slider, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(&m_clock, &QTimer::timeout, this, [this] {
        m_slider->setValue(m_slider->value() + 1 + m_slider->maximum() / 80);
        setPlaying(m_slider->value() < m_slider->maximum());
    });
    connect(m_play, &QToolButton::clicked, this, [this] {
        if (m_slider->value() == m_slider->maximum())
            m_slider->setValue(0);
        setPlaying(!m_clock.isActive());
    });
}

void ReplayBar::setPlaying(bool playing)
{
    if (playing == m_clock.isActive())
        return;
    playing ? m_clock.start() : m_clock.stop();
    m_play->setIcon(QIcon(playing ? ":/icons/pause.svg" : ":/icons/replay.svg"));
}

void ReplayBar::setSnapshots(int count)
{
    const QSignalBlocker quiet(m_slider);
    setPlaying(false);
    m_slider->setRange(0, count);
    m_slider->setValue(count);
    setNote("The finished map");
}

void ReplayBar::setNote(const QString &note)
{
    m_note->setText(note);
}

} // namespace alignscope
