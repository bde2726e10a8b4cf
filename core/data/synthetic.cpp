#include "core/data/synthetic.h"

#include "core/data/error.h"
#include "core/data/text.h"

#include <array>
#include <cmath>
#include <numbers>

namespace alignscope {
namespace {

using Point = Eigen::RowVector2d;
constexpr double turn = 2 * std::numbers::pi;

Point polar(double radius, double angle)
{
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

// Each draw has a statement of its own: the order in which arguments are evaluated is the compiler's choice.
Point blur(Random &random, double deviation)
{
    const double x = random.normal();
    return Point(x, random.normal()) * deviation;
}

Point square(Random &random)
{
    const double x = random.uniform();
    return {x - 0.5, random.uniform() - 0.5};
}

Point triangle(Random &random)
{
    const auto corner = [](int i) { return polar(0.8, turn * (0.25 + i / 3.0)); };
    const double along = std::sqrt(random.uniform());
    const double across = random.uniform();
    return (1 - along) * corner(0) + along * ((1 - across) * corner(1) + across * corner(2));
}

Point star(Random &random)
{
    const auto spoke = static_cast<double>(random.below(6));
    const Point centre = polar(0.05 + 0.7 * random.uniform(), turn * spoke / 6);
    return centre + blur(random, 0.02);
}

Point ring(Random &random)
{
    const double radius = 0.45 + 0.15 * random.uniform();
    return polar(radius, turn * random.uniform());
}

Point moons(Random &random)
{
    const Point upper = polar(0.45, turn / 2 * random.uniform()) - Point(0.225, 0.11);
    const double side = random.below(2) == 0 ? 1 : -1;
    return side * upper + blur(random, 0.025);
}

Point spiral(Random &random)
{
    const double along = std::sqrt(random.uniform());
    return polar(0.7 * along, 1.75 * turn * along) + blur(random, 0.015);
}

Point clusters(Random &random)
{
    static constexpr std::array<std::array<double, 2>, 5> centres{
        {{0.5, 0.15}, {-0.05, 0.5}, {-0.55, 0.05}, {-0.2, -0.45}, {0.3, -0.25}}};
    const auto [x, y] = centres[random.below(std::ssize(centres))];
    return Point(x, y) + blur(random, 0.06);
}

Point gaussian(Random &random)
{
    return blur(random, 0.25);
}

constexpr std::array<std::pair<std::string_view, Point (*)(Random &)>, 8> shapes{{{"square", square},
                                                                                  {"triangle", triangle},
                                                                                  {"star", star},
                                                                                  {"ring", ring},
                                                                                  {"moons", moons},
                                                                                  {"spiral", spiral},
                                                                                  {"clusters", clusters},
                                                                                  {"gaussian", gaussian}}};

} // namespace

const std::vector<std::string> &shapeNames()
{
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        all.reserve(shapes.size());
        for (const auto &shape : shapes)
            all.emplace_back(shape.first);
        return all;
    }();
    return names;
}

Matrix drawShape(std::string_view shape, Index points, Random &random)
{
    for (const auto &[name, draw] : shapes) {
        if (name == shape) {
            Matrix rows(points, 2);
            for (Index row = 0; row < points; ++row)
                rows.row(row) = draw(random).cast<float>();
            return rows;
        }
    }
    throw OptionError(concat("there is no shape ", inQuotes(shape), "; there are ", join(shapeNames(), ", ")));
}

Matrix planeTurn(double degrees, bool mirrored, Index rows, Index columns)
{
    const Eigen::RowVector2f first = polar(1, -degrees * turn / 360).cast<float>();
    Matrix map = Matrix::Identity(std::max<Index>(rows, 2), std::max<Index>(columns, 2));
    map.topLeftCorner<2, 2>() << first.x(), first.y(), -first.y(), first.x();
    if (mirrored)
        map.row(1) *= -1;
    return map.topLeftCorner(rows, columns);
}

double turnAngle(const MatrixView &map)
{
    return wrapDegrees(std::atan2(-map(0, 1), map(0, 0)) * 360 / turn);
}

double wrapDegrees(double degrees)
{
    return std::fmod(std::fmod(degrees, 360) + 360, 360);
}

LinearSet drawLinearSet(const LinearSetSettings &settings)
{
    constexpr Index heldOut = 2000;
    const Index width = settings.dimensions;
    Random random(settings.seed);
    const Matrix truth = random.normalMatrix(width, width);
    const Matrix centres = random.normalMatrix(settings.clusters, width);
    const auto draw = [&](Index rows, Matrix &source, Matrix &target) {
        source = random.normalMatrix(rows, width);
        // Clusters keep the variance at 1: nine tenths of it lies between them.
        for (Index row = 0; settings.clusters > 0 && row < rows; ++row)
            source.row(row) =
                std::sqrt(0.1F) * source.row(row) + std::sqrt(0.9F) * centres.row(random.below(settings.clusters));
        target = random.normalMatrix(rows, width) * static_cast<float>(std::sqrt(settings.noiseVariance));
        target.noalias() += source * truth;
    };
    LinearSet set;
    draw(settings.points, set.source, set.target);
    draw(heldOut, set.heldOutSource, set.heldOutTarget);
    return set;
}

EmbeddingSetPtr generatedSet(std::string name, Matrix vectors)
{
    std::vector<std::string> labels = rowNumberLabels(vectors.rows());
    return std::make_shared<const EmbeddingSet>(
        VectorTable{std::move(labels), std::move(vectors), std::move(name), "generated", {}});
}

RowPairs leadingPairs(Index count)
{
    RowPairs pairs(count);
    for (Index row = 0; row < count; ++row)
        pairs[row] = {row, row};
    return pairs;
}

} // namespace alignscope
