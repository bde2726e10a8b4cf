#pragma once

#include "core/analysis/compare/sample_files.h"
#include "core/join/join.h"
#include "widgets/forms/start_page.h"

namespace alignscope {

class MainWindow;

/// Two lists of the bundled English words, which differ in a few topics.
SampleFiles exampleOfCompare();
/// For the bundled batches.
JoinSettings exampleOfJoin();

/// Shows its page, and runs it.
void runExample(MainWindow &window, Example example);

} // namespace alignscope
