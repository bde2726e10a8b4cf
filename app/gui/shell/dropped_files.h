#pragma once

#include "widgets/forms/files_form.h"
#include "widgets/forms/start_page.h"

namespace alignscope {

/// Tells vectors from pair lists. Text can be either, so its first rows are read: call it in a job.
DroppedFiles sortDroppedFiles(const std::vector<Path> &paths);

/// The question that suits some files.
struct Suggestion
{
    Verb verb = Verb::Fit;
    QString reason; ///< A sentence or two for the user.
    std::string column = {}; ///< That would split a single file.
};

/// By their number, their widths, their columns and their first rows: call it in a job. There must be a file of
/// vectors.
Suggestion suggestVerb(const DroppedFiles &dropped);

} // namespace alignscope
