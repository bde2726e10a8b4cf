#include "app/gui/launch.h"

#include "app/common/version.h"
#include "app/gui/align/align_page.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/toy/toy_page.h"
#include "app/gui/window_group.h"
#include "core/align/methods.h"
#include "core/data/text.h"
#include "core/io/stored/recipe_file.h"
#include "core/papers/experiments.h"
#include "core/workflow/joining.h"
#include "widgets/clouds/cloud_view.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/method_panel.h"
#include "widgets/toy/toy_controls.h"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QSettings>

#include <iostream>

namespace alignscope {
namespace {

OptionSpec viewOption()
{
    return OptionSpec::choice("view", {}, PictureCard::viewNames(), {});
}

void declareFlags(QCommandLineParser &parser)
{
    parser.setApplicationDescription("Learns a map between two embedding spaces, and shows it as it trains.");
    parser.addPositionalArgument("SOURCE TARGET", "The vectors to map from, and to. Or workspaces, each in a window.",
                                 "[SOURCE TARGET | WORKSPACE...]");
    parser.addOptions({
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"pairs", "Known pairs, one a line, source first.", "FILE"},
        {"test", "Pairs to measure precision on.", "FILE"},
        {"method", QString::fromStdString("How to learn the map: " + methodOption().allowedText() + '.'), "NAME"},
        {"seed", QString::fromStdString(seedOption().help), "N", "0"},
        {"identical", "Count labels that both sides share as pairs."},
        {"recipe", "A recipe file to run, in place of a method.", "FILE"},
        {"map", "Open this map on the two files, without training.", "FILE"},
        {"theme", "light or dark. By default as you last chose.", "NAME"},
        {"compare", "Test whether the files differ, or with --by the parts of one file. It takes --map too."},
        {"start", "Begin training at once."},
        {"sample", "Open the bundled sample of English and French words."},
        {"cells", "Open the bundled sample of cells, measured by two assays."},
        {"by", "Correct batches: the column that names them, in the one file or the several that are given.", "COLUMN"},
        {"batches", "Open the bundled sample of cells in three batches."},
        {"colour-by",
         "Colour the points by a column, or by side, region, frequency, correctness, confidence or hubness.", "NAME"},
        {"view", QString::fromStdString("The view to open: " + viewOption().allowedText() + '.'), "NAME"},
        {"renderer", "How points are drawn: auto, opengl or software. auto is opengl on a graphics card.", "NAME"},
        {"synthetic", "Open a generated set: gaussian or clusters.", "KIND"},
        {"dimensions", "The generated set's dimensions.", "N", "30"},
        {"toy", "Open the toy lab."},
        {"preset", QString::fromStdString("Open the toy lab on a preset: " + toyPresetOption().allowedText() + '.'),
         "NAME"},
        {"experiment", "Run one of the experiments that alignscope-cli reproduce lists.", "NAME"},
        {"sweep", "Show the results in a sweep's folder.", "DIR"},
        {"encoding", "The encoding of text files without a byte-order mark.", "NAME"},

        {"max-rows", "Read only this many rows of each vector file.", "N"},
        {"threads", "By default as OMP_NUM_THREADS and the processor quota allow.", "N"},
        {"screenshot", "Save the window once the work asked for is done, and exit.", "OUT.png"},
        {"export-replay", "With --start: save the run's replay as .gif, .mp4 or numbered .png frames, and exit.",
         "OUT"},
    });
}

/// As alignscope-cli has them.
void declareReadingFlags(QCommandLineParser &parser)
{
    parser.addOptions({{"label-column", "The column that labels the rows, on both sides.", "NAME"},
                       {"vector-column", "The column of vectors, or a range such as c1:c19, on both sides.", "NAME"},
                       {"lower-case", "Fold all labels to lower case, and keep the first row of each."},
                       {"raw-tokens", "Match a tokenizer's labels exactly as spelled, markers and all."}});
    for (const Side side : bothSides) {
        const QString name = plainText(sideName(side));
        parser.addOptions(
            {{name + "-tensor", "Which tensor or member of " + name.toUpper() + ", where it has several.", "NAME"},
             {name + "-label-column", "The column that labels the rows of " + name.toUpper() + '.', "NAME"},
             {name + "-vector-column", "The column of vectors in " + name.toUpper() + '.', "NAME"},
             {name + "-labels", "Labels for " + name.toUpper() + ", in place of its own.", "FILE"},
             {name + "-metadata", "A table of further columns for " + name.toUpper() + '.', "FILE"}});
    }
}

void takeReadingFlags(const QCommandLineParser &parser, DatasetFiles &files)
{
    files.reading.encoding = parser.value("encoding").toStdString();
    files.reading.lowerCase = parser.isSet("lower-case");
    files.reading.rawTokens = parser.isSet("raw-tokens");
    for (const Side side : bothSides) {
        const auto own = [&](const char *flag) { return parser.value(plainText(sideName(side)) + '-' + flag); };
        const auto ownOrShared = [&](const char *flag) {
            return (own(flag).isEmpty() ? parser.value(flag) : own(flag)).toStdString();
        };
        files.choices[side] = {own("tensor").toStdString(), ownOrShared("label-column"), ownOrShared("vector-column"),
                               toPath(own("labels")), toPath(own("metadata"))};
    }
}

/// QApplication reads these itself, later: help and usage errors must not need a display. They take one dash or two.
void declareQtFlags(QCommandLineParser &parser)
{
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    const auto declare = [&](std::initializer_list<const char *> names, const QString &valueName) {
        for (const char *name : names) {
            QCommandLineOption option(name, {}, valueName);
            option.setFlags(QCommandLineOption::HiddenFromHelp);
            parser.addOption(option);
        }
    };
    declare({"platform", "platformpluginpath", "platformtheme", "plugin", "qmljsdebugger", "qwindowgeometry",
             "qwindowicon", "qwindowtitle", "session", "style", "stylesheet", "display", "geometry", "title", "icon",
             "name", "visual"},
            "VALUE");
    declare({"reverse", "widgetcount", "nograb", "dograb"}, {});
}

std::vector<Path> workspacesIn(const QCommandLineParser &parser)
{
    std::vector<Path> workspaces;
    for (const QString &name : parser.positionalArguments()) {
        if (isWorkspaceName(toPath(name)))
            workspaces.push_back(toPath(name));
    }
    if (!workspaces.empty() && std::ssize(workspaces) < parser.positionalArguments().size())
        throw OptionError("give either .alignscope workspaces, or SOURCE and TARGET");
    if (workspaces.size() > 1 && parser.isSet("screenshot"))
        throw OptionError("--screenshot takes one workspace");
    return workspaces;
}

void takeBatches(const QCommandLineParser &parser, Launch &launch)
{
    if (parser.isSet("by") && parser.positionalArguments().isEmpty() != parser.isSet("batches"))
        throw OptionError("--by needs the file whose column it names");
    launch.batches.emplace();
    for (const QString &name : parser.positionalArguments())
        launch.batches->paths.push_back(toPath(name));
    if (parser.isSet("batches"))
        launch.batches->paths = {batchesSampleFile()};
    DatasetFiles choices;
    takeReadingFlags(parser, choices);
    launch.batches->reading = choices.readingOf(Side::Source);
    launch.joining = {.by = parser.isSet("by") ? parser.value("by").toStdString() : "batch",
                      .check = parser.isSet("batches") ? "kind" : ""};
}

SampleFiles comparedIn(const QCommandLineParser &parser, Index maxRows)
{
    DatasetFiles choices;
    takeReadingFlags(parser, choices);
    choices.reading.maxRows = maxRows;
    SampleFiles files{.vectors = {},
                      .reading = {choices.readingOf(Side::Source), choices.readingOf(Side::Target)},
                      .by = parser.value("by").toStdString(),
                      .map = toPath(parser.value("map"))};
    std::ranges::transform(parser.positionalArguments(), std::back_inserter(files.vectors), toPath);
    if (files.by.empty() ? files.vectors.size() < 2 : files.vectors.size() != 1)
        throw OptionError("--compare takes two or more files, or one with --by COLUMN");
    return files;
}

std::optional<DatasetFiles> filesIn(const QCommandLineParser &parser)
{
    const QStringList names = workspacesIn(parser).empty() ? parser.positionalArguments() : QStringList();
    if (!names.isEmpty() && names.size() != 2)
        throw OptionError("give both SOURCE and TARGET, or one .alignscope workspace");
    if (names.isEmpty() && !parser.isSet("sample") && !parser.isSet("cells")) {
        if (parser.isSet("pairs") || parser.isSet("test") || parser.isSet("map"))
            throw OptionError("--pairs, --test and --map need SOURCE and TARGET");
        return {};
    }
    DatasetFiles files = !names.isEmpty() ? DatasetFiles{toPath(names[0]), toPath(names[1])}
        : parser.isSet("cells")           ? cellsSampleFiles()
                                          : sampleFiles();
    if (parser.isSet("pairs"))
        files.pairs = toPath(parser.value("pairs"));
    if (parser.isSet("test"))
        files.test = toPath(parser.value("test"));
    takeReadingFlags(parser, files);
    return files;
}

void takePictureFlags(const QCommandLineParser &parser, Launch &launch)
{
    const auto chosen = [&](const OptionSpec &spec) {
        const char *name = spec.name.c_str();
        return parser.isSet(name) ? optionText(spec.checked(parser.value(name).toStdString())) : "";
    };
    if (parser.isSet("theme"))
        launch.dark = chosen(OptionSpec::choice("theme", {}, {"light", "dark"}, {})) == "dark";
    launch.colourBy = parser.value("colour-by");
    launch.view = chosen(viewOption());
    const std::string renderer = chosen(OptionSpec::choice("renderer", {}, {"auto", "opengl", "software"}, {}));
    launch.renderer = renderer == "opengl" ? RendererChoice::OpenGl
        : renderer == "software"           ? RendererChoice::Software
                                           : RendererChoice::Automatic;
    launch.screenshot = toPath(parser.value("screenshot"));
    launch.replay = toPath(parser.value("export-replay"));
    if (!launch.replay.empty() && !(launch.start && (launch.files || launch.synthetic)))
        throw OptionError("--export-replay needs data to align, and --start");
}

void saveScreenshot(MainWindow &window, const Path &path)
{
    for (CloudView *view : window.findChildren<CloudView *>())
        view->finishGlide();
    QApplication::processEvents();
    QBuffer png;
    png.open(QIODevice::WriteOnly);
    window.grab().save(&png, "PNG");
    writeFile(path, png.data().toStdString());
}

void openRequested(MainWindow &window, const Launch &launch)
{
    if (launch.toyPreset) {
        window.toyPage().controls().choosePreset(*launch.toyPreset);
        if (launch.start)
            window.toyPage().train(1);
        return;
    }
    if (launch.compared) {
        window.comparePage().compare(*launch.compared);
        return;
    }
    if (launch.batches) {
        JoinPage *page = &window.joinPage();
        QObject::connect(
            &page->session(), &JoinSession::opened, page,
            [page, name = launch.colourBy] { page->colourBy(name.toStdString()); }, Qt::SingleShotConnection);
        JoinSettings settings = launch.joining;
        settings.seed = launch.spec.seed();
        page->open(*launch.batches, settings, launch.start);
        return;
    }
    if (!launch.experiment.empty())
        window.experimentsPage().run(launch.experiment);
    else if (!launch.sweep.empty())
        window.experimentsPage().openSweep(launch.sweep);
    AlignPage *page = window.findChild<AlignPage *>();
    // Connected last, they follow the view that a workspace restores.
    if (!launch.colourBy.isEmpty())
        QObject::connect(
            &page->session(), &Session::loaded, page, [page, name = launch.colourBy] { page->colourBy(name); },
            Qt::SingleShotConnection);
    QObject::connect(
        &page->session(), &Session::loaded, page, [page, name = launch.view] { page->picture().showView(name); },
        Qt::SingleShotConnection);
    if (!launch.workspaces.empty()) {
        window.openWorkspace(launch.workspaces.front());
        return;
    }

    RunSpec spec = launch.spec;
    if (!launch.recipe.empty())
        spec.recipe = readRecipe(spec.recipeFile = launch.recipe);
    page->methodPanel().setSpec(spec);
    const auto then = [page, launch] {
        if (!launch.map.empty())
            page->session().openMap(launch.map);
        if (launch.start)
            page->start();
    };
    if (launch.files)
        window.alignPage().open(*launch.files, then);
    else if (launch.synthetic)
        window.alignPage().generate(*launch.synthetic, then);
}

/// Returns the exit status.
int runUnattended(MainWindow &window, const Launch &launch, const std::stop_token &interrupt)
{
    int status = 0;
    QTimer watch;
    const auto fail = [&status](const QString &message) {
        std::cerr << "error: " << message.toStdString() << '\n';
        status = 1;
    };
    QObject::connect(window.findChild<AlignPage *>(), &AlignPage::failed, &watch, fail);
    QObject::connect(window.findChild<ExperimentsPage *>(), &ExperimentsPage::failed, &watch, fail);
    QObject::connect(&window.opener(), &WorkspaceOpener::failed, &watch, fail);
    QObject::connect(&window.exporter(), &Exporter::failed, &watch, fail);
    openRequested(window, launch);
    if (auto *page = window.findChild<ComparePage *>())
        QObject::connect(page, &ComparePage::failed, &watch, fail);
    if (auto *page = window.findChild<JoinPage *>())
        QObject::connect(page, &JoinPage::failed, &watch, fail);
    QEventLoop loop;
    QObject::connect(&watch, &QTimer::timeout, &loop, [&] {
        if (!window.isBusy() || interrupt.stop_requested())
            loop.quit();
    });
    watch.start(30);
    loop.exec();
    if (status == 0 && !launch.replay.empty() && !interrupt.stop_requested()) {
        window.alignPage().saveReplay(launch.replay);
        loop.exec();
    }
    if (interrupt.stop_requested())
        fail(launch.replay.empty() ? "stopped before the screenshot was taken" : "stopped before the replay was saved");
    if (status == 0 && !launch.screenshot.empty())
        saveScreenshot(window, launch.screenshot);
    return status;
}

} // namespace

Launch parseLaunch(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareFlags(parser);
    declareReadingFlags(parser);
    declareQtFlags(parser);
    if (!parser.parse(arguments))
        throw OptionError(parser.errorText().toStdString());
    Launch launch;
    if (parser.isSet("help") || parser.isSet("version")) {
        launch.answer = parser.isSet("help") ? parser.helpText().toStdString() : "alignscope " ALIGNSCOPE_VERSION "\n";
        return launch;
    }
    const auto checked = [&](const OptionSpec &spec) {
        return spec.checked(parser.value(spec.name.c_str()).toStdString());
    };
    const auto count = [&](const char *name, double most, std::int64_t otherwise) {
        return parser.isSet(name) ? std::get<std::int64_t>(checked(OptionSpec::integer(name, {}, 1, 1, most, {})))
                                  : otherwise;
    };

    launch.workspaces = workspacesIn(parser);
    if (parser.isSet("compare"))
        launch.compared = comparedIn(parser, count("max-rows", 1e15, ReadOptions().maxRows));
    else if (parser.isSet("by") || parser.isSet("batches"))
        takeBatches(parser, launch);
    else
        launch.files = filesIn(parser);
    if (launch.files)
        launch.files->reading.maxRows = count("max-rows", 1e15, ReadOptions().maxRows);
    if (parser.isSet("synthetic")) {
        const OptionValues given{{"source", parser.value("synthetic").toStdString()},
                                 {"dimensions", parser.value("dimensions").toStdString()}};
        launch.synthetic = Options(syntheticOptions(), given, "--synthetic").values();
    }
    if (parser.isSet("toy") || parser.isSet("preset"))
        launch.toyPreset = parser.isSet("preset") ? optionText(checked(toyPresetOption())) : toyPresets().front().name;
    const std::array ways{!parser.positionalArguments().isEmpty(),
                          parser.isSet("sample"),
                          parser.isSet("cells"),
                          parser.isSet("batches"),
                          launch.synthetic.has_value(),
                          launch.toyPreset.has_value(),
                          parser.isSet("experiment"),
                          parser.isSet("sweep")};
    const auto chosen = std::count(ways.begin(), ways.end(), true);
    launch.start = parser.isSet("start");
    if (chosen > 1 || ((chosen == 0 || !launch.workspaces.empty()) && launch.start))
        throw OptionError(
            "give one thing to open: SOURCE TARGET, --sample, --cells, --synthetic, --toy, --experiment or --sweep");

    launch.spec = {parser.isSet("method") ? optionText(checked(methodOption()))
                       : launch.synthetic ? "mmd-net"
                                          : "auto",
                   {{"seed", checked(seedOption())}, {"identical", parser.isSet("identical")}}};
    launch.namesPlatform = parser.isSet("platform") || parser.isSet("display");
    launch.experiment = parser.isSet("experiment") ? optionText(checked(experimentOption())) : "";
    launch.sweep = toPath(parser.value("sweep"));
    launch.map = toPath(parser.value("map"));
    launch.recipe = toPath(parser.value("recipe"));
    launch.threads = static_cast<int>(count("threads", 1024, 0));
    takePictureFlags(parser, launch);
    return launch;
}

int runWindows(JobPool &pool, const Launch &launch, const std::stop_token &interrupt)
{
    const bool persistent = !launch.isUnattended();
    std::vector<Path> inputs = launch.files ? launch.files->all()
        : launch.compared                   ? launch.compared->all()
        : launch.batches                    ? launch.batches->all()
                                            : launch.workspaces;
    inputs.insert(inputs.end(), {launch.map, launch.recipe, launch.sweep});
    checkOutputs({launch.screenshot}, inputs);
    checkOutputs({launch.replay}, inputs);
    const bool dark = launch.dark.value_or(persistent && QSettings("alignscope", "alignscope").value("dark").toBool());
    WindowGroup windows(pool, dark ? Palette::dark() : Palette::light(), persistent, launch.renderer);
    MainWindow &first = windows.addWindow();
    if (!persistent)
        return runUnattended(first, launch, interrupt);

    openRequested(first, launch);
    if (!launch.workspaces.empty())
        windows.openInNewWindows({launch.workspaces.begin() + 1, launch.workspaces.end()});
    const std::stop_callback onInterrupt(interrupt, [&] { pool.postToGuiThread([&] { windows.saveAndQuit(); }); });
    return QApplication::exec();
}

} // namespace alignscope
