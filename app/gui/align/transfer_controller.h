#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"
#include "core/analysis/transfer.h"

namespace alignscope {

class TransferView;

/// Carries the column that a TransferView names from the target to the source, under the current run's map.
class TransferController : public QObject
{
    Q_OBJECT

public:
    TransferController(Session &session, TransferView &view);

    bool isBusy() const { return m_refresher.isBusy(); }
    /// The describing column, or else the best other that the target has. Empty if it has none that tells rows apart.
    std::string usualColumn() const;
    /// Null until it has been computed, which happens only while the view is in sight.
    const std::shared_ptr<const Transfer> &result() const { return m_result; }
    void save(ViewState &state) const;
    void restore(const ViewState &state);

Q_SIGNALS:
    void resultChanged();

private:
    void listColumns(Session::Origin origin);
    void chooseDescribingColumn();
    void discardResult();
    void compute();

    Session &m_session;
    TransferView &m_view;
    std::shared_ptr<const Transfer> m_result;
    ViewRefresher m_refresher;
};

} // namespace alignscope
