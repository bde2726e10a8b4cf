#pragma once

#include "core/analysis/compare/sample_files.h"

#include <QWidget>

class QLabel;
class QLineEdit;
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
    bool isComplete() const;

Q_SIGNALS:
    void edited();

private:
    void refresh();

    SampleFiles m_files;
    QLabel *m_list;
    QLineEdit *m_by;
    QPushButton *m_map;
};

} // namespace alignscope
