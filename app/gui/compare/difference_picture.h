#pragma once

#include "core/analysis/compare/compare.h"
#include "widgets/scene/scene.h"

namespace alignscope {

/// One difference as an atlas: some rows of each side, shaded by the witness function, with the regions' names.
struct DifferencePicture
{
    DatasetPtr data; ///< Only the rows that are shown, for their labels and columns.
    CloudFramePtr frame;
    AtlasMarks marks;
    QString caption;
    std::vector<SelectionPtr> regions; ///< The points of each.
};

/// Call it in a job.
DifferencePicture pictureOf(const SampleComparison &comparison, size_t which);

} // namespace alignscope
