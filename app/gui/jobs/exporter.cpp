#include "app/gui/jobs/exporter.h"

#include "core/compute/scheduler.h"
#include "core/io/stored/map_file.h"
#include "core/io/vectors/projector_folder.h"
#include "core/io/vectors/vector_writer.h"
#include "core/retrieve/spaces.h"
#include "core/workflow/apply_map.h"
#include "widgets/common/card.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/animation_dialog.h"
#include "widgets/forms/figure_dialog.h"

#include <QFileDialog>
#include <QRegularExpression>

#include <future>

namespace alignscope {

namespace {

Side sideOf(Exporter::Vectors which)
{
    return which == Exporter::Vectors::SharedTarget ? Side::Target : Side::Source;
}

const Chain &chainOf(const Mapping &mapping, Exporter::Vectors which)
{
    return which == Exporter::Vectors::IntoTarget ? mapping.forward
        : sideOf(which) == Side::Source           ? mapping.source
                                                  : mapping.target;
}

QString filterOf(const QString &extension)
{
    return QString("%1 (*.%2)").arg(extension.toUpper(), extension);
}

/// Has the GUI thread draw one frame, and waits for it.
QImage drawnOnGuiThread(const std::function<QImage()> &draw, const JobQueue::Reply &reply)
{
    const auto task = std::make_shared<std::packaged_task<QImage()>>(draw);
    std::future<QImage> image = task->get_future();
    reply([task] { (*task)(); });
    while (image.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        WorkScope::current().checkpoint();
    return image.get();
}

} // namespace

Exporter::Exporter(JobPool &pool, QWidget *parent) : m_window(parent), m_jobs(pool, Lane::Files)
{
    connect(&m_jobs, &JobQueue::progressed, this, &Exporter::progressed);
    connect(&m_jobs, &JobQueue::failed, this, &Exporter::failed);
}

void Exporter::protect(std::vector<Path> inputs, const QObject *page)
{
    m_inputsOfPage[page] = std::move(inputs);
    m_inputs.clear();
    for (const auto &entry : m_inputsOfPage)
        std::ranges::copy(entry.second, std::back_inserter(m_inputs));
}

void Exporter::connectExportMenus(QWidget *page)
{
    for (Card *card : page->findChildren<Card *>()) {
        connect(card, &Card::exportRequested, this, [this, card](QString extension) {
            std::optional<FigureFormat> format;
            if (extension.isEmpty()) {
                FigureDialog dialog(m_window);
                if (dialog.exec() != QDialog::Accepted)
                    return;
                extension = dialog.extension();
                format = dialog.format();
            }
            const QString name = card->title().section(':', 0, 0).toLower().replace(QRegularExpression("\\W+"), "-");
            const Path path = askPath("Export this view", name + '.' + extension, filterOf(extension));
            if (!path.empty())
                saveFigure(*card, path, format);
        });
    }
}

Path Exporter::askPath(const QString &title, const QString &suggestion, const QString &filter)
{
    QFileDialog dialog(m_window, title, m_folder, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog.selectFile(suggestion);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    m_folder = dialog.directory().path();
    return toPath(dialog.selectedFiles().constFirst());
}

std::optional<Exporter::AnimationChoice> Exporter::askAnimation(const QString &title, const QString &name, QSize usual)
{
    AnimationDialog dialog(usual, m_window);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const Path path = askPath(title, name + '.' + dialog.extension(), filterOf(dialog.extension()));
    return path.empty() ? std::nullopt : std::optional(AnimationChoice{path, dialog.pixels()});
}

void Exporter::save(const Path &path, std::function<void()> write)
{
    m_jobs.enqueue([=, this, inputs = m_inputs, write = std::move(write)](const JobQueue::Reply &reply) {
        checkOutput(path, inputs);
        write();
        reply([=, this] { Q_EMIT saved(plainText(path.string())); });
    });
}

void Exporter::saveFile(const Path &path, const std::vector<Path> &inputs, const std::function<void()> &write)
{
    save(path, [=] {
        checkOutput(path, inputs);
        write();
    });
}

void Exporter::saveFigure(const Card &card, const Path &path, std::optional<FigureFormat> format)
{
    const QString failure = failureOf([&] {
        if (card.figure() == nullptr)
            throw Error("this view has nothing to export yet");
        const QSize onScreen = card.content()->size();
        const auto bytes = prepareFigure(
            *card.figure(), path, format.value_or(FigureFormat{onScreen * std::max(1.0, 560.0 / onScreen.width())}));
        save(path, [=] { writeFile(path, bytes()); });
    });
    if (!failure.isEmpty())
        Q_EMIT failed(failure);
}

void Exporter::saveAnimation(const Animation &animation, const Path &path, Drawn where)
{
    m_jobs.enqueue([=, this, inputs = m_inputs](const JobQueue::Reply &reply) {
        checkOutput(path, inputs);
        Animation written = animation;
        if (where == Drawn::OnGuiThread)
            written.draw = [&](int frame) {
                return drawnOnGuiThread([draw = animation.draw, frame] { return draw(frame); }, reply);
            };
        writeAnimation(path, written);
        const std::string files = extensionOf(path) != ".png"
            ? path.string()
            : concat(framePath(path, 0).string(), " to ", framePath(path, animation.frames - 1).filename().string());
        reply([=, this] { Q_EMIT saved(plainText(files)); });
    });
}

void Exporter::saveMap(const RunPtr &run, const Path &path)
{
    save(path, [=] { writeMap(path, run->result); });
}

void Exporter::saveVectors(const DatasetPtr &data, const MappingPtr &mapping, Vectors which, const Path &path)
{
    save(path, [=, inputs = m_inputs] {
        checkVectorOutput(path, inputs);
        const EmbeddingSet &set = data->problem.set(sideOf(which));
        writeVectors(path, set.labels(), transformed(set.vectors(), chainOf(*mapping, which)));
    });
}

void Exporter::saveRecords(const DatasetFiles &files, const MappingPtr &mapping, Vectors which, const Path &path,
                           const std::vector<std::string> &told)
{
    m_jobs.enqueue([=, this, inputs = m_inputs](const JobQueue::Reply &reply) {
        checkVectorOutput(path, inputs);
        const Side side = sideOf(which);
        ApplyResult applied = applyToFile({.chain = chainOf(*mapping, which),
                                           .width = side == Side::Source ? mapping->sourceWidth : mapping->targetWidth,
                                           .side = side,
                                           .input = files.vectors(side),
                                           .reading = files.readingOf(side),
                                           .output = path,
                                           .keepColumns = true});
        std::erase_if(applied.warnings,
                      [&](const std::string &warning) { return std::ranges::count(told, warning) > 0; });
        reply([=, this] {
            Q_EMIT saved(plainText(path.string()));
            if (!applied.warnings.empty())
                Q_EMIT warned(plainText(join(applied.warnings, "; ")));
        });
    });
}

void Exporter::saveDictionary(const StudyPtr &study, const Corrections &corrections, const Path &path)
{
    save(path, [=] {
        const Problem unpaired{study->problem().source, study->problem().target, {}};
        const auto lists = candidateLists(study->space(), study->trust());
        writeCorrectedDictionary(path, correctedDictionary(study->space(), lists, unpaired, corrections), unpaired);
    });
}

void Exporter::saveProjectorFolder(const StudyPtr &study, const Path &folder)
{
    m_jobs.enqueue([=, this, inputs = m_inputs](const JobQueue::Reply &reply) {
        makeFolder(folder);
        for (const Path &file : projectorFiles(folder))
            checkOutput(file, inputs);
        writeProjectorFolder(folder, study->mapping(), *study->problem().source, *study->problem().target);
        reply([=, this] { Q_EMIT saved(plainText(folder.string())); });
    });
}

void Exporter::saveTable(const std::function<Table()> &table, const Path &path)
{
    save(path, [=] { writeTable(path, table()); });
}

} // namespace alignscope
