#include "core/join/parts.h"

#include "core/align/groups.h"
#include "core/align/methods.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <numeric>

namespace alignscope {

void JoinSettings::describe(OptionBinder &bind)
{
    bind.text(by, {"by", "Batches"},
              "The column that names each row's batch, or several between commas. By default each file is a part.")
        .basic();
    bind.text(reference, {"reference", "Reference"},
              "A part that stays where it is, so that the shared space is its own. By default all move.")
        .basic();
    bind.text(controls, {"controls", "Controls"},
              "Only rows with this COLUMN=VALUE show what a batch does. The correction goes to all.")
        .basic();
    bind.text(groups, {"groups", "Groups"},
              "A column such as a class. A row moves toward rows with its value, and never toward those with another. "
              "Most rows may lack a value.")
        .basic();
    bind.text(check, {"check", "Check"},
              "A column that should survive the correction, such as a cell type. It is measured before and after, and "
              "never trains.")
        .basic();
    bind.toggle(identical, {"identical", "Shared labels are pairs"},
                "Rows of two parts that share a label, or in bare arrays a number, are pairs.")
        .basic();
    bind.choice(features, {"features", "Features"}, {"auto", "same", "different"},
                "Whether column i means the same in all files. By default the data decide.");
    const OptionSpec ofSeed = seedOption();
    bind.number(seed, {ofSeed.name, ofSeed.label}, {ofSeed.minimum, ofSeed.maximum}, ofSeed.help);
}

RowPool::RowPool(std::vector<EmbeddingSetPtr> sets) : m_sets(std::move(sets)), m_firstRows{0}
{
    for (const EmbeddingSetPtr &set : m_sets)
        m_firstRows.push_back(m_firstRows.back() + set->rows());
}

size_t RowPool::setOf(Index row) const
{
    return std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin() - 1;
}

Matrix RowPool::vectors(const Indices &rows) const
{
    Matrix out(std::ssize(rows), m_sets[rows.empty() ? 0 : setOf(rows.front())]->dimensions());
    for (Index place = 0; place < out.rows(); ++place) {
        const size_t set = setOf(rows[place]);
        out.row(place) = m_sets[set]->vectors().row(rows[place] - m_firstRows[set]);
    }
    return out;
}

const std::string &RowPool::label(Index row) const
{
    const size_t set = setOf(row);
    return m_sets[set]->labels()[row - m_firstRows[set]];
}

std::vector<std::string> RowPool::values(const std::string &column, const Indices &rows) const
{
    std::vector<const Column *> columns(m_sets.size());
    std::ranges::transform(m_sets, columns.begin(),
                           [&](const EmbeddingSetPtr &set) { return &requireColumn(*set, column); });
    std::vector<std::string> all(rows.size());
    std::ranges::transform(rows, all.begin(), [&](Index row) {
        const size_t set = setOf(row);
        return valueOf(columns[set]->text(row - m_firstRows[set]));
    });
    return all;
}

std::vector<std::string> columnsNamed(const std::string &by, const std::function<bool(const std::string &)> &exists)
{
    if (exists(by))
        return {by};
    std::vector<std::string> names;
    std::istringstream list(by);
    for (std::string name; std::getline(list, name, ',');)
        names.emplace_back(trimmed(name));
    return names;
}

std::string partNameOf(const std::vector<std::string> &values)
{
    return std::ranges::any_of(values, &std::string::empty) ? ""
        : values.size() == 1                                ? values.front()
                                                            : join(values, "/");
}

EmbeddingSetPtr Parts::setOf(const Part &part) const
{
    for (size_t place = 0; place < pool.sets().size(); ++place) {
        const EmbeddingSetPtr &set = pool.sets()[place];
        if (part.rows.front() == pool.firstRowOf(place) && part.rows.back() + 1 == pool.firstRowOf(place + 1)
            && std::ssize(part.rows) == set->rows())
            return set;
    }
    VectorTable table{{}, pool.vectors(part.rows), part.name, {}, {}};
    for (const Index row : part.rows)
        table.labels.push_back(pool.label(row));
    table.labelRules.keepsRepeats = true;
    table.dimensionNames = pool.sets().front()->dimensionNames();
    return std::make_shared<const EmbeddingSet>(std::move(table));
}

Parts::Parts(std::vector<EmbeddingSetPtr> sets, const std::vector<std::string> &names, const std::string &by)
    : pool(std::move(sets))
{
    std::unordered_map<std::string, size_t> places;
    Indices unplaced;
    for (size_t place = 0; place < pool.sets().size(); ++place) {
        const EmbeddingSet &set = *pool.sets()[place];
        std::vector<const Column *> columns;
        for (const std::string &name :
             columnsNamed(by, [&](const std::string &one) { return !by.empty() && set.column(one) != nullptr; }))
            columns.push_back(&requireColumn(set, name));
        std::vector<std::string> values(columns.size());
        for (Index row = 0; row < set.rows(); ++row) {
            std::ranges::transform(columns, values.begin(),
                                   [&](const Column *column) { return valueOf(column->text(row)); });
            const std::string name = columns.empty() ? names.at(place) : partNameOf(values);
            if (!name.empty() && places.try_emplace(name, all.size()).second)
                all.push_back({name, {}});
            (name.empty() ? unplaced : all[places[name]].rows).push_back(pool.firstRowOf(place) + row);
        }
    }
    if (all.empty())
        throw Error(concat("no row has a value of ", inQuotes(by)));
    if (!by.empty() && all.size() > 1 && 3 * std::ssize(all) > pool.rows())
        throw Error(concat(inQuotes(by), " has ", counted(std::ssize(all), "different value"), " in ",
                           counted(pool.rows(), "row"), ", so it names rows and not batches"));
    if (!unplaced.empty())
        warnings.push_back(concat(counted(std::ssize(unplaced), "row"), " without a value of ", inQuotes(by),
                                  " left where they are, such as ", inQuotes(pool.label(unplaced.front()))));
}

} // namespace alignscope
