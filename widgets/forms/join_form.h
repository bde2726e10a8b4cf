#pragma once

#include "core/io/stored/join_workspace_file.h"

#include <QWidget>

class QCheckBox;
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
    const std::vector<PairFile> &pairs() const { return m_pairs; }
    /// Emits nothing.
    void setSettings(const JoinSettings &settings);

Q_SIGNALS:
    void filesWanted();
    void readingWanted();
    /// The division into parts has changed, or what is known between them.
    void batchesChanged();

private:
    void offerControls();
    void askForPairs();
    void showPairs();

    EmbeddingSetPtr m_first;
    JoinSettings m_settings; ///< For those that have no field.
    std::vector<std::string> m_parts;
    std::vector<PairFile> m_pairs;
    QLabel *m_files;
    QPushButton *m_reading;
    QComboBox *m_by; ///< The data of all these items are the names' exact bytes.
    QComboBox *m_reference;
    QComboBox *m_check;
    QComboBox *m_groups;
    QComboBox *m_controlColumn;
    QComboBox *m_controlValue;
    QComboBox *m_features;
    QCheckBox *m_identical;
    QPushButton *m_addPairs;
    QPushButton *m_clearPairs;
    QWidget *m_fields;
};

} // namespace alignscope
