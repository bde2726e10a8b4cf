#pragma once

#include "core/io/stored/join_workspace_file.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace alignscope {

/// The files of a join, and what their columns mean to it.
class JoinForm : public QWidget
{
    Q_OBJECT

public:
    explicit JoinForm(QWidget *parent = nullptr);

    /// Offers the first set's columns, and chooses the one that looks most like a batch's.
    void showFiles(const JoinFiles &files, const std::vector<EmbeddingSetPtr> &sets);
    void showParts(const Parts &parts);

    JoinSettings settings() const;
    /// Emits nothing.
    void setSettings(const JoinSettings &settings);

Q_SIGNALS:
    void filesWanted();
    void readingWanted();
    void batchesChanged();

private:
    void offerControls();

    EmbeddingSetPtr m_first;
    JoinSettings m_settings; ///< For those that have no field.
    QLabel *m_files;
    QPushButton *m_reading;
    QComboBox *m_by; ///< The data of all these items are the names' exact bytes.
    QComboBox *m_reference;
    QComboBox *m_check;
    QComboBox *m_groups;
    QComboBox *m_controlColumn;
    QComboBox *m_controlValue;
    QWidget *m_fields;
};

} // namespace alignscope
