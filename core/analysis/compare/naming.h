#pragma once

#include "core/analysis/compare/compare.h"
#include "core/analysis/compare/scan.h"

namespace alignscope {

/// Finds the values of the columns that go with a change. The chance that one question finds any by chance alone is at
/// most the level.
class ColumnTests
{
public:
    /// Takes the columns of categories or numbers that both samples have. The pool must outlive it.
    ColumnTests(const Pool &pool, double level);

    /// Values with their shares in the source and in the target, the clearest first.
    std::vector<ValueShares> betweenSides() const;
    /// Values that are commoner among these rows than among the rest, the clearest first.
    std::vector<ValueShares> commonerIn(const Indices &rows) const;

private:
    std::vector<ValueShares> against(const Indices &rows, bool onlyCommoner, size_t most) const;

    const Pool &m_pool;
    std::vector<std::pair<std::string, Grouping>> m_columns;
    double m_threshold = 0;
};

/// The patches with their names, examples and values, but without their places.
std::vector<ChangedRegion> namedRegions(const Pool &pool, const std::vector<Patch> &patches,
                                        const ColumnTests &columns);

/// What tells a person most about each row: a column of sentences if the labels are mere keys. Otherwise null.
const Column *proseColumn(const EmbeddingSet &set);

/// Safe to print, on one line, and cut to about that many bytes.
std::string shortText(std::string_view bytes, size_t most);

} // namespace alignscope
