#pragma once

namespace alignscope {

/// Sets the style, the type and the colours of the whole application. It may be called again at any time.
void applyTheme(bool dark = false);

} // namespace alignscope
