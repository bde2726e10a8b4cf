#pragma once

#include "core/workflow/dataset.h"

#include <QWidget>

class QComboBox;

namespace alignscope {

struct DroppedFiles;
class FilesForm;

/// The three ways in: the samples, the user's own files, and toy data.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    explicit StartPage(QWidget *parent = nullptr);

    /// Opens them at once if that gives both a source and a target.
    void takeFiles(const DroppedFiles &dropped);

    /// Each is a title and a path.
    void setRecent(const QList<std::pair<QString, QString>> &workspaces);

Q_SIGNALS:
    /// An empty path is still to be chosen.
    void workspaceChosen(const QString &path);
    void sampleChosen();
    void cellsChosen();
    void unpairedCellsChosen();
    void filesChosen(const alignscope::DatasetFiles &files);
    void batchesChosen();
    void toyChosen();
    void syntheticChosen();

private:
    QWidget *makeFilesCard();
    bool isComplete() const;
    void open();

    FilesForm *m_files;
    QComboBox *m_encoding;
    QWidget *m_recent;
};

} // namespace alignscope
