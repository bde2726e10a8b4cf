#pragma once

#include "app/gui/session.h"
#include "widgets/card.h"

class QComboBox;
class QSpinBox;

namespace alignscope {

class CloudView;
class LandscapePlot;

/// The main view of a session: both clouds, or the landscape as the current map is turned in a plane.
class PictureCard : public Card
{
    Q_OBJECT

public:
    explicit PictureCard(const Session &session, QWidget *parent = nullptr);

    bool isBusy() const { return m_worker.isBusy(); }

private:
    void showChosenView();
    void refreshLandscape();

    const Session &m_session;
    QWidget *m_empty;
    CloudView *m_clouds = nullptr; ///< Null without OpenGL.
    QWidget *m_cloudsOrExcuse;
    LandscapePlot *m_landscape;
    QComboBox *m_view;
    QSpinBox *m_first;
    QSpinBox *m_second;
    QWidget *m_planeChoice;
    QWidget *m_hint;
    Worker m_worker{Worker::Pace::Live};
};

} // namespace alignscope
