#pragma once

#include "app/gui/align/colour_controller.h"
#include "widgets/clouds/cloud_view.h"

class QCheckBox;

namespace alignscope {

/// The first of the pairs that a run knew, as many as a picture can link, and how many there are in all.
std::pair<RowPairs, Index> pairsToLink(const RunSpec &spec, const Problem &problem);

/// What the clouds and the atlas share: a CloudView that follows a session's data, selection and colours. Whoever holds
/// it supplies the points.
class CloudBinding : public QObject
{
    Q_OBJECT

public:
    explicit CloudBinding(Session &session);

    /// Whoever lays these three out owns them.
    CloudView *view() const { return m_view; }
    QCheckBox *labelsSwitch() const { return m_labels; }
    QCheckBox *lassoSwitch() const { return m_lasso; }

    ColourController &colours() { return m_colours; }
    const ColourController &colours() const { return m_colours; }
    bool isBusy() const { return m_colours.isBusy() || m_view->isBusy(); }
    /// Empties the view for the session's new data.
    void showData(Session::Origin origin);

Q_SIGNALS:
    void failed(const QString &message);

private:
    void followSelection();
    void scoreSelection();
    void drawInJob(QSize size, double scale);

    Session &m_session;
    CloudView *m_view;
    QCheckBox *m_labels;
    QCheckBox *m_lasso;
    ColourController m_colours;
    JobQueue m_drawing;
};

} // namespace alignscope
