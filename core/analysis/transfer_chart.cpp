#include "core/analysis/transfer_chart.h"

#include "core/compute/rows.h"

#include <cmath>

namespace alignscope {
namespace {

Chart countTable(const std::string &title, const std::string &across, const std::string &down)
{
    Chart chart{title, across, down, Chart::Scale::Linear, Chart::Scale::Count};
    chart.tabular = true;
    return chart;
}

Chart confusionChart(const Confusion &confusion)
{
    Chart chart = countTable("Confusion matrix", "Transferred value", "Own value");
    chart.categories = confusion.values;
    for (size_t own = 0; own < confusion.values.size(); ++own) {
        Chart::Series &series = chart.series.emplace_back(Chart::Series{confusion.values[own]});
        for (const Index count : confusion.counts[own])
            series.points.push_back({static_cast<double>(series.points.size()), static_cast<double>(count)});
    }
    return chart;
}

Chart measurementChart(const Column &own, const Column &transferred)
{
    Chart chart{"Transferred against own values", "Own value", "Transferred value"};
    Chart::Series &series = chart.named(own.name(), Chart::Style::Dots);
    for (const Index row : evenlySpaced(own.rows(), 5000)) {
        if (std::isfinite(own.number(row)) && std::isfinite(transferred.number(row)))
            series.points.push_back({own.number(row), transferred.number(row)});
    }
    return chart;
}

Chart confidenceChart(const Transfer &transfer)
{
    Chart chart = countTable("Rows by value and confidence", "Confidence", "Value");
    chart.categories = {"< 50%", "50–80%", "≥ 80%"};
    const Grouping groups = transfer.values.grouped(12);
    for (const std::string &name : groups.names)
        chart.series.push_back({name, Chart::Style::Line, {{0}, {1}, {2}}});
    for (size_t row = 0; row < transfer.confidences.size(); ++row) {
        const double confidence = transfer.confidences[row];
        ++chart.series[groups.groupOfRow[row]].points[confidence < 0.5 ? 0 : confidence < 0.8 ? 1 : 2].y;
    }
    return chart;
}

} // namespace

Chart transferChart(const Transfer &transfer, const EmbeddingSet &source)
{
    if (transfer.confusion)
        return confusionChart(*transfer.confusion);
    return transfer.correlation ? measurementChart(*source.column(transfer.values.name()), transfer.values)
                                : confidenceChart(transfer);
}

} // namespace alignscope
