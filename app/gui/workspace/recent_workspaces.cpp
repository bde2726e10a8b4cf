#include "app/gui/workspace/recent_workspaces.h"

#include "app/gui/workspace/workspace_locks.h"
#include "core/io/stored/workspace_file.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

#include <algorithm>

namespace alignscope {
namespace {

constexpr int mostRecent = 20;

QDir untitledFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/alignscope/untitled";
}

/// The latest first.
QStringList untitledNames()
{
    return untitledFolder().entryList({"*.alignscope"}, QDir::Files, QDir::Time);
}

/// A rescue has more in its name. The name also spares reading every one of the user's own.
bool isNamedFor(const QString &name, const DatasetFiles &sample)
{
    const std::string start = untitledSubject(sample.source, sample.target) + ',';
    return name.toStdString().starts_with(start) && name.count(',') == 1;
}

bool onlyTried(const Path &path, const DatasetFiles &sample)
{
    try {
        const Workspace workspace = readWorkspace(path);
        const auto isOfSample = [&](InputRole role) {
            const Path &file = fileOf(workspace.inputs.files, role);
            std::error_code ignored;
            return file.empty() || std::filesystem::equivalent(file, fileOf(sample, role), ignored);
        };
        const auto isOwn = [](const RunPtr &run) {
            return std::ranges::any_of(run->lineage, [](const RunSpec &spec) {
                return !spec.mapFile.empty() || spec.corrections != Corrections();
            });
        };
        return workspace.corrections == Corrections() && std::ranges::all_of(allInputRoles, isOfSample)
            && std::ranges::none_of(workspace.runs, isOwn)
            && !std::filesystem::exists(WorkspaceLocks::lockFileOf(path));
    } catch (const std::exception &) {
        // A later release may have written it.
        return false;
    }
}

} // namespace

QList<std::pair<QString, QString>> recentWorkspaces()
{
    QList<std::pair<QString, QString>> entries;
    QStringList names = QSettings("alignscope", "alignscope").value("recent").toStringList();
    for (const QString &name : untitledNames())
        names.append(untitledFolder().filePath(name));
    names.removeDuplicates();
    for (const QString &name : names) {
        const Path path = toPath(name);
        if (!isUntitled(path))
            entries.append({plainText(path.stem().string() + ", in " + path.parent_path().string()), name});
        else if (QFile::exists(name))
            entries.append({"Untitled: " + plainText(path.stem().string()), name});
    }
    return entries;
}

void noteRecent(const Path &path)
{
    QSettings settings("alignscope", "alignscope");
    QStringList names = settings.value("recent").toStringList();
    names.prepend(fromPath(std::filesystem::absolute(path)));
    names.removeDuplicates();
    settings.setValue("recent", names.mid(0, mostRecent));
}

void tidyUntitledFolder()
{
    QDir folder = untitledFolder();
    folder.mkpath(".");
    const std::array samples{sampleFiles(), cellsSampleFiles()};
    int ofSamples = 0;
    for (const QString &name : untitledNames()) {
        for (const DatasetFiles &sample : samples) {
            if (isNamedFor(name, sample) && ++ofSamples > mostRecent
                && onlyTried(toPath(folder.filePath(name)), sample))
                folder.remove(name);
        }
    }
}

std::string untitledSubject(const Path &source, const Path &target)
{
    const auto shortened = [](const Path &path) { return plainText(path.stem().string()).left(30).toStdString(); };
    return shortened(source) + " to " + shortened(target);
}

Path untitledWorkspace(const std::string &subject)
{
    for (QDateTime time = QDateTime::currentDateTime();; time = time.addSecs(1)) {
        Path path = toPath(untitledFolder().path())
            / (subject + time.toString(", yyyy-MM-dd HH.mm.ss").toStdString()).append(workspaceExtension);
        if (!QFile::exists(fromPath(path)))
            return path;
    }
}

bool isUntitled(const Path &path)
{
    return path.parent_path() == toPath(untitledFolder().path());
}

} // namespace alignscope
