#include "core/learn/compressor.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope {

Network trainCompressor(const MatrixView &rows, Index width, Random &random)
{
    constexpr int steps = 300;
    constexpr Index freeUnits = 128;
    const Matrix axes = principalAxes(centred(leading(rows, 5000)), width).vectors;
    Network encoder(axes, 1, freeUnits, random);
    Network decoder(axes.transpose(), 1, freeUnits, random);
    Optimiser ofEncoder(Optimiser::Kind::Adam);
    Optimiser ofDecoder(Optimiser::Kind::Adam);
    for (int step = 0; step < steps; ++step) {
        const Matrix batch = gather(rows, random.sample(rows.rows(), 256));
        const Matrix codes = encoder.forward(batch);
        const Matrix errors = decoder.forward(codes) - batch;
        encoder.backward(batch, decoder.backward(codes, errors, Pass::Wanted::Both), Pass::Wanted::Parameters);
        const double rate = 1e-3 * (1 - static_cast<double>(step) / steps);
        encoder.update(ofEncoder, rate);
        decoder.update(ofDecoder, rate);
    }
    return encoder;
}

} // namespace alignscope
