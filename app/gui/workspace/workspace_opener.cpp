#include "app/gui/workspace/workspace_opener.h"

#include "app/gui/workspace/content_hash.h"
#include "core/data/text.h"
#include "core/io/stored/earlier_reading.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"

#include <QFileDialog>

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

bool isThere(const Path &path)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_directory(path, ignored);
}

/// Runs remember their pair file, for their command lines.
void relocateInput(Workspace &workspace, InputRole role, const Path &file)
{
    const Path old = std::exchange(fileOf(workspace.inputs.files, role), file);
    for (RunPtr &run : workspace.runs) {
        const auto moved = std::make_shared<RunRecord>(*run);
        for (RunSpec &spec : moved->lineage)
            spec.pairsFile = spec.pairsFile == old ? file : spec.pairsFile;
        run = moved;
    }
}

} // namespace

WorkspaceOpener::WorkspaceOpener(JobPool &pool, Notice &notice, QObject *parent)
    : QObject(parent), m_notice(notice), m_jobs(pool, Lane::Files)
{
    connect(&m_jobs, &JobQueue::failed, this, [this](const QString &message) {
        m_notice.showMessage(Notice::Kind::Bad, "That workspace could not be opened", message);
        Q_EMIT failed(message);
    });
}

void WorkspaceOpener::open(const Path &path)
{
    m_jobs.restart([=, this](const JobQueue::Reply &reply) {
        reply([=, this, workspace = readWorkspace(path)] {
            m_path = path;
            m_workspace = workspace;
            m_repaired = false;
            check();
        });
    });
}

void WorkspaceOpener::check()
{
    m_jobs.restart([this, workspace = m_workspace](const JobQueue::Reply &reply) {
        const Inputs &inputs = workspace.inputs;
        for (const InputRole role : allInputRoles) {
            const Path &file = fileOf(inputs.files, role);
            if (!file.empty()
                && (!isThere(file) || (inputs.hashes.contains(role) && contentHash(file) != inputs.hashes.at(role)))) {
                reply([this, role, changed = isThere(file)] { report(role, changed); });
                return;
            }
        }
        BySide<FileChoices> choices = inputs.files.choices;
        if (workspace.hasEarlierReading)
            choices = {choicesAsEarlierRead(workspace, Side::Source), choicesAsEarlierRead(workspace, Side::Target)};
        reply([this, choices] {
            m_repaired |= std::exchange(m_workspace.inputs.files.choices, choices) != choices;
            Q_EMIT opened(m_path, std::make_shared<const Workspace>(std::exchange(m_workspace, {})), m_repaired);
        });
    });
}

void WorkspaceOpener::report(InputRole role, bool changed)
{
    m_role = role;
    m_repaired = true;
    std::string name = roleKey(role);
    std::replace(name.begin(), name.end(), '_', ' ');
    const Path file = fileOf(m_workspace.inputs.files, role);
    const QString message =
        plainText(concat(file.string(), changed ? " is not what it was when " : " is no longer where it was when ",
                         m_path.filename().string(), " was saved. Its runs and corrections are safe."));
    m_notice.showMessage(
        Notice::Kind::Warning,
        QString::fromStdString(concat("The ", name, changed ? " file has changed" : " file is missing")), message);
    m_notice.addButton(changed ? "Find the original…" : "Find it…", [=, this] {
        const QString found = QFileDialog::getOpenFileName(m_notice.window(), "Find " + fromPath(file.filename()),
                                                           fromPath(m_path.parent_path()));
        found.isEmpty() ? check() : useInstead(toPath(found));
    });
    if (changed)
        m_notice.addButton("Use it as it is now", [=, this] {
            m_workspace.inputs.hashes.erase(role);
            if (role == InputRole::Source || role == InputRole::Target)
                m_workspace.layouts.ofRun.clear();
            check();
        });
    // Without its vectors or their labels, the runs and corrections would mean nothing.
    if (role == InputRole::Pairs || role == InputRole::Test || role == InputRole::SourceMetadata
        || role == InputRole::TargetMetadata)
        m_notice.addButton(role == InputRole::Pairs ? "Use the pairs that the workspace holds" : "Go on without it",
                           [=, this] { continueWithout(role); });
    Q_EMIT failed(message);
}

void WorkspaceOpener::continueWithout(InputRole role)
{
    if (role == InputRole::Pairs) {
        Corrections kept{m_workspace.givenPairs, {}};
        kept.forget(m_workspace.corrections.accepted);
        kept.forget(m_workspace.corrections.rejected);
        std::vector<LabelPair> &accepted = m_workspace.corrections.accepted;
        accepted.insert(accepted.begin(), kept.accepted.begin(), kept.accepted.end());
    }
    fileOf(m_workspace.inputs.files, role).clear();
    m_workspace.inputs.hashes.erase(role);
    check();
}

void WorkspaceOpener::useInstead(const Path &file)
{
    m_notice.hide();
    relocateInput(m_workspace, m_role, file);
    // Files tend to move together.
    for (const InputRole role : allInputRoles) {
        const Path old = fileOf(m_workspace.inputs.files, role);
        if (const Path beside = file.parent_path() / old.filename(); !old.empty() && !isThere(old) && isThere(beside))
            relocateInput(m_workspace, role, beside);
    }
    check();
}

} // namespace alignscope
