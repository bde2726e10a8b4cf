#pragma once

#include "core/data/matrix.h"
#include "core/io/streams/files.h"

#include <limits>

namespace alignscope {

/// After the name of an HDF5 data set, it exchanges the rows and the columns.
constexpr std::string_view transposeSuffix = ".T";
/// As the label column of a file that has none of this name, it has the rows known by their numbers.
constexpr std::string_view noLabelColumn = "none";

/// Reading vectors in any of our formats. Each name or path that is empty leaves the choice to the file.
struct ReadOptions
{
    Index maxRows = std::numeric_limits<Index>::max();
    std::string encoding = {}; ///< Of text without a byte-order mark. Empty means UTF-8.
    Path labels = {}; ///< In place of the file's own, or of those beside it.
    std::string tensor = {}; ///< Which tensor, data set or member, where there are several.
    std::string labelColumn = {}; ///< Of the file, of its label file or of its metadata.
    std::string vectorColumn = {}; ///< A column of lists, or a range of plain ones such as "c1:c19".
    Path metadata = {}; ///< A table of further columns, joined by label or else by order.
    bool lowerCase = false; ///< See LabelRules for these two.
    bool rawTokens = false;
    bool metadataByOrder = false; ///< See FileChoices.
    Index vectorWidth = 0; ///< See ColumnRequest::width.

    bool operator==(const ReadOptions &) const = default;
};

/// The file has several tensors, data sets or members that could be meant, or not the one that was named.
class ChoiceNeeded : public Error
{
public:
    ChoiceNeeded(const Error &error, std::vector<std::string> names) : Error(error), choices(std::move(names)) { }

    std::vector<std::string> choices; ///< For ReadOptions::tensor.
};

/// Lists the `names`, each a `kind` such as "tensor". `wanted` is the one that was asked for in vain, if any was.
ChoiceNeeded choiceNeeded(const Path &path, const std::vector<std::string> &names, std::string_view kind,
                          const std::string &wanted, std::string_view qualifier = {});

} // namespace alignscope
