#pragma once

#include "app/gui/jobs/job_queue.h"
#include "core/toy/toy_landscape.h"
#include "core/toy/toy_training.h"
#include "core/toy/witness.h"

namespace alignscope {

/// The toy lab's work, done in jobs: each change of settings cancels what was under way, and its results arrive
/// from the quickest to the slowest.
class ToyLab : public QObject
{
    Q_OBJECT

public:
    explicit ToyLab(JobPool &pool, QObject *parent = nullptr);

    /// `shapeFile` may be empty.
    void setUp(const OptionValues &settings, const Path &shapeFile);
    /// Trains on the toy that these settings give, slowly enough to be watched.
    void train(const OptionValues &settings, const ToyStarts &starts);
    void stopTraining() { m_training.cancel(); }

    bool isBusy() const { return m_computing.isBusy() || m_training.isBusy(); }

Q_SIGNALS:
    void toyReady(const std::shared_ptr<const alignscope::Toy> &toy);
    /// Twice: coarse, and then full.
    void landscapeReady(const alignscope::Landscape &landscape);
    void witnessReady(const std::shared_ptr<const alignscope::Witness> &witness);
    void scaleGridsReady(const std::array<alignscope::LossGrid, 2> &grids);
    void failed(const QString &message);

    void trained(const std::vector<double> &angles, bool isFinal);

private:
    struct Shape
    {
        Path file;
        Matrix points;
    };

    Shape m_shape;
    JobQueue m_computing;
    JobQueue m_training;
};

} // namespace alignscope
