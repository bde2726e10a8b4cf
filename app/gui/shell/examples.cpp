#include "app/gui/shell/examples.h"

#include "app/gui/align/align_page.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/main_window.h"
#include "core/workflow/joining.h"
#include "widgets/forms/method_panel.h"

namespace alignscope {
namespace {

void fitExample(AlignPage &page, const DatasetFiles &files, const QString &colours, PictureCard::View view)
{
    page.methodPanel().setSpec({"auto"});
    page.open(files, [=, &page] {
        if (!colours.isEmpty())
            page.colourBy(colours);
        page.picture().showView(view);
        page.start();
    });
}

} // namespace

SampleFiles exampleOfCompare()
{
    constexpr Index listedWords = 4000;
    const Path words = sampleFiles().source;
    return {{words}, {{.maxRows = listedWords, .metadata = words.parent_path() / "lists.csv"}, {}}, "list"};
}

JoinSettings exampleOfJoin()
{
    return {.by = "batch", .check = "kind"};
}

void runExample(MainWindow &window, Example example)
{
    switch (example) {
    case Example::WordLists:
        window.comparePage().compare(exampleOfCompare());
        break;
    case Example::Words:
        fitExample(window.alignPage(), sampleFiles(), {}, PictureCard::View::Clouds);
        break;
    case Example::Cells:
        fitExample(window.alignPage(), cellsSampleFiles(), "cell_type", PictureCard::View::Clouds);
        break;
    case Example::UnpairedCells: {
        DatasetFiles files = cellsSampleFiles();
        files.pairs.clear();
        fitExample(window.alignPage(), files, "cell_type", PictureCard::View::Modes);
        break;
    }
    case Example::JoinedBatches:
        window.joinPage().open({{batchesSampleFile()}}, exampleOfJoin(), true);
        break;
    case Example::Toy:
        window.toyPage();
        break;
    case Example::Generated:
        window.alignPage().methodPanel().setSpec({"mmd-net"});
        window.alignPage().generate({});
        break;
    }
}

} // namespace alignscope
