#pragma once

#include "core/workflow/dataset.h"

#include <QWidget>

#include <array>

class QLabel;
class QMimeData;
class QPushButton;
class QToolButton;

namespace alignscope {

/// The local files in a drag.
QStringList droppedFiles(const QMimeData &data);

/// The four files of a dataset. Each can be chosen in a dialog, or dropped on its row.
class FilesForm : public QWidget
{
    Q_OBJECT

public:
    explicit FilesForm(QWidget *parent = nullptr);

    const DatasetFiles &files() const { return m_files; }
    void setFiles(const DatasetFiles &files);
    /// Says beside each file how much it holds.
    void describe(const Dataset &dataset);
    /// Shares files out, without previews, among the rows by their extensions and names, vectors first. Emits edited().
    void take(const QStringList &paths);

    /// Enters a side's file of vectors, as its preview was left. Emits edited().
    void setVectors(Side side, const Path &path, const ReadOptions &options);

Q_SIGNALS:
    void edited();
    /// A file of vectors was chosen, and is not entered yet.
    void previewWanted(Side side, const alignscope::Path &path);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Slot
    {
        Path DatasetFiles::*file = nullptr;
        QString name;
        bool optional = false;
        QPushButton *button = nullptr;
        QToolButton *clear = nullptr;
        QLabel *detail = nullptr;
    };

    void set(const Slot &slot, const QString &path);
    void refresh(const Slot &slot);

    DatasetFiles m_files;
    std::array<Slot, 4> m_slots;
};

} // namespace alignscope
