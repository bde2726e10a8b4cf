#pragma once

#include "core/data/text.h"

#include <QString>

/// Labels, column values and paths are the user's bytes. These functions keep them from being taken for markup.
namespace alignscope {

/// For a widget that takes plain text. Invalid bytes and control characters become the replacement mark.
inline QString plainText(std::string_view bytes)
{
    return QString::fromStdString(displayText(bytes));
}

/// For a tooltip, which would otherwise guess whether its text is markup.
inline QString plainTooltip(const QString &text)
{
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace alignscope
