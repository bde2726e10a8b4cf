#include "app/common/aligned_sides.h"

#include "core/compute/rows.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/joining.h"

namespace alignscope {

void writeAlignedSides(const Path &output, const BySide<Path> &files, const Problem &problem, const Mapping &mapping)
{
    const std::vector<std::string> names = files.source.stem() == files.target.stem()
        ? std::vector<std::string>{"source", "target"}
        : partNamesOf({files.source, files.target});
    std::vector<std::string_view> partOfRow(problem.source->rows(), names[0]);
    partOfRow.insert(partOfRow.end(), problem.target->rows(), names[1]);
    writeAlignedSets(output, {problem.source, problem.target},
                     stacked({transformed(problem.source->vectors(), mapping.source),
                              transformed(problem.target->vectors(), mapping.target)}),
                     partOfRow);
}

} // namespace alignscope
