#include "app/gui/translator.h"

#include "app/gui/session.h"
#include "core/retrieve/spaces.h"
#include "core/retrieve/translations.h"
#include "widgets/plots/theme.h"
#include "widgets/translate_panel.h"

namespace alignscope {

/// Both sides in the shared space, kept while one word after another is typed.
struct Translator::Cache
{
    MappingPtr mapping;
    bool reversed = false;
    SearchSpace space;
};

Translator::Translator(const Session &session, TranslatePanel &panel, QObject *parent)
    : QObject(parent), m_session(session), m_panel(panel), m_cache(std::make_shared<Cache>())
{
    connect(&panel, &TranslatePanel::queryChanged, this, [this] { refresh(true); });
    connect(&session, &Session::stateChanged, this, [this] { refresh(true); });
    connect(&session, &Session::mappingChanged, this, [this] { refresh(false); });
    connect(&m_worker, &Worker::failed, &panel, &TranslatePanel::showMessage);
    refresh(true);
}

void Translator::refresh(bool atOnce)
{
    const QString word = m_panel.word();
    const bool untrained = !m_session.data() || m_session.state() == RunState::Ready;
    if (untrained || word.isEmpty()) {
        m_worker.cancel();
        m_panel.showMessage(untrained ? "Translations appear here once training starts."
                                      : "Type a word to see its translations.");
        return;
    }
    // Until there is a verdict, the map is uncertain.
    const double trust = trustAfter(m_session.result() ? m_session.result()->verdict.name() : Verdict().name());
    m_worker.offer([this, word, trust, data = m_session.data(), mapping = m_session.mapping(),
                    reversed = m_panel.isReversed(), cache = m_cache](const Worker::Reply &reply) {
        const EmbeddingSet &from = reversed ? *data->problem.target : *data->problem.source;
        const EmbeddingSet &to = reversed ? *data->problem.source : *data->problem.target;
        const std::optional<Index> row = from.find(word.toStdString());
        if (!row) {
            reply([=, this] {
                m_panel.showMessage(QString("“%1” is not in the %2 file.").arg(word, reversed ? "target" : "source"));
            });
            return;
        }
        if (cache->mapping != mapping || cache->reversed != reversed)
            *cache = {mapping, reversed, searchSpace(reversed ? mapping->reversed() : *mapping, from, to)};
        QList<TranslatePanel::Candidate> candidates;
        const auto lists = translate(cache->space, {*row}, 10, Retrieval::Csls, trust);
        for (const Translation &found : lists.front())
            candidates.append({theme::plain(to.labels()[found.target]), found.cosine, found.confidence});
        reply([this, candidates] { m_panel.showCandidates(candidates); });
    });
    if (atOnce)
        m_worker.hurry();
}

} // namespace alignscope
