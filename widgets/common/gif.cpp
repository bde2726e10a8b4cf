#include "widgets/common/gif.h"

#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <QHash>

#include <cgif.h>

#include <algorithm>

namespace alignscope {
namespace {

/// One of a GIF's 256 colours marks the pixels that stay as they were.
constexpr Index gifColours = 255;
/// So many of the commonest colours, those of the paper, the type and the flat fills, are kept exactly.
constexpr Index exactColours = 24;
constexpr Index framesForPalette = 5;

/// One for all frames, so that nothing flickers.
QList<QRgb> gifPalette(const Animation &animation)
{
    QHash<QRgb, Index> counts;
    for (const Index frame : evenlySpaced(animation.frames, framesForPalette)) {
        const QImage image = animation.draw(static_cast<int>(frame));
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                ++counts[image.pixel(x, y)];
        }
    }
    QList<QRgb> colours = counts.keys();
    std::ranges::sort(colours, {}, [&](QRgb colour) { return std::pair(-counts.value(colour), colour); });
    if (colours.size() <= gifColours)
        return colours;

    Matrix rarer(colours.size() - exactColours, 3);
    for (Index row = 0; row < rarer.rows(); ++row) {
        const QRgb colour = colours[exactColours + row];
        rarer.row(row) = Eigen::RowVector3i(qRed(colour), qGreen(colour), qBlue(colour)).cast<float>();
    }
    colours.resize(exactColours);
    Random random(0);
    const Matrix centres = kMeans(rarer, gifColours - exactColours, random, onSampleFor(gifColours)).centres;
    for (const auto &centre : centres.rowwise())
        colours.append(qRgb(qRound(centre[0]), qRound(centre[1]), qRound(centre[2])));
    return colours;
}

/// Row after row, without the padding that a QImage has.
std::vector<std::uint8_t> paletteIndices(const QImage &image, const QList<QRgb> &palette)
{
    const QImage indexed = image.convertToFormat(QImage::Format_Indexed8, palette, Qt::ThresholdDither);
    std::vector<std::uint8_t> indices;
    for (int y = 0; y < indexed.height(); ++y)
        indices.insert(indices.end(), indexed.constScanLine(y), indexed.constScanLine(y) + indexed.width());
    return indices;
}

} // namespace

std::string gifOf(const Animation &animation, double restingSeconds)
{
    const QList<QRgb> palette = gifPalette(animation);
    std::vector<std::uint8_t> channels;
    for (const QRgb colour : palette) {
        for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour)})
            channels.push_back(static_cast<std::uint8_t>(channel));
    }
    const QSize size = animation.draw(0).size();
    std::string bytes;
    CGIF_Config config{};
    config.pGlobalPalette = channels.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.size());
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(size.width());
    config.height = static_cast<std::uint16_t>(size.height());
    config.pContext = &bytes;
    config.pWriteFn = [](void *into, const std::uint8_t *data, size_t count) {
        static_cast<std::string *>(into)->append(reinterpret_cast<const char *>(data), count);
        return 0;
    };

    std::unique_ptr<CGIF, decltype(&cgif_close)> gif(cgif_newgif(&config), cgif_close);
    bool written = gif != nullptr;
    for (int frame = 0; written && frame < animation.frames; ++frame) {
        WorkScope::current().checkpoint();
        std::vector<std::uint8_t> indices = paletteIndices(animation.draw(frame), palette);
        CGIF_FrameConfig next{};
        next.pImageData = indices.data();
        next.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        next.delay = static_cast<std::uint16_t>(
            qRound(100 * (frame + 1 == animation.frames ? restingSeconds : 1.0 / animation.framesPerSecond)));
        written =
            std::ssize(indices) == Index{size.width()} * size.height() && cgif_addframe(gif.get(), &next) == CGIF_OK;
    }
    if (!written || cgif_close(gif.release()) != CGIF_OK)
        throw Error("the frames could not be made into a GIF");
    return bytes;
}

} // namespace alignscope
