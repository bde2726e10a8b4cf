// The window's flags, and the Launch that they ask for.

#include "app/gui/launch.h"

#include "app/common/flag_parser.h"
#include "app/gui/align/picture_card.h"
#include "app/gui/shell/examples.h"
#include "core/align/methods.h"
#include "core/data/text.h"
#include "core/papers/experiments.h"
#include "core/toy/toy.h"
#include "core/workflow/joining.h"

#include <QRegularExpression>

#include <set>

namespace alignscope {
namespace {

Arguments windowArguments()
{
    using Need = Argument::Need;
    Arguments arguments{
        {"FILES",
         "SOURCE and TARGET, the vectors to map from and to. Or the files to compare or to join. Or workspaces, "
         "each in a window.",
         Need::AnyNumber},
        {"--by", "Join the batches that this column names. With --compare, compare them.", Need::Optional, "COLUMN"},
        {"--map", "Open this map on the two files, without training. With --compare, compare in its shared space."},
        {"--synthetic", "Open a generated set.", Need::Optional, "gaussian|clusters"},
        {"--sweep", "Show the results in a sweep's folder.", Need::Optional, "DIR"},
        {"--colour-by",
         "Colour the points by a column, or by side, region, frequency, correctness, confidence or hubness.",
         Need::Optional, "NAME"},
        {"--screenshot", "Save the window once the work asked for is done, and exit.", Need::Optional, "OUT.png"},
        {"--export-replay", "With --start: save the run's replay as .gif, .mp4 or numbered .png frames, and exit.",
         Need::Optional, "OUT"},
        {"--size", "In pixels: of the screenshot, by default 1366x768, and of the replay, by default 600x540.",
         Need::Optional, "WxH"}};
    for (const Arguments &shared :
         {runFileFlags(), columnFlags("both sides", {}), fileChoiceFlags("SOURCE", Side::Source),
          fileChoiceFlags("TARGET", Side::Target), Arguments{encodingFlag()}})
        std::ranges::copy(shared, std::back_inserter(arguments));
    return arguments;
}

OptionSpecs windowOptions()
{
    const auto toggle = [](const char *name, const char *help) { return OptionSpec::toggle(name, {}, false, help); };
    OptionSpec dimensions = *findOption(syntheticOptions(), "dimensions");
    dimensions.help.insert(0, "Of the generated set. ");
    OptionSpecs options{
        toggle("start", "Begin training at once."),
        toggle("compare", "Test whether the files differ, or with --by the parts of one file."),
        toggle("join", "Join the files, each as a part. Three or more are joined without it."),
        toggle("sample", "Open the bundled sample of English and French words. With --compare, two lists of words."),
        toggle("cells", "Open the bundled sample of cells, measured by two assays."),
        toggle("batches", "Open the bundled sample of cells in three batches."),
        toggle("toy", "Open the toy lab."),
        toyPresetOption(),
        experimentOption(),
        dimensions,
        methodOption(),
        seedOption(),
        *findOption(runSpecOptions(), "identical"),
        OptionSpec::choice("view", {}, PictureCard::viewNames(), "The view to open. comparison is that of the runs."),
        OptionSpec::choice("theme", {}, {"light", "dark"}, "Without it, the theme that you last chose."),
        OptionSpec::choice("renderer", {}, {"auto", "opengl", "software"},
                           "How points are drawn. auto is opengl on a graphics card."),
        maxRowsOption(),
        threadsOption()};
    std::ranges::copy(labelRuleOptions(), std::back_inserter(options));
    return options;
}

/// QApplication reads these itself, later: help and usage errors must not need a display. They take one dash or two.
/// Returns whether one of them names a platform or a display.
bool removeQtFlags(std::vector<std::string> &words)
{
    static const std::set<std::string> withValue{"platform",      "platformpluginpath",
                                                 "platformtheme", "plugin",
                                                 "qmljsdebugger", "qwindowgeometry",
                                                 "qwindowicon",   "qwindowtitle",
                                                 "session",       "style",
                                                 "stylesheet",    "display",
                                                 "geometry",      "title",
                                                 "icon",          "name",
                                                 "visual"};
    static const std::set<std::string> alone{"reverse", "widgetcount", "nograb", "dograb"};
    bool namesPlatform = false;
    for (auto word = words.begin(); word != words.end() && *word != "--";) {
        const std::string flag = word->substr(0, word->find('='));
        const std::string name = flag.starts_with('-') ? flag.substr(flag.starts_with("--") ? 2 : 1) : "";
        const int length = withValue.contains(name) ? (flag == *word ? 2 : 1) : alone.contains(name) ? 1 : 0;
        if (length > words.end() - word)
            throw OptionError(flag + " needs a value");
        namesPlatform = namesPlatform || name == "platform" || name == "display";
        word = length == 0 ? word + 1 : words.erase(word, word + length);
    }
    return namesPlatform;
}

/// The parsed flags, and which of the options were typed.
struct WindowFlags : GivenFlags
{
    OptionValues typed;

    bool isOn(const char *name) const { return options.isOn(name); }
    /// Empty unless it was typed.
    std::string chosen(const char *name) const { return typed.contains(name) ? options.choice(name) : std::string(); }
    std::vector<Path> paths() const { return {arguments.at("FILES").begin(), arguments.at("FILES").end()}; }
};

std::vector<Path> workspacesIn(const WindowFlags &flags)
{
    std::vector<Path> paths = flags.paths();
    if (std::ranges::none_of(paths, isWorkspaceName))
        return {};
    if (!std::ranges::all_of(paths, isWorkspaceName))
        throw OptionError("give either .alignscope workspaces, or SOURCE and TARGET");
    if (paths.size() > 1 && flags.has("--screenshot"))
        throw OptionError("--screenshot takes one workspace");
    return paths;
}

void takeParts(const WindowFlags &flags, Launch &launch)
{
    if (flags.has("--by") && flags.paths().empty() != flags.isOn("batches"))
        throw OptionError("--by needs the file whose column it names");
    if (!flags.isOn("batches") && (flags.paths().size() < (flags.has("--by") ? 1 : 2) || !launch.workspaces.empty()))
        throw OptionError("--join takes two or more files of vectors, or one with --by COLUMN");
    if (flags.has("--pairs") || flags.has("--test") || flags.has("--map"))
        throw OptionError("--pairs, --test and --map are for SOURCE and TARGET. A join takes its pairs in the window");
    launch.batches = {flags.isOn("batches") ? std::vector{batchesSampleFile()} : flags.paths(),
                      readOptions(flags, Side::Source)};
    launch.joining = flags.isOn("batches") ? exampleOfJoin() : JoinSettings();
    launch.joining.identical = flags.isOn("identical");
    if (flags.has("--by"))
        launch.joining.by = flags.text("--by");
}

SampleFiles comparedIn(const WindowFlags &flags)
{
    if (flags.isOn("sample"))
        return exampleOfCompare();
    SampleFiles files{.vectors = flags.isOn("batches") ? std::vector{batchesSampleFile()} : flags.paths(),
                      .reading = {readOptions(flags, Side::Source), readOptions(flags, Side::Target)},
                      .by = flags.text("--by"),
                      .map = flags.text("--map")};
    if (files.by.empty() ? files.vectors.size() < 2 : files.vectors.size() != 1)
        throw OptionError("--compare takes two or more files, or one with --by COLUMN");
    return files;
}

std::optional<DatasetFiles> filesIn(const WindowFlags &flags)
{
    const std::vector<Path> paths = workspacesIn(flags).empty() ? flags.paths() : std::vector<Path>();
    if (!paths.empty() && paths.size() != 2)
        throw OptionError("give both SOURCE and TARGET, or one .alignscope workspace");
    if (paths.empty() && !flags.isOn("sample") && !flags.isOn("cells")) {
        if (flags.has("--pairs") || flags.has("--test") || flags.has("--map"))
            throw OptionError("--pairs, --test and --map need SOURCE and TARGET");
        return {};
    }
    DatasetFiles files = !paths.empty() ? DatasetFiles{paths[0], paths[1]}
        : flags.isOn("cells")           ? cellsSampleFiles()
                                        : sampleFiles();
    if (flags.has("--pairs"))
        files.pairs = flags.text("--pairs");
    if (flags.has("--test"))
        files.test = flags.text("--test");
    for (const Side side : bothSides)
        files.setReading(side, readOptions(flags, side));
    return files;
}

void takeWhatToOpen(const WindowFlags &flags, Launch &launch)
{
    launch.workspaces = workspacesIn(flags);
    if (flags.isOn("compare"))
        launch.compared = comparedIn(flags);
    else if (flags.has("--by") || flags.isOn("batches") || flags.isOn("join")
             || (launch.workspaces.empty() && flags.paths().size() > 2))
        takeParts(flags, launch);
    else
        launch.files = filesIn(flags);
    if (flags.has("--synthetic")) {
        const OptionValues given{{"source", flags.text("--synthetic")},
                                 {"dimensions", flags.options.integer("dimensions")}};
        launch.synthetic = Options(syntheticOptions(), given, "--synthetic").values();
    }
    if (flags.isOn("toy") || flags.typed.contains("preset"))
        launch.toyPreset = flags.options.choice("preset");
    launch.experiment = flags.chosen("experiment");
    launch.sweep = flags.text("--sweep");
    launch.start = flags.isOn("start");

    const std::array ways{!flags.paths().empty(),     flags.isOn("sample"),         flags.isOn("cells"),
                          flags.isOn("batches"),      launch.synthetic.has_value(), launch.toyPreset.has_value(),
                          !launch.experiment.empty(), flags.has("--sweep")};
    const auto chosen = std::ranges::count(ways, true);
    if (chosen > 1 || ((chosen == 0 || !launch.workspaces.empty()) && launch.start))
        throw OptionError("give one thing to open: SOURCE TARGET, --sample, --cells, --batches, --synthetic, --toy, "
                          "--experiment or --sweep");
}

QSize sizeIn(const std::string &text)
{
    const auto sides = QRegularExpression("^(\\d+)[x×](\\d+)$").match(QString::fromStdString(text));
    const QSize size(sides.captured(1).toInt(), sides.captured(2).toInt());
    if (std::min(size.width(), size.height()) < Animation::fewestPixels
        || std::max(size.width(), size.height()) > Animation::mostPixels)
        throw OptionError(concat("--size must be a width and a height from ", Animation::fewestPixels, " to ",
                                 Animation::mostPixels, ", as in 1280x720"));
    return size;
}

void takePictureFlags(const WindowFlags &flags, Launch &launch)
{
    if (flags.typed.contains("theme"))
        launch.dark = flags.chosen("theme") == "dark";
    launch.colourBy = QString::fromStdString(flags.text("--colour-by"));
    launch.view = flags.chosen("view");
    const std::string renderer = flags.chosen("renderer");
    launch.renderer = renderer == "opengl" ? RendererChoice::OpenGl
        : renderer == "software"           ? RendererChoice::Software
                                           : RendererChoice::Automatic;
    launch.screenshot = flags.text("--screenshot");
    launch.replay = flags.text("--export-replay");
    if (!launch.replay.empty() && !(launch.start && (launch.files || launch.synthetic)))
        throw OptionError("--export-replay needs data to align, and --start");
    if (flags.has("--size") && !launch.isUnattended())
        throw OptionError("--size needs --screenshot or --export-replay");
    if (flags.has("--size"))
        launch.size = sizeIn(flags.text("--size"));
}

} // namespace

Launch parseLaunch(std::vector<std::string> words)
{
    Launch launch;
    launch.namesPlatform = removeQtFlags(words);
    const ProgramFlags program{
        "alignscope",
        "Compares, maps and joins embedding spaces in a window. Qt's own flags, such as -platform, are taken too.",
        windowArguments(), windowOptions()};
    const ParsedProgram parsed = parseProgram(program, words);
    launch.answer = parsed.answer;
    if (!launch.answer.empty())
        return launch;

    const WindowFlags flags{{parsed.arguments, {program.options, parsed.options, program.name}}, parsed.options};
    takeWhatToOpen(flags, launch);
    launch.spec = {launch.synthetic && !flags.typed.contains("method") ? "mmd-net" : flags.options.choice("method"),
                   {{"seed", flags.options.integer("seed")}, {"identical", flags.isOn("identical")}}};
    launch.map = flags.text("--map");
    launch.recipe = flags.text("--recipe");
    launch.threads = static_cast<int>(flags.options.integerOr("threads", 0));
    takePictureFlags(flags, launch);
    return launch;
}

} // namespace alignscope
