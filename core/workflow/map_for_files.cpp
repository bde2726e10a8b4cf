#include "core/workflow/map_for_files.h"

#include "core/io/stored/joined_map_file.h"
#include "core/workflow/joining.h"

namespace alignscope {

SavedMap readMapFor(const Path &map, const Path &source, const Path &target)
{
    if (!looksLikeJoinedMap(map))
        return readMap(map);
    const std::vector<std::string> names = partNamesOf({source, target});
    return mapBetween(readJoinedMap(map), names[0], names[1]);
}

} // namespace alignscope
