#pragma once

#include "core/join/join.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// The parts of a join in a ring, and the links between them, each as thick as it is strong.
class LinkPlot : public Plot
{
    Q_OBJECT

public:
    explicit LinkPlot(QWidget *parent = nullptr);

    /// Forgets the links.
    void setParts(std::vector<std::string> names);
    void setLinks(std::vector<PartLink> links);
    /// Where a link's middle is in the widget.
    QPoint placeOfLink(size_t link) const { return lineOf(m_links.at(link)).center().toPoint(); }

    Table figureTable() const override;

Q_SIGNALS:
    void linkClicked(const alignscope::PartLink &link);

protected:
    void paintInFront(QPainter &painter) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    QPointF placeOf(size_t part) const;
    QLineF lineOf(const PartLink &link) const;
    const PartLink *linkAt(QPointF pixel) const;

    std::vector<std::string> m_names;
    std::vector<PartLink> m_links;
};

} // namespace alignscope
