#include "app/gui/exporter.h"

#include "core/io/dictionary_file.h"
#include "core/io/map_file.h"
#include "core/retrieve/spaces.h"
#include "widgets/card.h"
#include "widgets/paths.h"
#include "widgets/plots/theme.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace alignscope {

Exporter::Exporter(QWidget *parent) : m_window(parent)
{
    connect(&m_worker, &Worker::progressed, this, &Exporter::progressed);
    connect(&m_worker, &Worker::failed, this, &Exporter::failed);
}

void Exporter::serveCards(QWidget *page)
{
    for (Card *card : page->findChildren<Card *>()) {
        connect(card, &Card::exportRequested, this, [this, card](const QString &extension) {
            const QString name = card->title().section(':', 0, 0).toLower().replace(QRegularExpression("\\W+"), "-");
            const Path path = askPath("Export this view", name + '.' + extension,
                                      QString("%1 (*.%2)").arg(extension.toUpper(), extension));
            if (!path.empty())
                saveFigure(*card, path);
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

void Exporter::save(const Path &path, std::function<void()> write)
{
    m_worker.enqueue([=, this, inputs = m_inputs, write = std::move(write)](const Worker::Reply &reply) {
        for (const Path &output : withCompanions(path))
            checkOutput(output, inputs);
        write();
        reply([=, this] { Q_EMIT saved(theme::plain(path.string())); });
    });
}

void Exporter::saveFigure(const Card &card, const Path &path)
{
    try {
        if (card.figure() == nullptr)
            throw Error("this view has nothing to export yet");
        const QSize onScreen = card.content()->size();
        const std::string bytes =
            renderFigure(*card.figure(), path, onScreen * std::max(1.0, 560.0 / onScreen.width()));
        save(path, [=] { writeFile(path, bytes); });
    } catch (const Error &error) {
        Q_EMIT failed(theme::plain(error.what()));
    }
}

void Exporter::saveMap(const FitResultPtr &result, const Path &path)
{
    save(path, [=] { writeMap(path, *result); });
}

void Exporter::saveVectors(const DatasetPtr &data, const MappingPtr &mapping, Vectors which, const Path &path)
{
    save(path, [=] {
        const EmbeddingSet &set = which == Vectors::SharedTarget ? *data->problem.target : *data->problem.source;
        const Chain &chain = which == Vectors::IntoTarget ? mapping->forward
            : which == Vectors::SharedSource              ? mapping->source
                                                          : mapping->target;
        writeVectors(path, set.labels(), transformed(set.vectors(), chain));
    });
}

void Exporter::saveDictionary(const DatasetPtr &data, const FitResultPtr &result, const Path &path)
{
    save(path, [=] {
        const EmbeddingSet &source = *data->problem.source;
        const EmbeddingSet &target = *data->problem.target;
        writeDictionary(path,
                        induceDictionary(searchSpace(result->mapping, source, target), source.rows(), 1,
                                         Retrieval::Csls, trustAfter(result->verdict.name())),
                        source, target);
    });
}

} // namespace alignscope
