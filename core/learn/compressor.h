#pragma once

#include "core/learn/network.h"

namespace alignscope {

/// Yang's compressing network, for rows like these. Trained through MMD it would collapse, so it is the first half of
/// an autoencoder, which begins as their principal components.
Network trainCompressor(const MatrixView &rows, Index width, Random &random);

} // namespace alignscope
