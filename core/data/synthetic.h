#pragma once

#include "core/data/lexicon.h"
#include "core/data/random.h"

/// Generated data, for which the true map is known.
namespace alignscope {

/// "square", "triangle", "star", "ring", "moons", "spiral", "clusters" and "gaussian".
const std::vector<std::string> &shapeNames();

/// Points in the plane around the origin, about as large as the unit square.
Matrix drawShape(std::string_view shape, Index points, Random &random);

/// The map that turns row vectors clockwise in their first two coordinates. Mirroring negates the second one first.
Matrix planeTurn(double degrees, bool mirrored = false, Index rows = 2, Index columns = 2);
/// The angle of such a map, in [0, 360).
double turnAngle(const MatrixView &map);
/// The same angle in [0, 360).
double wrapDegrees(double degrees);

/// Hamilton's experiment: Y = X·A + noise, for a matrix A of standard normal entries.
struct LinearSetSettings
{
    Index dimensions = 30;
    Index points = 100000;
    Index clusters = 0; ///< With 0, X is a standard Gaussian, as in the paper.
    double noiseVariance = 0.1;
    std::uint64_t seed = 0;
};

struct LinearSet
{
    Matrix source; ///< Row i belongs with row i of `target`.
    Matrix target;
    Matrix heldOutSource; ///< Further rows, for scoring only.
    Matrix heldOutTarget;
};

LinearSet drawLinearSet(const LinearSetSettings &settings);

/// Rows labelled by their numbers.
EmbeddingSetPtr generatedSet(std::string name, Matrix vectors);
/// Row i with row i, for the first `count` rows.
RowPairs leadingPairs(Index count);

} // namespace alignscope
