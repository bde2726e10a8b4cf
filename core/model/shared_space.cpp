#include "core/model/shared_space.h"

#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>

namespace alignscope {

EmbeddingSetPtr anchorsAsSet(const SpacePart &part)
{
    VectorTable table{part.labelsOfAnchors, part.anchors, part.name, {}, {}};
    table.labelRules.keepsRepeats = true;
    table.dimensionNames = part.dimensionNames;
    return std::make_shared<const EmbeddingSet>(std::move(table));
}

std::vector<std::string> SharedSpace::names() const
{
    std::vector<std::string> all(parts.size());
    std::ranges::transform(parts, all.begin(), &SpacePart::name);
    return all;
}

const SpacePart *SharedSpace::find(std::string_view name) const
{
    const auto found = std::ranges::find(parts, name, &SpacePart::name);
    return found == parts.end() ? nullptr : &*found;
}

const SpacePart &SharedSpace::part(std::string_view name) const
{
    if (const SpacePart *found = find(name))
        return *found;
    throw Error(concat("the map has no part ", inQuotes(name), ". It has ", quotedList(names()),
                       ", and join --onto can add one"));
}

Mapping SharedSpace::between(std::string_view source, std::string_view target) const
{
    const SpacePart &from = part(source);
    const SpacePart &to = part(target);
    return {from.width, to.width, from.into, to.into, followedBy(from.into, to.back), followedBy(to.into, from.back)};
}

} // namespace alignscope
