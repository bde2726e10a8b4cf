#pragma once

#include "core/experiments/dataset.h"

#include <QWidget>

class QComboBox;

namespace alignscope {

class FilesForm;

/// The three ways in: the sample, the user's own files, and toy data.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    explicit StartPage(QWidget *parent = nullptr);

    /// Opens them at once if that gives both a source and a target.
    void takeFiles(const QStringList &paths);

Q_SIGNALS:
    void sampleChosen();
    void filesChosen(const alignscope::DatasetFiles &files);
    void toyChosen();
    void syntheticChosen();

private:
    QWidget *makeFilesCard();
    bool isComplete() const;
    void open();

    FilesForm *m_files;
    QComboBox *m_encoding;
};

} // namespace alignscope
