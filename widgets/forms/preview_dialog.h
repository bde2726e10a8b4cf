#pragma once

#include "core/io/vectors/vector_files.h"

#include <QDialog>

#include <optional>

class QComboBox;
class QFormLayout;
class QLabel;

namespace alignscope {

class Notice;
class OptionEditor;

/// What a file of vectors holds, before it is opened, with a choice of tensor and a row limit.
class PreviewDialog : public QDialog
{
    Q_OBJECT

public:
    struct Facts
    {
        std::string format;
        Index dimensions = 0;
        Index rows = 0; ///< So far, unless it is `complete`.
        std::optional<Index> promised;
        bool complete = false;
        std::vector<std::string> firstLabels;
        std::vector<std::string> warnings;
    };

    PreviewDialog(const Path &path, const ReadOptions &options, QWidget *parent = nullptr);

    /// With the user's choices.
    ReadOptions options() const;
    void showFacts(const Facts &facts);
    void showFailure(const QString &message);
    /// Chooses the first.
    void offerTensors(const std::vector<std::string> &names);

Q_SIGNALS:
    void tensorChosen();

private:
    ReadOptions m_options;
    std::vector<std::string> m_tensorNames;
    QFormLayout *m_form;
    QLabel *m_format;
    QLabel *m_size;
    QLabel *m_labels;
    QComboBox *m_tensor;
    OptionEditor *m_limit;
    Notice *m_notice;
    QPushButton *m_open;
    bool m_readable = false;
};

} // namespace alignscope
