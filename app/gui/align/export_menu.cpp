#include "app/gui/align/export_menu.h"

#include "app/gui/align/run_sheet.h"
#include "app/gui/align/test_rows_card.h"
#include "core/analysis/drift.h"
#include "core/io/tables/record_writer.h"
#include "core/report/run_report.h"
#include "core/workflow/repeat_command.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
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

void saveRecordsOf(const Session &session, Exporter &exporter, Exporter::Vectors which, const Path &path)
{
    exporter.saveRecords(session.inputs().files, currentMapping(session), which, path, session.data()->warnings);
}

/// In the source's own format, if that has columns.
void askAndSaveSourceTable(const Session &session, Exporter &exporter, const QString &title)
{
    const Path &source = session.inputs().files.source;
    const Path path = exporter.askPath(
        title, plainText("mapped" + (canKeepColumns(source) ? extensionOf(source) : ".csv")), filters::recordsToSave);
    if (!path.empty() && session.current())
        saveRecordsOf(session, exporter, Exporter::Vectors::IntoTarget, path);
}

} // namespace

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

QPushButton *makeExportButton(const Session &session, Exporter &exporter)
{
    QPushButton *button = makeButton("Export", "export", "menu");
    auto *menu = new QMenu(button);
    button->setMenu(menu);
    const auto add = [&](const QString &title, const QString &name, const QString &filter,
                         const std::function<void(const Path &)> &save) {
        return menu->addAction(title + "…", button, [=, &session, &exporter] {
            if (const Path path = exporter.askPath(title, name, filter); !path.empty() && session.current())
                save(path);
        });
    };
    const auto addVectors = [&](const QString &title, const QString &name, Exporter::Vectors which) {
        add(title, name, filters::vectorsToSave, [which, &session, &exporter](const Path &path) {
            if (alwaysKeepsColumns(path) && !session.inputs().generated)
                saveRecordsOf(session, exporter, which, path);
            else
                exporter.saveVectors(session.data(), currentMapping(session), which, path);
        });
    };
    const QString tables = filters::tableToSave;

    add("Map", "map.safetensors", "Maps (*.safetensors)",
        [&](const Path &path) { exporter.saveMap(session.current(), path); });
    for (const bool withLabels : {true, false}) {
        add(withLabels ? "Report" : "Report without labels", "report.html", filters::pageToSave,
            [&, withLabels](const Path &path) { saveRunReport(session, exporter, path, withLabels); });
    }
    QAction *dictionary = add("Dictionary, with your corrections", "dictionary.csv", tables, [&](const Path &path) {
        exporter.saveDictionary(session.currentStudy(), session.corrections(), path);
    });
    add("Drift of the shared labels", "drift.csv", tables, [&](const Path &path) {
        exporter.saveTable(
            [study = session.currentStudy()] {
                const Problem &problem = study->problem();
                return driftTable(rankDrift(*problem.source, *problem.target, study->space().first(studiedRows),
                                            studiedRows, 5, DriftOrder::Excess),
                                  *problem.source, *problem.target);
            },
            path);
    });
    QAction *tested = add("Test rows, with their answers", "test-rows.csv", tables, [&](const Path &path) {
        exporter.saveTable(
            [study = session.currentStudy(), data = session.data()] { return testRowsTable(*study, data->test); },
            path);
    });
    add("Table of runs", "runs.csv", tables, [&](const Path &path) {
        exporter.saveTable([table = runSheet(session.history(), {}).table] { return table; }, path);
    });
    menu->addSeparator();
    addVectors("Source vectors, in the target's space", "mapped.vec", Exporter::Vectors::IntoTarget);
    addVectors("Source vectors, in the shared space", "source-shared.vec", Exporter::Vectors::SharedSource);
    addVectors("Target vectors, in the shared space", "target-shared.vec", Exporter::Vectors::SharedTarget);
    const QString tableTitle = "Source table, with only its vectors replaced";
    QAction *records = menu->addAction(
        tableTitle + "…", button, [=, &session, &exporter] { askAndSaveSourceTable(session, exporter, tableTitle); });
    add("Folder for Embedding Projector", "projector", {},
        [&](const Path &path) { exporter.saveProjectorFolder(session.currentStudy(), path); });
    QObject::connect(&session, &Session::loaded, button, [=, &session] {
        dictionary->setText(session.terms().row == "word" ? "Dictionary, with your corrections…"
                                                          : "Matches, with your corrections…");
        tested->setEnabled(!session.data()->test.pairs.empty());
        records->setEnabled(!session.inputs().generated);
    });
    return button;
}

} // namespace alignscope
