#include "core/toy/toy.h"

#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/data/synthetic.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"

namespace alignscope {

namespace {

/// In a table of vectors, a first column of whole numbers holds labels. Beside one other column, it is x.
Matrix coordinatesIn(const VectorTable &table)
{
    const auto isNumber = [](const std::string &label) { return parseNumber(label).has_value(); };
    if (table.vectors.cols() != 1 || table.labels == rowNumberLabels(table.vectors.rows())
        || !std::all_of(table.labels.begin(), table.labels.end(), isNumber))
        return table.vectors;
    Matrix points = table.vectors.replicate(1, 2);
    for (Index row = 0; row < points.rows(); ++row)
        points(row, 0) = parseNumber(table.labels[row]).value_or(0);
    return points;
}

} // namespace

void ToySettings::describe(OptionBinder &bind)
{
    bind.choice(shape, {"shape", "Shape"}, shapeNames(), "The shape that the source points are drawn from.").basic();
    bind.number(angle, {"angle", "True angle"}, {-3600, 3600}, "How far the target is rotated, in degrees clockwise.")
        .basic();
    bind.number(noise, {"noise", "Noise"}, {0, 100}, "The standard deviation of the noise on the target.").basic();
    bind.number(points, {"points", "Points"}, {2, 100000}, "The number of points on each side.").basic();
    bind.number(pairs, {"pairs", "Pairs"}, {0, 100000}, "The number of points whose true partner is known.").basic();
    bind.number(alpha, {"alpha", "Weight α"}, {0, 1}, "The blended loss is α · paired + (1 − α) · MMD².").basic();
    bind.number(scale, {"scale", "Kernel scale"}, {1e-4, 1e3}, "The bandwidth σ of the middle one of the 11 Gaussians.")
        .basic();
    bind.number(kernelDecades, {"kernel-width", "Kernel width"}, {0, 8},
                "The powers of ten between the narrowest Gaussian and the widest.")
        .basic();
    bind.number(seed, {"seed", "Seed"}, {0, 4294967295.0}, "Another random seed draws other points.").basic();
    bind.toggle(biased, {"biased", "Biased estimator"},
                "Keep each point's kernel with itself. It lifts the whole curve, and moves no mode.")
        .basic();
    bind.toggle(independent, {"independent", "Independent target"},
                "Draw the target's points anew instead of rotating the source's. The pairs stay true pairs.")
        .basic();
}

const OptionSpecs &toyOptions()
{
    static const OptionSpecs options = describeOptions<ToySettings>();
    return options;
}

GaussianKernel Toy::kernel() const
{
    return GaussianKernel::multiScale(settings.scale, settings.kernelDecades);
}

Estimator Toy::estimator() const
{
    return settings.biased ? Estimator::Biased : Estimator::Unbiased;
}

double Toy::radius() const
{
    return std::max({source.rowwise().norm().maxCoeff(), target.rowwise().norm().maxCoeff(), 1e-6F});
}

Toy makeToy(const OptionValues &options, const Matrix &ownPoints)
{
    Toy toy{settingsFrom<ToySettings>({toyOptions(), options, "the toy problem"}), {}, {}};
    const ToySettings &settings = toy.settings;
    const bool independent = settings.independent;
    Index points = settings.points;

    // One generator for each use, so that more points or more noise leave the rest of the picture as it was.
    Random random(settings.seed);
    Random ofSource = random.fork();
    Random ofTarget = random.fork();
    Random ofNoise = random.fork();
    Matrix original;
    if (ownPoints.rows() > 0) {
        // An independent target takes rows of the file that the source has not.
        const Index sides = independent ? 2 : 1;
        points = std::min(points, ownPoints.rows() / sides);
        const Matrix drawn = gather(ownPoints, ofSource.sample(ownPoints.rows(), sides * points));
        toy.source = drawn.topRows(points);
        original = drawn.bottomRows(points);
    } else {
        toy.source = drawShape(settings.shape, points, ofSource);
        original = independent ? drawShape(settings.shape, points, ofTarget) : toy.source;
    }
    toy.pairs = std::min(settings.pairs, points);
    original.topRows(toy.pairs) = toy.source.topRows(toy.pairs);
    toy.target = product(original, planeTurn(settings.angle))
        + ofNoise.normalMatrix(points, 2) * static_cast<float>(settings.noise);
    return toy;
}

Matrix readToyPoints(const Path &path, const ReadOptions &reading)
{
    const Matrix all = coordinatesIn(readVectors(path, reading));
    if (all.cols() != 2)
        throw fileError(path, concat(counted(all.cols(), "dimension"), ", but a shape needs exactly 2"));
    Indices finite;
    for (Index row = 0; row < all.rows(); ++row) {
        if (all.row(row).allFinite())
            finite.push_back(row);
    }
    const Matrix points = centred(gather(all, finite));
    const double length = meanLength(points);
    if (points.rows() < 4 || !(length > 0))
        throw fileError(path, "a shape needs at least 4 points, not all in one place");
    constexpr double squareMeanLength = 0.3826;
    return points * static_cast<float>(squareMeanLength / length);
}

const std::vector<ToyPreset> &toyPresets()
{
    static const std::vector<ToyPreset> presets{
        {"four-modes",
         "Four modes",
         "A square looks the same after each quarter turn, so MMD has four minima, equally deep, and only one is the "
         "true map. Launch 36 starts: each rolls into the mode nearest to it.",
         // With the same points on both sides, their sampling noise would make the true mode the deepest.
         {{"pairs", 0}, {"independent", true}, {"seed", 1}}},
        {"one-pair",
         "One pair picks the right one",
         "One noisy pair misses the true angle, but its minimum lies in the right basin. "
         "Press Train: the supervised start follows the pair to that basin, and MMD finds the bottom.",
         {{"alpha", 0.003}, {"independent", true}, {"seed", 6}},
         true},
        {"too-wide",
         "A kernel too wide",
         "A kernel far wider than the square sees only the two means, and the corners vanish from the curve. "
         "Lower the kernel scale and watch the four modes come back.",
         {{"scale", 10.0}, {"kernel-width", 0.0}, {"pairs", 0}, {"independent", true}, {"seed", 3}}},
        {"too-narrow",
         "A kernel too narrow",
         "Each point now sees hardly any other, so the curve is mostly noise and has no slope to follow. "
         "Raise the kernel scale or its width to smooth it out.",
         {{"scale", 0.002}, {"kernel-width", 0.0}, {"pairs", 0}}},
        {"ring",
         "A ring has no answer",
         "A ring fits itself at every angle, so the ripples are sampling noise and none is a mode. "
         "Change the seed and they move; only pairs can tell the angle.",
         {{"shape", "ring"}, {"pairs", 0}, {"independent", true}, {"seed", 2}}},
    };
    return presets;
}

OptionSpec toyPresetOption()
{
    std::vector<std::string> names;
    for (const ToyPreset &preset : toyPresets())
        names.push_back(preset.name);
    return OptionSpec::choice("preset", "Preset", std::move(names), "Settings that show one thing about MMD.");
}

const ToyPreset &toyPreset(std::string_view name)
{
    toyPresetOption().checked(std::string(name));
    return *std::find_if(toyPresets().begin(), toyPresets().end(),
                         [&](const ToyPreset &preset) { return preset.name == name; });
}

} // namespace alignscope
