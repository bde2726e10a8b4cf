#pragma once

#include "core/io/streams/files.h"
#include "core/report/report.h"

namespace alignscope::python {

/// Where a report goes, and what Python knows of it. Made with the GIL.
struct ReportOrder
{
    Path path;
    bool withLabels = true;
    std::string command;

    void write(HtmlReport report) const
    {
        report.command = command;
        writeFile(path, reportHtml(report));
    }
};

} // namespace alignscope::python
