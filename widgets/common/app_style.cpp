#include "widgets/common/app_style.h"

#include "widgets/plots/figure.h"
#include "widgets/plots/theme.h"

#include <QApplication>
#include <QFile>
#include <QIcon>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QWidget>

#include <map>

namespace alignscope {
namespace {

/// Fusion greys a disabled icon, which on a dark ground makes it brighter than an enabled one.
class FadingStyle : public QProxyStyle
{
public:
    FadingStyle() : QProxyStyle("Fusion") { }

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap &pixmap, const QStyleOption *option) const override
    {
        if (mode != QIcon::Disabled)
            return QProxyStyle::generatedIconPixmap(mode, pixmap, option);
        QPixmap faded = pixmap;
        QPainter painter(&faded);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(faded.rect(), theme::withAlpha(Qt::black, 0.45));
        painter.end();
        return faded;
    }
};

QString styleSheet(const Palette &colours)
{
    const auto either = [dark = colours.isDark()](QRgb light, QRgb inDark) { return QColor(dark ? inDark : light); };
    const std::map<QString, QColor> named{{"paper", colours.paper},
                                          {"shade", colours.shade},
                                          {"ink", colours.ink},
                                          {"muted", colours.mutedInk},
                                          {"rule", colours.rule},
                                          {"grid", colours.grid},
                                          {"edge", either(0xdde2e9, 0x323a46)},
                                          {"pressed", either(0xe4e9ef, 0x323a46)},
                                          {"chosen", either(0xdcebf5, 0x1d425c)},
                                          {"faded", either(0xb9cfdf, 0x2b4356)},
                                          {"goodFill", either(0xe6f5ef, 0x15302a)},
                                          {"goodEdge", either(0x9bd3bf, 0x24654f)},
                                          {"warningFill", either(0xfdf4dd, 0x352c16)},
                                          {"warningEdge", either(0xecc970, 0x7a6120)},
                                          {"badFill", either(0xfdece2, 0x3a2319)},
                                          {"badEdge", either(0xeba983, 0x8a4a24)},
                                          {"badInk", either(0xb04a00, 0xf0955a)},
                                          {"linkInk", either(0x0072b2, 0x56b4e9)}};
    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
    for (const auto &[name, colour] : named)
        sheet.replace('@' + name, colour.name());
    return sheet;
}

} // namespace

void applyAppStyle(const Palette &colours)
{
    const bool dark = colours.isDark();
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(new FadingStyle);
    QApplication::setFont(theme::font());
    QApplication::setWindowIcon(QIcon(":/icons/alignscope.svg"));

    QPalette palette(colours.shade, colours.paper);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours.ink);
        palette.setColor(QPalette::Disabled, role, dark ? colours.rule.lighter(130) : theme::grey);
    }
    palette.setColor(QPalette::Base, colours.paper);
    palette.setColor(QPalette::Link, dark ? QColor(0x56b4e9) : theme::blue);
    palette.setColor(QPalette::Highlight, theme::blue);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, colours.mutedInk.lighter(dark ? 85 : 120));
    QApplication::setPalette(palette);
    qApp->setStyleSheet(styleSheet(colours));
}

void colourFigures(const QWidget &root, const Palette &colours)
{
    for (QWidget *widget : root.findChildren<QWidget *>()) {
        if (auto *figure = dynamic_cast<Figure *>(widget))
            figure->setColours(colours);
    }
}

} // namespace alignscope
