#include "app/cli/report_flags.h"

#include "core/data/text.h"

namespace alignscope::cli {
namespace {

/// Without labels, the pairs of --accept and --reject are left out too.
std::string typedCommand(const Invocation &call, bool withLabels)
{
    std::string command = "alignscope-cli";
    bool isPair = false;
    for (const std::string &word : call.words) {
        const bool namesPair = !withLabels && (word.starts_with("--accept") || word.starts_with("--reject"));
        const size_t equals = word.find('=');
        if (namesPair && equals != std::string::npos)
            command += concat(' ', word.substr(0, equals), "=…");
        else
            command += ' ' + (isPair ? "…" : shellWord(word));
        isPair = namesPair && equals == std::string::npos;
    }
    return command;
}

} // namespace

void addReportFlags(Command &command)
{
    command.arguments.push_back({"--report", "Write one .html file that any browser opens."});
    command.options.push_back(OptionSpec::toggle(
        "report-labels", {}, true, "Whether the report holds the rows' labels. --no-report-labels leaves them out."));
}

void checkReportOutput(const Invocation &call, const std::vector<Path> &inputs)
{
    if (!call.has("--report"))
        return;
    checkOutput(call.text("--report"), inputs);
    for (const auto &[name, values] : call.arguments) {
        if (isOutputFlag(name) && name != "--report" && !values.empty())
            checkOutputs({values.back(), call.text("--report")}, {});
    }
}

void writeReportIfAsked(const Invocation &call, Report &printed, const std::function<HtmlReport(bool)> &make)
{
    if (!call.has("--report"))
        return;
    const bool withLabels = call.options.isOn("report-labels");
    call.console.track("Making the report", [&] {
        HtmlReport report = make(withLabels);
        report.command = typedCommand(call, withLabels);
        writeFile(call.text("--report"), reportHtml(report));
    });
    printed.json["report"] = call.text("--report");
    printed.text += concat("The report is in ", displayText(call.text("--report")), '\n');
}

} // namespace alignscope::cli
