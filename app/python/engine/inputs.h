#pragma once

#include "app/python/engine/call.h"
#include "app/python/engine/values.h"
#include "core/data/lexicon.h"
#include "core/model/space_record.h"

/// The sides and the pairs that Python hands in. Each is made with the GIL, and used by one Call's work.
namespace alignscope::python {

struct Rows
{
    FloatRows vectors;
    VectorTable table; ///< All but the vectors. It has no labels if the rows have none.

    /// A set that borrows the vectors, so it must not outlive this object. Uses the table up.
    /// For a map that it is to go through, its columns are put in the order that the map was `fittedOn`.
    EmbeddingSetPtr takeSet(Call &call, Side side, const SpaceRecords &fittedOn = {});
    const std::vector<std::string> &labels();
};

/// A row's number in the array, or its label.
using RowName = std::variant<Index, std::string>;

RowName rowNameOf(nb::handle name);

/// The set's row. Empty for an unknown label or a row that was left out. Throws Error for a number beyond the array.
std::optional<Index> findRow(const EmbeddingSet &set, const RowName &name);

/// Each of the set's rows by its number in the array.
Indices keptRows(const EmbeddingSet &set);

struct Pairs
{
    std::string name; ///< What messages call them.
    std::vector<std::pair<RowName, RowName>> pairs;
    bool inFile = false; ///< They are yet to be read from the file of that name.
    std::string encoding;

    /// Passes its warnings on. Throws Error if there are pairs, but none is in both sets.
    Lexicon lookUpIn(Call &call, const EmbeddingSet &source, const EmbeddingSet &target) const;
};

} // namespace alignscope::python
