#include "core/workflow/apply_map.h"

#include "core/data/text.h"
#include "core/io/vectors/vector_writer.h"
#include "core/retrieve/spaces.h"

#include <optional>

namespace alignscope {

Applied applyToFile(const Chain &chain, Index width, std::string_view side, const Path &input,
                    const ReadOptions &options, const Path &output)
{
    Applied applied;
    std::optional<VectorWriter> writer;
    Index unusable = 0;
    std::string firstUnusable;
    applied.warnings = streamVectors(input, options, [&](const VectorTable &block, std::optional<Index> expected) {
                           requireWidth(block.name, block.vectors.cols(), width, side);
                           Matrix mapped = transformed(block.vectors, chain);
                           for (Index row = 0; row < mapped.rows(); ++row) {
                               if (isUsableRow(block.vectors.row(row)) && (mapped.row(row) * 0.0F).sum() == 0)
                                   continue;
                               mapped.row(row).setZero();
                               if (++unusable == 1)
                                   firstUnusable =
                                       concat(inQuotes(block.labels[row]), " (row ", applied.rows + row + 1, ")");
                           }
                           if (!writer)
                               writer.emplace(output, mapped.cols(), expected.value_or(0));
                           writer->add(block.labels, mapped);
                           applied.rows += mapped.rows();
                       }).warnings;
    if (unusable == applied.rows)
        throw fileError(input, "no usable vectors: every row is all zero, or holds NaN or infinity");
    if (unusable > 0)
        applied.warnings.push_back(concat(input.string(), ": ", counted(unusable, "row"),
                                          " all zero, too large, or holding NaN or infinity, written as zeros, first ",
                                          firstUnusable));
    writer->commit();
    return applied;
}

} // namespace alignscope
