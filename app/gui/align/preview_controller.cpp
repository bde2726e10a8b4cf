#include "app/gui/align/preview_controller.h"

#include "app/gui/jobs/job_queue.h"
#include "widgets/forms/preview_dialog.h"

#include <algorithm>
#include <optional>

namespace alignscope {
namespace {

/// Reads the whole file without keeping it, so that the count and the warnings are those of opening it.
void inspect(const Path &path, const ReadOptions &options, PreviewDialog *dialog, const JobQueue::Reply &reply)
{
    PreviewDialog::Facts facts;
    const auto show = [&] { reply([dialog, facts] { dialog->showFacts(facts); }); };
    const VectorTable end = streamVectors(path, options, [&](const VectorTable &block, std::optional<Index> expected) {
        if (facts.rows == 0) {
            const EmbeddingSet first({block.labels, block.vectors, block.name, block.format, {}});
            facts = {block.format,
                     block.vectors.cols(),
                     0,
                     expected,
                     false,
                     {block.labels.begin(), block.labels.begin() + std::min<Index>(10, block.vectors.rows())},
                     first.warnings()};
        }
        facts.rows += block.vectors.rows();
        show();
    });
    facts.format = end.format;
    facts.complete = true;
    facts.warnings.insert(facts.warnings.end(), end.warnings.begin(), end.warnings.end());
    show();
}

void preview(FilesForm &form, JobPool &pool, Side side, const Path &path)
{
    ReadOptions options = form.files().readingOf(side);
    options.tensor.clear();
    auto *dialog = new PreviewDialog(path, options, &form);
    auto *jobs = new JobQueue(pool, Lane::Files, JobQueue::Pace::Full, dialog);
    const auto read = [=] {
        ReadOptions whole = dialog->options();
        whole.maxRows = ReadOptions().maxRows;
        jobs->restart([=](const JobQueue::Reply &reply) {
            try {
                inspect(path, whole, dialog, reply);
            } catch (const ChoiceNeeded &needed) {
                if (!whole.tensor.empty())
                    throw;
                reply([dialog, names = needed.choices] { dialog->offerTensors(names); });
            }
        });
    };
    QObject::connect(dialog, &PreviewDialog::tensorChosen, jobs, read);
    QObject::connect(jobs, &JobQueue::failed, dialog, &PreviewDialog::showFailure);
    QObject::connect(dialog, &QDialog::accepted, &form, [=, &form] { form.setVectors(side, path, dialog->options()); });
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    read();
}

} // namespace

void connectPreviews(FilesForm &form, JobPool &pool)
{
    QObject::connect(&form, &FilesForm::previewWanted, &form,
                     [&form, &pool](Side side, const Path &path) { preview(form, pool, side, path); });
}

} // namespace alignscope
