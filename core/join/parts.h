#pragma once

#include "core/data/lexicon.h"
#include "core/model/settings.h"

/// What a join is given.
namespace alignscope {

struct JoinSettings
{
    enum class Features { Detect, Same, Different };

    std::string by = {};
    std::string reference = {};
    std::string controls = {};
    std::string groups = {};
    std::string check = {};
    Features features = Features::Detect;
    Index seed = 0;
    bool identical = false;

    void describe(OptionBinder &bind);
    bool operator==(const JoinSettings &) const = default;
};

/// The rows of all inputs, counted through them in their order.
class RowPool
{
public:
    explicit RowPool(std::vector<EmbeddingSetPtr> sets);

    const std::vector<EmbeddingSetPtr> &sets() const { return m_sets; }
    Index rows() const { return m_firstRows.back(); }

    Index firstRowOf(size_t set) const { return m_firstRows[set]; }

    /// The rows must have one width.
    Matrix vectors(const Indices &rows) const;
    const std::string &label(Index row) const;
    /// Each of these rows' value as valueOf() gives it. Throws Error if a set lacks the column.
    std::vector<std::string> values(const std::string &column, const Indices &rows) const;

private:
    size_t setOf(Index row) const;

    std::vector<EmbeddingSetPtr> m_sets;
    Indices m_firstRows; ///< Of each set, and then the number of all rows.
};

struct Part
{
    std::string name;
    Indices rows; ///< Of the pool, rising.
};

/// A list of pairs between two parts, which it names.
struct KnownPairs
{
    std::string source;
    std::string target;
    /// Throws Error.
    std::function<Lexicon(const EmbeddingSet &source, const EmbeddingSet &target)> lookUpIn;
};

/// The pool, divided. A row that lacks a value of the dividing column is in no part.
struct Parts
{
    /// By the columns of `by`, which commas separate, or without any by the sets, which `names` then name. Parts are in
    /// the order of their first rows. Throws Error for a division that cannot be meant.
    Parts(std::vector<EmbeddingSetPtr> sets, const std::vector<std::string> &names, const std::string &by);

    /// Its file's own set if it is all of that, and otherwise a copy of its rows with their labels.
    EmbeddingSetPtr setOf(const Part &part) const;

    RowPool pool;
    std::vector<Part> all;
    std::vector<std::string> warnings;
    std::vector<KnownPairs> pairs;
};

using PartsPtr = std::shared_ptr<const Parts>;

/// The columns that `by` names: itself if the set has such a column, and otherwise what commas separate.
std::vector<std::string> columnsNamed(const std::string &by, const std::function<bool(const std::string &)> &exists);
/// The name of the part with these values of those columns. Empty if one is missing.
std::string partNameOf(const std::vector<std::string> &values);

} // namespace alignscope
