#pragma once

#include "core/data/text.h"

#include <QString>

#include <algorithm>

/// Labels, column values and paths are the user's bytes. These functions keep them from being taken for markup.
namespace alignscope {

/// For a widget that takes plain text. Invalid bytes and control characters become the replacement mark.
inline QString plainText(std::string_view bytes)
{
    return QString::fromStdString(displayText(bytes));
}

/// plainText() of a table's cell, on one line and cut to a length that a view can lay out quickly.
inline QString cellText(std::string_view bytes)
{
    constexpr qsizetype longest = 500;
    std::string line(bytes.substr(0, 8 * longest));
    std::replace_if(
        line.begin(), line.end(), [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
    const QString text = plainText(line);
    return text.size() > longest ? text.left(longest) + "…" : text;
}

/// For a tooltip, which would otherwise guess whether its text is markup.
inline QString plainTooltip(const QString &text)
{
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace alignscope
