#pragma once

#include "core/retrieve/precision.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// Precision@1 by frequency bin, beside a baseline's.
class BinPlot : public Plot
{
    Q_OBJECT

public:
    explicit BinPlot(QWidget *parent = nullptr);

    /// Either may be empty. If both have bins, they are the same ones.
    void setBins(std::vector<FrequencyBin> current, std::vector<FrequencyBin> baseline);

    Table figureTable() const override;

private:
    QCPBars *m_currentBars;
    QCPBars *m_baselineBars;
    std::vector<FrequencyBin> m_current;
    std::vector<FrequencyBin> m_baseline;
};

} // namespace alignscope
