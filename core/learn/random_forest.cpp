#include "core/learn/random_forest.h"

#include "core/compute/scheduler.h"
#include "core/data/error.h"

#include <algorithm>
#include <span>

namespace alignscope {
namespace {

/// Nodes as forest.h has them, numbered within their tree, whose root is the first.
using Tree = std::vector<Eigen::RowVector4f>;

struct Split
{
    Index column = -1;
    float threshold = 0;
    double gain = -1;
};

/// The one that takes away the most squared error. It has no column if the rows are all the same.
Split bestSplit(const Matrix &x, const Matrix &y, std::span<Index> rows, const Eigen::VectorXf &draws, Index tried,
                Random &random)
{
    RowVector total = RowVector::Zero(y.cols());
    double count = 0;
    for (const Index row : rows) {
        total += draws[row] * y.row(row);
        count += draws[row];
    }
    Split best;
    RowVector left(y.cols());
    for (const Index column : random.sample(x.cols(), x.cols())) {
        if (tried-- <= 0 && best.column >= 0)
            break;
        std::sort(rows.begin(), rows.end(),
                  [&](Index a, Index b) { return std::pair(x(a, column), a) < std::pair(x(b, column), b); });
        left.setZero();
        double leftCount = 0;
        for (size_t i = 0; i + 1 < rows.size(); ++i) {
            left += draws[rows[i]] * y.row(rows[i]);
            leftCount += draws[rows[i]];
            const float below = x(rows[i], column);
            const float above = x(rows[i + 1], column);
            const double gain = left.squaredNorm() / leftCount + (total - left).squaredNorm() / (count - leftCount);
            if (const float middle = below / 2 + above / 2; below < above && gain > best.gain)
                best = {column, middle < above ? middle : below, gain};
        }
    }
    return best;
}

Tree growTree(const Matrix &x, const Matrix &y, Index tried, Random &random)
{
    Eigen::VectorXf draws = Eigen::VectorXf::Zero(x.rows());
    for (Index i = 0; i < x.rows(); ++i)
        ++draws[random.below(x.rows())];
    Indices rows;
    for (Index row = 0; row < x.rows(); ++row) {
        if (draws[row] > 0)
            rows.push_back(row);
    }
    Tree tree;
    std::vector<std::span<Index>> nodes{rows};
    for (size_t node = 0; node < nodes.size(); ++node) {
        const std::span<Index> own = nodes[node];
        const Split split = own.size() > 1 ? bestSplit(x, y, own, draws, tried, random) : Split();
        if (split.column < 0) {
            tree.emplace_back(-1, 0, own[random.below(std::ssize(own))], 0);
            continue;
        }
        const auto middle = std::stable_partition(own.begin(), own.end(),
                                                  [&](Index row) { return x(row, split.column) <= split.threshold; });
        tree.emplace_back(static_cast<float>(split.column), split.threshold, static_cast<float>(nodes.size()),
                          static_cast<float>(nodes.size() + 1));
        nodes.emplace_back(own.begin(), middle);
        nodes.emplace_back(middle, own.end());
    }
    return tree;
}

Matrix packed(const std::vector<Tree> &trees, Index inputWidth, Index leaves)
{
    Index total = 1;
    for (const Tree &tree : trees)
        total += std::ssize(tree);
    if (total >= 1 << 24)
        throw Error("the forest is too large to store: use fewer trees or pairs");
    Matrix nodes(total, 4);
    nodes.row(0) = Eigen::RowVector4<Index>(inputWidth, leaves, std::ssize(trees), 0).cast<float>();
    Index offset = std::ssize(trees);
    for (Index number = 0; number < std::ssize(trees); ++number) {
        const Tree &tree = trees[number];
        for (Index node = 0; node < std::ssize(tree); ++node) {
            auto row = nodes.row(node == 0 ? 1 + number : offset + node);
            row = tree[node];
            if (row[0] >= 0)
                row.tail(2).array() += static_cast<float>(offset);
        }
        offset += std::ssize(tree) - 1;
    }
    return nodes;
}

} // namespace

void growForest(const Matrix &x, const Matrix &y, Index trees, Index tried, Random &random,
                const std::function<void(const Chain &, double)> &onTrees)
{
    std::vector<Tree> grown;

    while (std::ssize(grown) < trees) {
        const Index before = std::ssize(grown);
        std::vector<Random> draws;
        std::generate_n(std::back_inserter(draws), std::min(trees - before, std::max<Index>(8, trees / 12)),
                        [&] { return random.fork(); });
        grown.resize(before + draws.size());
        parallelFor(std::ssize(draws), [&](Index i, int) { grown[before + i] = growTree(x, y, tried, draws[i]); });
        onTrees({{Transform::Kind::Forest, packed(grown, x.cols(), x.rows())}, Transform::linear(y)},
                static_cast<double>(grown.size()) / static_cast<double>(trees));
    }
}

} // namespace alignscope
