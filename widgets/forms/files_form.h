#pragma once

#include "core/workflow/dataset.h"

#include <QWidget>

#include <array>
#include <optional>

class QLabel;
class QMimeData;
class QPushButton;
class QToolButton;

namespace alignscope {

/// The local files in a drag.
QStringList droppedFiles(const QMimeData &data);

/// Files that were dropped together, sorted by what they hold. Those that belong to a file of vectors are left out.
struct DroppedFiles
{
    std::vector<Path> vectors;
    std::vector<Path> lists; ///< Pair lists, or else vectors of very few dimensions.
};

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
    /// Shares files out among the rows, in their order, and emits edited(). A list with "test" in its name is the test.
    /// A lone file of vectors is previewed first.
    void take(const DroppedFiles &dropped);

    /// Enters a side's file of vectors, as its preview was left. Emits edited().
    void setVectors(Side side, const Path &path, const ReadOptions &options);

Q_SIGNALS:
    void edited();
    /// A file of vectors was chosen, and is not entered yet.
    void previewWanted(Side side, const alignscope::Path &path);
    /// Whoever shows the preview emits this if the user cancels it.
    void previewDeclined();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Slot
    {
        Path DatasetFiles::*file = nullptr;
        QString name;
        std::optional<Side> side = {}; ///< A pair list has none.

        QPushButton *button = nullptr;
        QToolButton *tool = nullptr; ///< Removes a pair list, or previews vectors.

        QLabel *detail = nullptr;
    };

    void set(const Slot &slot, const QString &path);
    void refresh(const Slot &slot);

    DatasetFiles m_files;
    std::array<Slot, 4> m_slots;
};

} // namespace alignscope
