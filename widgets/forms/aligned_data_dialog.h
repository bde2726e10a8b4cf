#pragma once

#include <QDialog>

class QButtonGroup;
class QCheckBox;

namespace alignscope {

/// Asks which rows to export under a map, and in which space.
class AlignedDataDialog : public QDialog
{
    Q_OBJECT

public:
    enum class Rows { BothSides, SourceShared, TargetShared, SourceIntoTarget };

    /// Only files can be written again with their columns. `hasColumns` says whether that is the usual choice.
    AlignedDataDialog(bool ofFiles, bool hasColumns, QWidget *parent = nullptr);

    Rows rows() const;
    /// For one side: whether its file is to be read again, and written with only the vectors replaced.
    bool keepsTable() const;

private:
    QButtonGroup *m_rows;
    QCheckBox *m_keep;
};

} // namespace alignscope
