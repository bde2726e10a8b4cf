#include "app/gui/workspace/recent_workspaces.h"

#include "core/io/stored/workspace_file.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace alignscope {
namespace {

constexpr int kept = 20;

QDir untitledFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/alignscope/untitled";
}

} // namespace

QList<std::pair<QString, QString>> recentWorkspaces()
{
    QList<std::pair<QString, QString>> entries;
    for (const QString &name : QSettings("alignscope", "alignscope").value("recent").toStringList()) {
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
    settings.setValue("recent", names.mid(0, kept));
}

void tidyUntitledFolder()
{
    QDir folder = untitledFolder();
    folder.mkpath(".");
    for (const QString &old : folder.entryList({"*.alignscope"}, QDir::Files, QDir::Time).mid(kept))
        folder.remove(old);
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
