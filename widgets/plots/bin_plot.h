#pragma once

#include "core/retrieve/precision.h"
#include "widgets/plots/plot.h"

#include <optional>

namespace alignscope {

/// Precision@1 by frequency bin or by the groups of a column, beside a baseline's.
class BinPlot : public Plot
{
    Q_OBJECT

public:
    explicit BinPlot(QWidget *parent = nullptr);

    struct Bin
    {
        QString name;
        std::vector<Table::Cell> key; ///< What the exported table says of it.
        Precision current;
        std::optional<Precision> baseline;
    };

    /// `keyHeader` names the cells of each bin's key.
    void setBins(const QString &axisLabel, std::vector<std::string> keyHeader, std::vector<Bin> bins);

    Table figureTable() const override;

protected:
    void updateLayout() override;

private:
    QCPBars *m_currentBars;
    QCPBars *m_baselineBars;
    std::vector<std::string> m_keyHeader;
    std::vector<Bin> m_bins;
};

} // namespace alignscope
