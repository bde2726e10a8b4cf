#pragma once

#include "app/cli/command.h"
#include "core/report/report.h"

/// The flag --report, for the commands that have it.
namespace alignscope::cli {

/// Adds --report and --no-report-labels.
void addReportFlags(Command &command);

/// Throws Error if the report would replace one of the `inputs`, or another output. For use before long work.
void checkReportOutput(const Invocation &call, const std::vector<Path> &inputs);

/// If the call asks for a report, makes it, gives it the call's command, writes it, and says so in `printed`.
void writeReportIfAsked(const Invocation &call, Report &printed,
                        const std::function<HtmlReport(bool withLabels)> &make);

} // namespace alignscope::cli
