#pragma once

#include "app/gui/jobs/job_pool.h"
#include "widgets/forms/files_form.h"

namespace alignscope {

/// Shows a preview whenever a file of vectors is chosen in the form, and enters it there if the user agrees.
void connectPreviews(FilesForm &form, JobPool &pool);

/// The same dialog for any file.
void openPreview(QWidget &parent, JobPool &pool, const Path &path, const ReadOptions &given,
                 const std::function<void(const ReadOptions &)> &accepted, const std::function<void()> &declined = {});

} // namespace alignscope
