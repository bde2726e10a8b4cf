#include "app/gui/align/export_menu.h"

#include "app/common/aligned_sides.h"
#include "app/gui/align/replay_film.h"
#include "app/gui/align/run_sheet.h"
#include "app/gui/align/test_rows_view.h"
#include "core/analysis/drift.h"
#include "core/io/tables/record_writer.h"
#include "core/report/run_report.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/repeat_command.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/aligned_data_dialog.h"
#include "widgets/forms/file_filters.h"

#include <QMenu>
#include <QPushButton>

#include <functional>

namespace alignscope {

namespace {

MappingPtr currentMapping(const Session &session)
{
    return {session.current(), &session.current()->result.mapping};
}

void saveBothSides(const Session &session, Exporter &exporter, const Path &path)
{
    exporter.saveFile(path, {},
                      [path, files = session.inputs().files, data = session.data(), mapping = currentMapping(session)] {
                          checkAlignedOutput(path, 2, files.all());
                          writeAlignedSides(path, {files.source, files.target}, data->problem, *mapping);
                      });
}

/// A table that keeps its columns is offered in its own format, if that has columns.
void askAndSaveOneSide(const Session &session, Exporter &exporter, Exporter::Vectors which, bool keepsTable)
{
    const DatasetFiles &files = session.inputs().files;
    const Path &input = which == Exporter::Vectors::SharedTarget ? files.target : files.source;
    const std::string name = which == Exporter::Vectors::IntoTarget ? "mapped"
        : which == Exporter::Vectors::SharedSource                  ? "source-shared"
                                                                    : "target-shared";
    const std::string extension = !keepsTable ? ".vec" : canKeepColumns(input) ? extensionOf(input) : ".csv";
    const Path path = exporter.askPath("Aligned data", plainText(name + extension),
                                       keepsTable ? filters::recordsToSave : filters::vectorsToSave);
    if (path.empty() || !session.current())
        return;
    if (keepsTable || (alwaysKeepsColumns(path) && !session.inputs().generated))
        exporter.saveRecords(files, currentMapping(session), which, path, session.data()->warnings);
    else
        exporter.saveVectors(session.data(), currentMapping(session), which, path);
}

} // namespace

void askAndSaveAlignedData(const Session &session, Exporter &exporter, QWidget &parent)
{
    using Rows = AlignedDataDialog::Rows;
    const Problem &problem = session.data()->problem;
    AlignedDataDialog dialog(!session.inputs().generated, !problem.source->columns().empty(), &parent);
    if (dialog.exec() != QDialog::Accepted)
        return;
    if (dialog.rows() != Rows::BothSides) {
        askAndSaveOneSide(session, exporter,
                          dialog.rows() == Rows::SourceShared       ? Exporter::Vectors::SharedSource
                              : dialog.rows() == Rows::TargetShared ? Exporter::Vectors::SharedTarget
                                                                    : Exporter::Vectors::IntoTarget,
                          dialog.keepsTable());
    } else if (const Path path = exporter.askPath("Aligned data", "aligned.csv", filters::bothSidesToSave);
               !path.empty() && session.current()) {
        saveBothSides(session, exporter, path);
    }
}

void saveRunReport(const Session &session, Exporter &exporter, const Path &path, bool withLabels)
{
    exporter.saveFile(
        path, {}, [path, withLabels, inputs = session.inputs(), data = session.data(), run = session.current()] {
            const Problem &problem = data->problem;
            const BySide<std::string> names =
                inputs.generated ? BySide<std::string>{"The source", "the target"} : inputs.files.shortNames();
            HtmlReport report = runReport(names, problem, run->result, run->log, data->test, withLabels);
            // Corrections are labels.
            const bool corrected = std::ranges::any_of(run->lineage, [](const RunSpec &spec) {
                return !spec.corrections.accepted.empty() || !spec.corrections.rejected.empty();
            });
            if (!inputs.generated && run->spec().mapFile.empty() && (withLabels || !corrected))
                report.command = repeatCommand(inputs.files, problem, *run);
            writeFile(path, reportHtml(report));
        });
}

QPushButton *makeExportButton(const Session &session, Exporter &exporter, const std::function<void()> &saveReplay)
{
    QPushButton *button = makeButton("Export", "export", "menu");
    auto *menu = new QMenu(button);
    button->setMenu(menu);
    const auto add = [&](QMenu *into, const QString &title, const QString &name, const QString &filter,
                         const std::function<void(const Path &)> &save) {
        return into->addAction(title + "…", button, [=, &session, &exporter] {
            if (const Path path = exporter.askPath(title, name, filter); !path.empty() && session.current())
                save(path);
        });
    };

    menu->addAction("Aligned data…", button,
                    [=, &session, &exporter] { askAndSaveAlignedData(session, exporter, *button); });
    add(menu, "Map, for new rows", "map.safetensors", "Maps (*.safetensors)",
        [&](const Path &path) { exporter.saveMap(session.current(), path); });
    menu->addSeparator();
    for (const bool withLabels : {true, false}) {
        add(menu, withLabels ? "Report" : "Report without labels", "report.html", filters::pageToSave,
            [&, withLabels](const Path &path) { saveRunReport(session, exporter, path, withLabels); });
    }
    QMenu *ofTables = menu->addMenu("Tables");
    const QString tables = filters::tableToSave;
    QAction *dictionary =
        add(ofTables, "Dictionary, with your corrections", "dictionary.csv", tables,
            [&](const Path &path) { exporter.saveDictionary(session.currentStudy(), session.corrections(), path); });
    add(ofTables, "Drift of the shared labels", "drift.csv", tables, [&](const Path &path) {
        exporter.saveTable(
            [study = session.currentStudy()] {
                const Problem &problem = study->problem();
                return driftTable(rankDrift(*problem.source, *problem.target, study->space().first(studiedRows),
                                            studiedRows, 5, DriftOrder::Excess),
                                  *problem.source, *problem.target);
            },
            path);
    });
    QAction *tested = add(ofTables, "Test rows, with their answers", "test-rows.csv", tables, [&](const Path &path) {
        exporter.saveTable(
            [study = session.currentStudy(), data = session.data()] { return testRowsTable(*study, data->test); },
            path);
    });
    add(ofTables, "Runs", "runs.csv", tables, [&](const Path &path) {
        exporter.saveTable([table = runSheet(session.history(), {}).table] { return table; }, path);
    });
    QAction *replay = menu->addAction("Replay, as an animation…", button, saveReplay);
    add(menu, "Folder for Embedding Projector", "projector", {},
        [&](const Path &path) { exporter.saveProjectorFolder(session.currentStudy(), path); });
    QObject::connect(&session, &Session::currentChanged, button, [=, &session] {
        dictionary->setText(session.terms().row == "word" ? "Dictionary, with your corrections…"
                                                          : "Matches, with your corrections…");
        tested->setVisible(!session.data()->test.pairs.empty());
        replay->setVisible(hasReplay(session));
    });
    return button;
}

} // namespace alignscope
