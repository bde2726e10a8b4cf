#include "core/io/vectors/projector_folder.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/side.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"

#include <array>
#include <charconv>

namespace alignscope {

std::vector<Path> projectorFiles(const Path &folder)
{
    return {folder / "vectors.tsv", folder / "metadata.tsv", folder / "projector_config.pbtxt"};
}

void writeProjectorFolder(const Path &folder, const Mapping &mapping, const EmbeddingSet &source,
                          const EmbeddingSet &target)
{
    const std::vector<Path> paths = projectorFiles(folder);
    OutputFile vectors(paths[0]);
    OutputFile metadata(paths[1]);
    // Projector knows no quotes. Labels lose their control characters instead, tabs among them.
    metadata.write("label\tside\trank\n");
    for (const Side side : bothSides) {
        const bool isSource = side == Side::Source;
        const EmbeddingSet &set = isSource ? source : target;
        const Matrix rows =
            directions(leading(set.vectors(), projectorRows), isSource ? mapping.source : mapping.target);
        std::array<char, 24> digits{};
        for (Index row = 0; row < rows.rows(); ++row) {
            std::string line;
            for (const float value : rows.row(row))
                line.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr).push_back('\t');
            line.back() = '\n';
            vectors.write(line);
            metadata.write(
                concat(displayText(set.labels()[row]), '\t', sideName(side), '\t', set.rowInFile(row) + 1, '\n'));
            WorkScope::current().report((isSource ? 0 : 0.5)
                                        + 0.5 * static_cast<double>(row) / static_cast<double>(rows.rows()));
        }
    }
    vectors.flush();
    metadata.commit();
    vectors.commit();
    writeFile(paths[2],
              "embeddings {\n  tensor_name: \"alignscope\"\n  tensor_path: \"vectors.tsv\"\n  metadata_path: "
              "\"metadata.tsv\"\n}\n");
}

} // namespace alignscope
