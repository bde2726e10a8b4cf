#pragma once

#include "core/compute/mmd.h"
#include "core/io/vectors/vector_files.h"
#include "core/model/settings.h"

/// The toy problem of Hamilton's Figure 1: points in the plane, turned and blurred.
namespace alignscope {

struct ToySettings
{
    std::string shape = "square";
    double angle = 255;
    double noise = 0.1;
    Index points = 2000;
    Index pairs = 1;
    double alpha = 0.001;
    double scale = 1;
    double kernelDecades = 4;
    Index seed = 0;
    bool biased = false;
    bool independent = false;

    void describe(OptionBinder &bind);
};

/// Those settings, as the lab's controls and the landscape command's flags.
const OptionSpecs &toyOptions();

struct Toy
{
    ToySettings settings;
    Matrix source;
    Matrix target;
    Index pairs = 0; ///< Row i of the source belongs with row i of the target, for this many rows.

    GaussianKernel kernel() const;
    Estimator estimator() const;
    /// The weight of the paired loss: 0 without pairs.
    double alpha() const { return pairs > 0 ? settings.alpha : 0; }
    /// The largest distance of a point from the origin.
    double radius() const;
};

/// `ownPoints`, if it has rows, stands in for the shape. Throws OptionError for a wrong setting.
Toy makeToy(const OptionValues &options, const Matrix &ownPoints = {});

/// A user's points, centred and scaled to the square's size so that the noise and the kernel mean the same for them.
/// Throws Error unless the file has two dimensions.
Matrix readToyPoints(const Path &path, const ReadOptions &reading = {});

struct ToyPreset
{
    std::string name;
    std::string title;
    std::string notice; ///< What to look at, in two sentences.
    OptionValues settings;
    bool supervised = false; ///< Whether training begins on the pairs alone.
};

/// The toy lab opens on the first.
const std::vector<ToyPreset> &toyPresets();
/// The choice among their names.
OptionSpec toyPresetOption();
/// Throws OptionError for an unknown name.
const ToyPreset &toyPreset(std::string_view name);

} // namespace alignscope
