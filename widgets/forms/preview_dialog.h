#pragma once

#include "core/io/vectors/vector_files.h"

#include <QDialog>

#include <memory>
#include <optional>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;

namespace alignscope {

class Notice;
class OptionEditor;
class SheetView;

/// What a file of vectors holds, before it is opened: its first rows, and the choices of how to read it.
class PreviewDialog : public QDialog
{
    Q_OBJECT

public:
    /// How many rows the table shows.
    static constexpr Index shownRows = 100;

    /// How far reading has come.
    struct Progress
    {
        std::string format;
        Index rows = 0; ///< So far, unless it is `complete`.
        std::optional<Index> promised;
        bool complete = false;
        std::vector<std::string> warnings;
    };

    PreviewDialog(const Path &path, const ReadOptions &options, QWidget *parent = nullptr);

    /// With the user's choices.
    ReadOptions options() const;
    /// As the choice of such a file in a dialog does. An empty path takes it away.
    void setLabelFile(const Path &path);
    void setMetadataFile(const Path &path);

    /// `head` has at most shownRows rows. Once they are shown, the file can be opened.
    void showHead(const VectorTable &head, bool hasTokens);
    void showProgress(const Progress &progress);
    void showFailure(const QString &message);
    /// Lists them. Chooses the first, and emits choiceChanged(), unless one of them is chosen already.
    void offerTensors(const std::vector<std::string> &names);

Q_SIGNALS:
    /// The file must be read again, with options().
    void choiceChanged();

private:
    QWidget *makeFileChoice(const QString &name, const char *filter, Path ReadOptions::*member);
    QWidget *makeEncodingChoice();
    void connectChoices();
    void noteChoice();
    void listColumns(const VectorTable &head);
    void enableOpen();

    Path m_path;
    ReadOptions m_options;
    QFormLayout *m_form;
    QLabel *m_format;
    QLabel *m_size;
    SheetView *m_table;
    QComboBox *m_tensor; ///< The data of these three's items are the names' exact bytes.
    QComboBox *m_vectorColumn;
    QComboBox *m_labelColumn;
    OptionEditor *m_limit;
    QCheckBox *m_lowerCase;
    QCheckBox *m_rawTokens;
    Notice *m_notice;
    QPushButton *m_open;
    std::optional<Index> m_dimensions; ///< Known once rows have been read with the present choices.
};

} // namespace alignscope
