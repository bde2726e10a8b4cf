#pragma once

#include "core/data/side.h"
#include "core/io/vectors/vector_files.h"

#include <array>

namespace alignscope {

/// What is chosen for one file of vectors alone. ReadOptions says what each means.
struct FileChoices
{
    std::string tensor = {};
    std::string labelColumn = {};
    std::string vectorColumn = {};
    Path labels = {};
    Path metadata = {};
    /// Unless it has half of the rows' labels, it is joined by order, even if it has other labels. Workspaces before
    /// version 3 were read so.
    bool metadataByOrder = false;

    bool operator==(const FileChoices &) const = default;
};

/// Each by its flag, without "--source-" or "--target-" in front.
constexpr std::array<std::pair<std::string_view, std::string FileChoices::*>, 3> namedChoices{
    {{"tensor", &FileChoices::tensor},
     {"label-column", &FileChoices::labelColumn},
     {"vector-column", &FileChoices::vectorColumn}}};
constexpr std::array<std::pair<std::string_view, Path FileChoices::*>, 2> fileChoices{
    {{"labels", &FileChoices::labels}, {"metadata", &FileChoices::metadata}}};

/// The files of one alignment.
struct DatasetFiles
{
    Path source;
    Path target;
    Path pairs = {}; ///< These two may be empty.
    Path test = {};
    /// Only what both sides share: maxRows, encoding, lowerCase and rawTokens. Work that was stored before plain words
    /// named tokens resolves as it did with rawTokens set.
    ReadOptions reading = {};
    BySide<FileChoices> choices = {};

    const Path &vectors(Side side) const { return side == Side::Source ? source : target; }
    Path &vectors(Side side) { return side == Side::Source ? source : target; }

    /// `reading`, with that side's choices.
    ReadOptions readingOf(Side side) const;
    /// The other way: takes that side's choices, and what both share.
    void setReading(Side side, const ReadOptions &options);

    /// Each file that is named, and those that belong to it.
    std::vector<Path> all() const;

    /// What to call the two sides: their files' names, with as many of their folders as it takes to tell them apart,
    /// or for one file with the column or the tensor.
    BySide<std::string> shortNames() const;

    bool operator==(const DatasetFiles &) const = default;
};

/// The bundled samples, in the data folder beside the running program's own: English and French words,
DatasetFiles sampleFiles();
/// and two assays of the same cells, each with the column "cell_type".
DatasetFiles cellsSampleFiles();

} // namespace alignscope
