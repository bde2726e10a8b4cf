#pragma once

#include "app/gui/session/session.h"
#include "widgets/common/animation.h"
#include "widgets/plots/figure.h"

namespace alignscope {

class Card;

/// Writes what the user exports, in jobs, in the order asked. Each export ends in saved() or failed(), unless it is
/// cancelled.
class Exporter : public QObject
{
    Q_OBJECT

public:
    enum class Vectors { IntoTarget, SharedSource, SharedTarget };
    /// Where the frames of an animation are drawn. Widgets and OpenGL need the GUI thread.
    enum class Drawn { InTheJob, OnGuiThread };

    Exporter(JobPool &pool, QWidget *parent);

    /// Files that an export must never replace, in place of those that the same page named before.
    void protect(std::vector<Path> inputs, const QObject *page);
    /// Serves the export menu of each Card within `page`.
    void connectExportMenus(QWidget *page);

    /// Asks where to save. `filter` is a QFileDialog's. Empty if the user declines.
    Path askPath(const QString &title, const QString &suggestion, const QString &filter);
    struct AnimationChoice
    {
        Path path;
        QSize size;
    };
    /// Asks for the format and the size, and then where to save. `name` has no extension.
    std::optional<AnimationChoice> askAnimation(const QString &title, const QString &name, QSize usual);

    /// By default as large as on screen, and light.
    void saveFigure(const Card &card, const Path &path, std::optional<FigureFormat> format = {});
    void saveAnimation(const Animation &animation, const Path &path, Drawn where = Drawn::InTheJob);
    void saveMap(const RunPtr &run, const Path &path);
    void saveVectors(const DatasetPtr &data, const MappingPtr &mapping, Vectors which, const Path &path);
    /// Reads that side's file again, and writes it with all its rows and columns and only the vectors replaced.
    /// It does not repeat the warnings that were `told` when the file was opened.
    void saveRecords(const DatasetFiles &files, const MappingPtr &mapping, Vectors which, const Path &path,
                     const std::vector<std::string> &told = {});
    void saveDictionary(const StudyPtr &study, const Corrections &corrections, const Path &path);
    void saveProjectorFolder(const StudyPtr &study, const Path &folder);
    /// Any other file, which must be none of `inputs`.
    void saveFile(const Path &path, const std::vector<Path> &inputs, const std::function<void()> &write);
    /// The table is made in the job.
    void saveTable(const std::function<Table()> &table, const Path &path);

    bool isBusy() const { return m_jobs.isBusy(); }
    void cancel() { m_jobs.cancel(); }

Q_SIGNALS:
    void progressed(double fraction);
    void saved(const QString &path);
    /// Follows saved().
    void warned(const QString &warnings);
    void failed(const QString &message);

private:
    void save(const Path &path, std::function<void()> write);

    QWidget *m_window;
    QString m_folder;
    std::map<const QObject *, std::vector<Path>> m_inputsOfPage;
    std::vector<Path> m_inputs; ///< All of those.
    JobQueue m_jobs;
};

} // namespace alignscope
