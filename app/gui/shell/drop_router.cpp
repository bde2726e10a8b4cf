#include "app/gui/shell/drop_router.h"

#include "app/gui/align/align_page.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/main_window.h"
#include "app/gui/toy/toy_page.h"
#include "widgets/common/notice.h"
#include "widgets/common/user_text.h"
#include "widgets/toy/toy_controls.h"

namespace alignscope {

DropRouter::DropRouter(MainWindow &window, StartPage &start, JobPool &pool)
    : m_window(window), m_start(start), m_jobs(pool, Lane::Interactive)
{
    connect(&start, &StartPage::verbChosen, this, &DropRouter::openFor);
    connect(&window, &MainWindow::pageChanged, this, [this] {
        m_waiting = {};
        m_start.forgetSuggestion();
    });
    connect(&m_jobs, &JobQueue::failed, this, [this](const QString &message) {
        m_window.notice().showMessage(Notice::Kind::Bad, "Nothing was opened", message);
    });
}

void DropRouter::take(const std::vector<Path> &paths)
{
    using Page = MainWindow::Page;
    if (paths.empty() || openWorkspaces(paths))
        return;
    if (m_window.page() == Page::Experiments && paths.size() == 1)
        m_window.experimentsPage().openSweep(paths.front());
    else if (m_window.page() == Page::Toy && paths.size() == 1)
        m_window.toyPage().controls().setShapeFile(paths.front());
    else if (m_window.page() == Page::Join)
        m_window.joinPage().open({paths});
    else
        m_jobs.enqueue([this, paths](const JobQueue::Reply &reply) {
            reply([this, dropped = sortDroppedFiles(paths)] { route(dropped); });
        });
}

bool DropRouter::openWorkspaces(const std::vector<Path> &paths)
{
    if (std::ranges::none_of(paths, isWorkspaceName))
        return false;
    if (!std::ranges::all_of(paths, isWorkspaceName)) {
        m_window.notice().showMessage(
            Notice::Kind::Warning, "Nothing was opened",
            "A workspace names its own files. Drop either workspaces, or vectors and pair lists.");
        return true;
    }
    m_window.openWorkspace(paths.front());
    if (paths.size() > 1)
        Q_EMIT m_window.moreWorkspacesDropped({paths.begin() + 1, paths.end()});
    return true;
}

void DropRouter::route(const DroppedFiles &dropped)
{
    using Page = MainWindow::Page;
    // A list of pairs leaves no doubt about the question.
    const bool isForFit = !dropped.lists.empty() || dropped.vectors.empty() || m_window.page() == Page::Fit;
    if (m_window.page() == Page::Compare)
        m_window.comparePage().takeFiles(dropped.vectors.empty() ? dropped.lists : dropped.vectors);
    else if (isForFit && dropped.vectors.size() <= 2)
        m_window.alignPage().setup().takeFiles(dropped);
    else
        suggest(dropped);
}

void DropRouter::suggest(const DroppedFiles &dropped)
{
    m_jobs.enqueue([this, dropped](const JobQueue::Reply &reply) {
        reply([this, dropped, suggestion = suggestVerb(dropped)] {
            const auto nameOf = [&](size_t place) { return plainText(dropped.vectors[place].filename().string()); };
            const size_t count = dropped.vectors.size();
            m_window.showPage(MainWindow::Page::Start);
            m_waiting = dropped;
            m_column = suggestion.column;
            m_start.suggest(suggestion.verb,
                            count == 1       ? nameOf(0)
                                : count == 2 ? nameOf(0) + " and " + nameOf(1)
                                             : QString("these %1 files").arg(count),
                            suggestion.reason);
        });
    });
}

void DropRouter::openFor(Verb verb)
{
    const DroppedFiles dropped = std::exchange(m_waiting, {});
    // An example's files may still be in the form, and must not mix with the user's.
    if (verb == Verb::Compare) {
        m_window.comparePage().compare({.vectors = dropped.vectors, .by = dropped.vectors.size() == 1 ? m_column : ""});
    } else if (verb == Verb::Fit) {
        m_window.alignPage().setup().beginAnew();
        m_window.alignPage().setup().takeFiles(dropped);
    } else if (JoinPage &page = m_window.joinPage(); dropped.vectors.empty()) {
        m_window.setSetupOpen(true);
    } else {
        page.open({dropped.vectors});
    }
}

} // namespace alignscope
