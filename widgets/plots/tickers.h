#pragma once

#include <qcustomplot.h>

namespace alignscope {

/// Shows fractions as whole percentages.
class PercentTicker : public QCPAxisTicker
{
public:
    /// A round top for an axis that must hold `highest`.
    static double ceiling(double highest) { return std::clamp(std::ceil(highest * 10.5) / 10, 0.1, 1.0) + 0.001; }

protected:
    double getTickStep(const QCPRange &range) override
    {
        return range.size() > 0.45 ? 0.2 : range.size() > 0.25 ? 0.1 : 0.05;
    }
    QString getTickLabel(double tick, const QLocale &, QChar, int) override
    {
        return QString("%1%").arg(qRound(100 * tick));
    }
};

/// For an axis that holds a value's logarithm: shows the value, at whole powers of ten.
class PowerTicker : public QCPAxisTicker
{
public:
    static QString label(int power) { return QString::number(std::pow(10.0, power), 'f', std::max(0, -power)); }

protected:
    double getTickStep(const QCPRange &) override { return 1; }
    QString getTickLabel(double tick, const QLocale &, QChar, int) override { return label(qRound(tick)); }
};

/// Each tick carries its unit, so that a low plot needs no line for the axis's name.
class SecondsTicker : public QCPAxisTicker
{
protected:
    QString getTickLabel(double tick, const QLocale &locale, QChar format, int precision) override
    {
        return QCPAxisTicker::getTickLabel(tick, locale, format, precision) + " s";
    }
};

} // namespace alignscope
