#pragma once

#include "core/analysis/compare/sample_files.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace alignscope {

/// Chooses what to compare: several files or one with a column, and perhaps a map.
class SampleForm : public QWidget
{
    Q_OBJECT

public:
    explicit SampleForm(QWidget *parent = nullptr);

    SampleFiles files() const;
    void setFiles(const SampleFiles &files);
    /// After those that are there.
    void addFiles(const std::vector<Path> &paths);
    /// Those of its one file.
    void offerColumns(const QStringList &names);
    bool isComplete() const;

Q_SIGNALS:
    void edited();
    void readingWanted();

private:
    void refresh();

    SampleFiles m_files;
    QLabel *m_list;
    QPushButton *m_reading;
    QComboBox *m_by;
    QPushButton *m_map;
};

} // namespace alignscope
