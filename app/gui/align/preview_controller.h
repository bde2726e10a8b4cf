#pragma once

#include "app/gui/jobs/job_pool.h"
#include "widgets/forms/files_form.h"

namespace alignscope {

/// Shows a preview whenever a file of vectors is chosen in the form, and enters it there if the user agrees.
void connectPreviews(FilesForm &form, JobPool &pool);

} // namespace alignscope
