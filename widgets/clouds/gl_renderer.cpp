#include "widgets/clouds/gl_renderer.h"

#include "widgets/common/gl_context.h"
#include "widgets/scene/processor_renderer.h"

#include <QOpenGLBuffer>
#include <QOpenGLTexture>
#include <QPainter>

#include <list>
#include <numeric>

namespace alignscope {
namespace {

/// A cell's count and sum of levels fill the first texture, and the counts of its categories the others, four to each.
constexpr int tallyTextures = 1 + Colouring::mostCategories / 4;

/// As cloud.vert reads it.
struct CloudVertex
{
    std::array<float, 3> place;
    std::array<std::uint8_t, 4> traits; ///< Its level, whether it is the target's, and whether it is selected.
};

/// A frame's points in the card's memory, with what they were made from.
struct UploadedFrame
{
    CloudFramePtr frame;
    ColouringPtr colouring;
    SelectionPtr selection;
    QOpenGLBuffer vertices;
    int count = 0;
};

std::vector<CloudVertex> verticesOf(const CloudFrame &frame, const Colouring &colouring, const Selection *selection)
{
    const BySide<Index> rows{frame.sides.source.rows(), frame.sides.target.rows()};
    BySide<std::vector<std::uint8_t>> selected;
    for (const Side side : bothSides) {
        selected[side].resize(rows[side]);
        for (size_t i = 0;
             selection != nullptr && i < selection->rows[side].size() && selection->rows[side][i] < rows[side]; ++i)
            selected[side][selection->rows[side][i]] = 1;
    }
    std::vector<CloudVertex> vertices;
    vertices.reserve(rows.source + rows.target);
    inDrawingOrder(rows, [&](Side side, Index row) {
        const float *place = frame.sides[side].data() + 3 * row;
        vertices.push_back(
            {{place[0], place[1], place[2]},
             {colouring.levelOf(side, row), static_cast<std::uint8_t>(side == Side::Target), selected[side][row], 0}});
    });
    return vertices;
}

class GlRenderer : public PointRenderer
{
public:
    GlRenderer()
    {
        m_gl.makeCurrent();
        GlContext::build(m_dots, "cloud", "cloud_dots");
        GlContext::build(m_tally, "cloud", "cloud_tally");
        GlContext::build(m_density, "cloud_density", "cloud_density");
        GlContext::build(m_lines, "cloud_lines", "cloud_lines");
        m_table.setFormat(QOpenGLTexture::RGBA8_UNorm);
        m_table.setSize(tableWidth, 3);
        m_table.allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8);
        m_table.setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
        m_ends.create();
        m_gl.glEnable(GL_PROGRAM_POINT_SIZE);
        m_gl.glEnable(GL_BLEND);
    }
    ~GlRenderer() override { m_gl.makeCurrent(); }
    GlRenderer(const GlRenderer &) = delete;
    GlRenderer &operator=(const GlRenderer &) = delete;

    bool isSlow() const override { return false; }

    void paint(QPainter &painter, const PointDrawing &drawing) override
    {
        m_gl.makeCurrent();
        drawIntoPicture(drawing);
        m_gl.glClear(GL_COLOR_BUFFER_BIT);
        for (const PointLayer &layer : drawing.points)
            drawPoints(drawing, layer);
        for (const LineLayer &layer : drawing.lines)
            drawLines(drawing, layer);
        // The shaders put the top row first.
        painter.drawImage(drawing.area, m_gl.readPicture(QImage::Format_ARGB32_Premultiplied));
    }

private:
    static constexpr int tableWidth = 512;

    void drawIntoPicture(const PointDrawing &drawing)
    {
        m_gl.drawIntoPicture(drawing.rasterSize());
        m_gl.glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    UploadedFrame &uploaded(const PointDrawing &drawing, const CloudFramePtr &frame)
    {
        // A scene has two frames: before and after.
        auto kept = std::ranges::find(m_frames, frame, &UploadedFrame::frame);
        m_frames.splice(m_frames.begin(), m_frames, kept != m_frames.end() ? kept : std::prev(m_frames.end()));
        UploadedFrame &entry = m_frames.front();
        const SelectionPtr selection =
            std::ranges::any_of(drawing.points, &PointLayer::selectedOnly) ? drawing.selection : nullptr;
        entry.vertices.create();
        entry.vertices.bind();
        if (entry.frame != frame || entry.colouring != drawing.colouring || entry.selection != selection) {
            const std::vector<CloudVertex> vertices = verticesOf(*frame, *drawing.colouring, selection.get());
            m_gl.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(CloudVertex)),
                              vertices.data(), GL_STATIC_DRAW);
            entry = {frame, drawing.colouring, selection, entry.vertices, static_cast<int>(vertices.size())};
        }
        return entry;
    }

    /// Its rows: for each side the levels' colours, transparent if hidden; and a density's opacity for each count.
    void uploadTable(const PointDrawing &drawing, const PointLayer &layer, const std::vector<int> &opacities)
    {
        std::array<std::array<QRgb, tableWidth>, 3> table{};
        const std::array<QRgb, 256> colours = levelColours(drawing, layer);
        for (const Side side : bothSides) {
            for (size_t level = 0; level < colours.size(); ++level)
                table[side == Side::Target ? 1 : 0][level] =
                    colours[level] & (layer.hidden[side][level] ? RGB_MASK : ~0U);
        }
        for (size_t count = 0; count < tableWidth && !opacities.empty(); ++count)
            table[2][count] = qRgba(0, 0, 0, opacities[std::min(count, opacities.size() - 1)]);
        m_table.setData(QOpenGLTexture::BGRA, QOpenGLTexture::UInt32_RGBA8_Rev, table.data());
        m_gl.glActiveTexture(GL_TEXTURE0);
        m_table.bind();
    }

    /// `scale` is the target's pixels for each of the painter's.
    void sendPoints(QOpenGLShaderProgram &program, const PointDrawing &drawing, const PointLayer &layer, QSize target,
                    double scale)
    {
        const int count = uploaded(drawing, layer.frame).count;
        m_gl.glUniformMatrix4fv(program.uniformLocation("lens"), 1, GL_FALSE, drawing.lens.data());
        program.setUniformValue("area", drawing.area.size());
        program.setUniformValue("target", QSizeF(target));
        program.setUniformValue("scale", static_cast<float>(scale));
        program.setUniformValue("selectedOnly", layer.selectedOnly ? 1 : 0);
        program.setAttributeBuffer(0, GL_FLOAT, 0, 3, sizeof(CloudVertex));
        program.setAttributeBuffer(1, GL_UNSIGNED_BYTE, offsetof(CloudVertex, traits), 4, sizeof(CloudVertex));
        for (const int attribute : {0, 1})
            program.enableAttributeArray(attribute);
        m_gl.glDrawArrays(GL_POINTS, 0, count);
        for (const int attribute : {0, 1})
            program.disableAttributeArray(attribute);
    }

    /// Adds the layer's points up in m_cells. Returns each cell's count.
    std::vector<float> tally(const PointDrawing &drawing, const PointLayer &layer)
    {
        const QSize size = densityCells(drawing);
        if (!m_cells || m_cells->size() != size) {
            m_cells = std::make_unique<QOpenGLFramebufferObject>(size, QOpenGLFramebufferObject::NoAttachment,
                                                                 GL_TEXTURE_2D, GL_RGBA32F);
            for (int i = 1; i < tallyTextures; ++i)
                m_cells->addColorAttachment(size, GL_RGBA32F);
        }
        m_cells->bind();
        uploadTable(drawing, layer, {});
        std::array<GLenum, tallyTextures> targets{};
        std::iota(targets.begin(), targets.end(), GL_COLOR_ATTACHMENT0);
        m_gl.glDrawBuffers(showsCategories(drawing, layer) ? tallyTextures : 1, targets.data());
        m_gl.glViewport(0, 0, size.width(), size.height());
        m_gl.glClear(GL_COLOR_BUFFER_BIT);
        m_gl.glBlendFunc(GL_ONE, GL_ONE);
        m_tally.bind();
        sendPoints(m_tally, drawing, layer, size, 1.0 / densityCell);
        std::vector<float> counts(static_cast<size_t>(size.width()) * size.height());
        m_gl.glReadPixels(0, 0, size.width(), size.height(), GL_RED, GL_FLOAT, counts.data());
        return counts;
    }

    void drawPoints(const PointDrawing &drawing, const PointLayer &layer)
    {
        const std::vector<float> counts = tally(drawing, layer);
        const auto inView = static_cast<size_t>(std::accumulate(counts.begin(), counts.end(), 0.0));
        drawIntoPicture(drawing);
        if (inView == 0)
            return;
        if (const std::optional<DotLook> look = dotLook(drawing, layer, inView)) {
            m_dots.bind();
            m_dots.setUniformValue("diameter", look->diameter);
            m_dots.setUniformValue("opacity", look->opacity);
            m_dots.setUniformValue("targetAsRings", look->targetAsRings ? 1 : 0);
            sendPoints(m_dots, drawing, layer, drawing.rasterSize(), drawing.scale);
            return;
        }
        uploadTable(drawing, layer, densityOpacities(layer, static_cast<size_t>(std::ranges::max(counts))));
        std::array<GLint, tallyTextures> units{};
        for (int i = 0; i < tallyTextures; ++i) {
            m_gl.glActiveTexture(GL_TEXTURE0 + (units[i] = i + 1));
            m_gl.glBindTexture(GL_TEXTURE_2D, m_cells->textures().at(i));
        }
        m_density.bind();
        m_density.setUniformValueArray("tallies", units.data(), tallyTextures);
        m_density.setUniformValue("cellSize", static_cast<float>(densityCell * drawing.scale));
        m_density.setUniformValue("categories", showsCategories(drawing, layer) ? 1 : 0);
        m_gl.glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    void drawLines(const PointDrawing &drawing, const LineLayer &layer)
    {
        std::vector<QVector4D> ends;
        for (const QLineF &line : layer.lines)
            ends.push_back(QVector4D(QVector2D(line.p1()), static_cast<float>(line.x2()), static_cast<float>(line.y2()))
                           * static_cast<float>(drawing.scale));
        m_ends.bind();
        m_ends.allocate(ends.data(), static_cast<int>(ends.size() * sizeof(QVector4D)));
        m_lines.bind();
        m_lines.setUniformValue("target", QSizeF(drawing.rasterSize()));
        m_lines.setUniformValue("width", static_cast<float>(drawing.scale));
        m_lines.setUniformValue("colour", layer.colour);
        m_lines.setAttributeBuffer(2, GL_FLOAT, 0, 4);
        m_lines.enableAttributeArray(2);
        m_gl.glVertexAttribDivisor(2, 1);
        m_gl.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<int>(ends.size()));
        m_lines.disableAttributeArray(2);
    }

    GlContext m_gl;
    QOpenGLShaderProgram m_dots;
    QOpenGLShaderProgram m_tally;
    QOpenGLShaderProgram m_density;
    QOpenGLShaderProgram m_lines;
    QOpenGLTexture m_table{QOpenGLTexture::Target2D};
    QOpenGLBuffer m_ends;
    std::unique_ptr<QOpenGLFramebufferObject> m_cells;
    std::list<UploadedFrame> m_frames = std::list<UploadedFrame>(2); ///< The one last used comes first.
};

} // namespace

std::unique_ptr<PointRenderer> makeRenderer(RendererChoice choice)
{
    if (choice == RendererChoice::Software || (choice == RendererChoice::Automatic && !hasGraphicsCard()))
        return std::make_unique<ProcessorRenderer>();
    if (const QString problem = openGlProblem(); !problem.isEmpty())
        throw Error("the points cannot be drawn with OpenGL. " + problem.toStdString() + " Try --renderer software");
    return std::make_unique<GlRenderer>();
}

} // namespace alignscope
