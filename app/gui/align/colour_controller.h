#pragma once

#include "app/gui/session/session.h"
#include "core/analysis/transfer.h"
#include "widgets/scene/colouring.h"

class QComboBox;

namespace alignscope {

class CloudView;

/// Offers the colourings that a session's data allow, and gives a CloudView the one that is chosen.
///
/// A colouring's key is "side", "region", "frequency", "correctness", "confidence", "hubness", "transfer", or "column:"
/// and a name.
class ColourController : public QObject
{
    Q_OBJECT

public:
    ColourController(Session &session, CloudView &view);

    /// Whoever lays it out owns it.
    QComboBox *choice() const { return m_choice; }
    bool isBusy() const { return m_jobs.isBusy(); }

    /// Call it once the view has the session's new data.
    void showData();
    /// The latest transfer under the current map, or null.
    void setTransfer(std::shared_ptr<const Transfer> transfer);

    /// Adds the key "automatic", and chooses it. It stands for whichever key was last given to setAutomaticKey().
    void offerAutomatic();
    void setAutomaticKey(const QString &key);

    const QString &key() const { return m_wantedKey; }
    /// One that the data do not allow is chosen as soon as they do. Until then the points are coloured by side.
    void choose(const QString &key);
    /// By a column's name, or else by a built-in key. Throws Error, listing both, if there is no such colouring.
    void chooseByName(const QString &name);

Q_SIGNALS:
    void failed(const QString &message);

private:
    void listChoices();
    void recolour();
    void show(Colouring colouring);
    /// Empty if the colouring needs no job.
    std::function<Colouring()> slowColouring(const QString &key) const;

    Session &m_session;
    CloudView &m_view;
    QComboBox *m_choice;
    QString m_wantedKey = "side";
    QString m_automaticKey; ///< Empty unless it is offered.
    std::shared_ptr<const Transfer> m_transfer;
    JobQueue m_jobs;
};

} // namespace alignscope
