#pragma once

#include "core/io/stored/map_file.h"

namespace alignscope {

/// A map that fit wrote or, of a join's, the one between the parts that are named as the two files. Throws Error.
SavedMap readMapFor(const Path &map, const Path &source, const Path &target);

} // namespace alignscope
