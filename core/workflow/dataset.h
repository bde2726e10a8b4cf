#pragma once

#include "core/align/run_spec.h"
#include "core/io/stored/dataset_files.h"
#include "core/model/mapping.h"
#include "core/model/problem.h"
#include "core/model/recipe.h"

namespace alignscope {

/// Rows of generated data that no fit sees, with their true partners.
struct HeldOutRows
{
    Matrix source;
    Matrix target;
    double noiseFloor = 0; ///< The error that even the true map has.

    /// The mean squared error per coordinate. NaN for a snapshot that moves the target too.
    double error(const Mapping &mapping) const;
};

/// A problem, and beside it what a fit is scored on.
struct Dataset
{
    Problem problem;
    Lexicon test; ///< May be empty.
    std::optional<HeldOutRows> heldOut; ///< Only for generated data.
    std::vector<std::string> warnings;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

/// Reports progress to the WorkScope. Throws Error.
Dataset loadDataset(const DatasetFiles &files);

/// The options of generateDataset().
const OptionSpecs &syntheticOptions();
/// One of Hamilton's synthetic sets, or its clustered variant.
Dataset generateDataset(const Options &options);

/// The spec's recipe for this size of problem, on generated data or on others. On generated data, methods other
/// than auto leave the target untouched, as in the paper that measures their error there.
Recipe recipeFor(const RunSpec &spec, const ProblemSize &size, bool generated);

} // namespace alignscope
