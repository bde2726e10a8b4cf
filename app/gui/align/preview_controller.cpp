#include "app/gui/align/preview_controller.h"

#include "app/gui/jobs/job_queue.h"
#include "widgets/forms/preview_dialog.h"

#include <algorithm>
#include <optional>

namespace alignscope {
namespace {

VectorTable firstRowsOf(const VectorTable &block, Index mostRows)
{
    const Index rows = std::min(mostRows, block.vectors.rows());
    VectorTable head{{block.labels.begin(), block.labels.begin() + rows},
                     block.vectors.topRows(rows),
                     block.name,
                     block.format,
                     {},
                     {},
                     block.labelColumn,
                     block.vectorColumn,
                     block.vectorCandidates,
                     block.labelRules};
    for (const RawColumn &column : block.columns)
        head.columns.push_back({column.name, column.cells.slice(0, rows)});
    return head;
}

/// Reads the whole file without keeping it, so that the count and the warnings are those of opening it.
void readForPreview(const Path &path, const ReadOptions &options, PreviewDialog *dialog, const JobQueue::Reply &reply)
{
    PreviewDialog::Progress progress;
    const auto show = [&] { reply([dialog, progress] { dialog->showProgress(progress); }); };
    const VectorTable end = streamVectors(path, options, [&](const VectorTable &block, std::optional<Index> expected) {
        if (progress.rows == 0) {
            VectorTable first = block;
            first.warnings.clear();
            progress = {block.format, 0, expected, false, EmbeddingSet(std::move(first)).warnings()};
            reply([dialog, head = firstRowsOf(block, PreviewDialog::shownRows),
                   hasTokens = tokenStyleOf(block.labels) != TokenStyle::None] { dialog->showHead(head, hasTokens); });
        }
        progress.rows += block.vectors.rows();
        show();
    });
    progress.format = end.format;
    progress.complete = true;
    progress.warnings.insert(progress.warnings.end(), end.warnings.begin(), end.warnings.end());
    show();
}

/// Empty unless the file has tensors, data sets or members to choose from.
std::vector<std::string> tensorsIn(const Path &path, ReadOptions options)
{
    options.tensor.clear();
    options.maxRows = 1;
    try {
        readVectors(path, options);
    } catch (const ChoiceNeeded &needed) {
        return needed.choices;
    } catch (const Error &) {
        // Reading it for the preview will say what is wrong.
        return {};
    }
    return {};
}

} // namespace

void openPreview(QWidget &parent, JobPool &pool, const Path &path, const ReadOptions &given,
                 const std::function<void(const ReadOptions &)> &accepted, const std::function<void()> &declined)
{
    auto *dialog = new PreviewDialog(path, given, &parent);
    auto *jobs = new JobQueue(pool, Lane::Files, JobQueue::Pace::Full, dialog);
    const auto read = [=] {
        ReadOptions whole = dialog->options();
        whole.maxRows = ReadOptions().maxRows;
        jobs->restart([=](const JobQueue::Reply &reply) {
            try {
                readForPreview(path, whole, dialog, reply);
            } catch (const ChoiceNeeded &needed) {
                if (needed.choices.empty()
                    || std::count(needed.choices.begin(), needed.choices.end(), whole.tensor) > 0)
                    throw;
                reply([dialog, names = needed.choices] { dialog->offerTensors(names); });
            }
        });
    };
    QObject::connect(dialog, &PreviewDialog::choiceChanged, jobs, read);
    QObject::connect(jobs, &JobQueue::failed, dialog, &PreviewDialog::showFailure);
    QObject::connect(dialog, &QDialog::accepted, &parent, [=] { accepted(dialog->options()); });
    if (declined)
        QObject::connect(dialog, &QDialog::rejected, &parent, declined);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    read();

    // A tensor that was chosen earlier reads without a question, so the others must be looked for.
    if (!given.tensor.empty()) {
        auto *listing = new JobQueue(pool, Lane::Files, JobQueue::Pace::Full, dialog);
        listing->enqueue([=, options = dialog->options()](const JobQueue::Reply &reply) {
            if (const std::vector<std::string> names = tensorsIn(path, options); !names.empty())
                reply([=] { dialog->offerTensors(names); });
        });
    }
}

void connectPreviews(FilesForm &form, JobPool &pool)
{
    QObject::connect(&form, &FilesForm::previewWanted, &form, [&form, &pool](Side side, const Path &path) {
        DatasetFiles files = form.files();
        if (files.vectors(side) != path)
            files.choices[side] = {};
        openPreview(
            form, pool, path, files.readingOf(side),
            [=, &form](const ReadOptions &options) { form.setVectors(side, path, options); },
            [&form] { Q_EMIT form.previewDeclined(); });
    });
}

} // namespace alignscope
