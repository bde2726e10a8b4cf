#include "core/analysis/transfer.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace alignscope {
namespace {

struct Vote
{
    Index winner = 0; ///< A target row that has the chosen value.
    Index votes = 0;
};

/// `voters` are target rows, the nearest first.
Vote commonestValue(const Indices &voters, const Column &column)
{
    std::map<std::string_view, Index> counts;
    for (const Index voter : voters)
        ++counts[column.text(voter)];
    Vote best;
    for (const Index voter : voters)
        best = counts[column.text(voter)] > best.votes ? Vote{voter, counts[column.text(voter)]} : best;
    return best;
}

Vote medianValue(Indices voters, const Column &column, const Grouping &fifths)
{
    std::stable_sort(voters.begin(), voters.end(),
                     [&](Index a, Index b) { return column.number(a) < column.number(b); });
    const Index median = voters[(voters.size() - 1) / 2];
    return {median, std::count_if(voters.begin(), voters.end(), [&](Index voter) {
                return fifths.groupOfRow[voter] == fifths.groupOfRow[median];
            })};
}

/// For each source row, from 1 if the target has rows like it to 0 if it has none. The distance to the target's nearest
/// rows is compared with the larger of two others: from the row to its own side's nearest, and from those targets to
/// theirs (the local outlier factor).
Eigen::ArrayXf familiarity(const SpaceView &space)
{
    constexpr Index mostPivots = 8000;
    constexpr Index nearest = 5;
    // Ratios of 1 − cosine. Two samples of one kind stay under the first.
    constexpr float ordinary = 2;
    constexpr float foreign = 4;
    const Matrix sources = gather(space.sources, evenlySpaced(space.sources.rows(), mostPivots));
    const Matrix targets = gather(space.targets, evenlySpaced(space.targets.rows(), mostPivots));
    const auto gapsOf = [](const Neighbours &found) -> Eigen::ArrayXf {
        return (1 - found.scores.rightCols(1).array()).max(1e-6F);
    };
    const Neighbours across = topK(space.sources, targets, nearest);
    const Eigen::ArrayXf ofTargets = gapsOf(topK(targets, targets, nearest + 1));
    Eigen::ArrayXf usual = gapsOf(topK(space.sources, sources, nearest + 1));
    for (Index row = 0; row < usual.size(); ++row)
        usual[row] = std::max(usual[row], ofTargets(across.rows.row(row)).mean());
    const Eigen::ArrayXf ratios = gapsOf(across) / usual;
    // A map may leave all rows a little apart from the target's, so the best-matched rows set the standard.
    return ((foreign - ratios / std::max(1.0F, quantileOf(ratios, 0.2))) / (foreign - ordinary)).max(0).min(1);
}

Indices rowsWithValue(const Column &column)
{
    Indices rows;
    for (Index row = 0; row < column.rows(); ++row) {
        if (!column.text(row).empty())
            rows.push_back(row);
    }
    return rows;
}

/// pandas writes class 3 as 3.0 in a column that has a gap.
bool haveSameValue(const Column &a, const Column &b, Index row)
{
    return a.text(row) == b.text(row) || (a.number(row) == b.number(row) && std::abs(a.number(row)) < 1e15);
}

Confusion confusionOf(const Column &own, const Column &given, const Indices &rows)
{
    RawColumn both;
    for (const Index row : rows) {
        both.cells.push_back({haveSameValue(own, given, row) ? given.text(row) : own.text(row), Cell::Type::Text});
        both.cells.push_back({given.text(row), Cell::Type::Text});
    }
    const Grouping groups = Column(std::move(both)).groupedByValue(50);
    Confusion confusion{groups.names, {groups.names.size(), Indices(groups.names.size())}};
    for (size_t i = 0; i < rows.size(); ++i)
        ++confusion.counts[groups.groupOfRow[2 * i]][groups.groupOfRow[2 * i + 1]];
    return confusion;
}

std::optional<double> correlationOf(const Column &own, const Column &given, const Indices &rows)
{
    Eigen::VectorXd a(rows.size());
    Eigen::VectorXd b(rows.size());
    for (Index i = 0; i < a.size(); ++i) {
        a[i] = own.number(rows[i]);
        b[i] = given.number(rows[i]);
    }
    a.array() -= a.mean();
    b.array() -= b.mean();
    const double correlation = a.dot(b) / (a.norm() * b.norm());
    return std::isfinite(correlation) ? std::optional(correlation) : std::nullopt;
}

} // namespace

void TransferSettings::describe(OptionBinder &bind)
{
    bind.number(neighbours, {"neighbours", {}}, {1, 1000},
                "The target rows that vote. The winner's share of them is the basis of its confidence.");
}

Transfer transferColumn(const SpaceView &space, const EmbeddingSet &source, const EmbeddingSet &target,
                        const TransferSettings &settings, const Verdict &verdict)
{
    const Column &column = requireColumn(target, settings.column);
    const Indices known = rowsWithValue(column);
    if (known.empty())
        throw fileError(target.name(), concat("has no value in its column ", inQuotes(settings.column)));
    const bool allKnown = std::ssize(known) == target.rows();
    const Matrix some = allKnown ? Matrix() : gather(space.targets, known);
    Indices queries(source.rows());
    std::iota(queries.begin(), queries.end(), 0);
    const Neighbours found = retrieve({space.sources, allKnown ? space.targets : MatrixView(some)}, queries,
                                      settings.neighbours, settings.rule);

    const Eigen::ArrayXf familiar = familiarity(space);
    const Grouping fifths = column.holdsFractions() ? column.grouped(5) : Grouping();
    RawColumn values{settings.column};
    std::vector<double> confidences;
    Indices voters(found.rows.cols());
    for (const Index row : queries) {
        for (Index rank = 0; rank < found.rows.cols(); ++rank)
            voters[rank] = known[found.rows(row, rank)];
        const Vote vote =
            column.holdsFractions() ? medianValue(voters, column, fifths) : commonestValue(voters, column);
        values.cells.push_back({column.text(vote.winner), Cell::Type::Text});
        confidences.push_back(verdict.trustInKinds() * familiar[row] * static_cast<double>(vote.votes)
                              / static_cast<double>(voters.size()));
    }

    Transfer transfer{Column(std::move(values)), std::move(confidences)};
    const Column *own = source.column(settings.column);
    const Indices scored = own != nullptr ? rowsWithValue(*own) : Indices();
    if (!scored.empty() && column.holdsFractions()) {
        transfer.correlation = correlationOf(*own, transfer.values, scored);
    } else if (!scored.empty()) {
        const auto right = std::count_if(scored.begin(), scored.end(),
                                         [&](Index row) { return haveSameValue(*own, transfer.values, row); });
        transfer.accuracy = static_cast<double>(right) / static_cast<double>(scored.size());
        transfer.confusion = confusionOf(*own, transfer.values, scored);
    }
    return transfer;
}

Table transferTable(const Transfer &transfer, const EmbeddingSet &source)
{
    const std::string &name = transfer.values.name();
    const Column *own = source.column(name);
    Table table{{"label", name == "label" || name == "confidence" ? "target_" + name : name, "confidence"}};
    if (own != nullptr)
        table.header.push_back("source_" + name);
    table.rows.resize(source.rows() + source.leftOut().size(),
                      std::vector<Table::Cell>(table.header.size(), std::string()));
    for (const auto &[row, label] : source.leftOut())
        table.rows[row][0] = label;
    // As text, a negative number would be guarded like a formula.
    const auto cellOf = [](const Column &column, Index row) {
        return column.number(row) < 0 ? Table::Cell(column.number(row)) : Table::Cell(column.text(row));
    };
    for (Index row = 0; row < source.rows(); ++row) {
        auto &cells = table.rows[source.rowInFile(row)];
        cells = {source.labels()[row], cellOf(transfer.values, row), transfer.confidences[row]};
        if (own != nullptr)
            cells.push_back(cellOf(*own, row));
    }
    return table;
}

} // namespace alignscope
