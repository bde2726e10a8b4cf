#pragma once

#include "app/gui/worker.h"

namespace alignscope {

class Session;
class TranslatePanel;

/// Keeps a TranslatePanel's list true to its word and to the session's newest map.
class Translator : public QObject
{
    Q_OBJECT

public:
    Translator(const Session &session, TranslatePanel &panel, QObject *parent = nullptr);

    bool isBusy() const { return m_worker.isBusy(); }

private:
    struct Cache;

    void refresh(bool atOnce);

    const Session &m_session;
    TranslatePanel &m_panel;
    std::shared_ptr<Cache> m_cache; ///< Used on the worker's thread only.
    Worker m_worker{Worker::Pace::Live};
};

} // namespace alignscope
