#include "core/join/spaces/members.h"

#include "core/align/auto_recipe.h"
#include "core/align/prepare.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

/// With more partners each, the work on the pairs would grow with the square of the parts.
constexpr Index mostPartners = 12;
/// A search for a map without pairs needs a few thousand rows. Wide parts get fewer, for the file's sake.
constexpr Index mostAnchorRows = 6000;
constexpr Index fewestAnchorRows = 3000;
constexpr Index anchorValues = 1'500'000;

Indices trainingRowsOf(const EmbeddingSetPtr &set, Index seed, std::vector<std::string> &warnings)
{
    const Recipe recipe{"auto", {}, autoRunOptions({.traits = {.tokens = set->tokenStyle() != TokenStyle::None}})};
    std::vector<std::string> twice;
    Indices rows = prepare({set, set, {}}, recipe, seed, twice)->sides.source.rowsInSet;
    warnings.insert(warnings.end(), twice.begin(), twice.begin() + std::ssize(twice) / 2);
    return rows;
}

size_t placeOfMember(const Members &members, const std::string &name)
{
    const auto found = std::ranges::find(members, name, &Member::name);
    if (found != members.end())
        return found - members.begin();
    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(), &Member::name);
    throw Error(concat("pairs were given for ", inQuotes(name), ", which is not among the parts ", quotedList(names)));
}

/// Those with the most pairs stay, and among equals those that are next to each other.
PairsOfCouples withFewPartners(PairsOfCouples all, size_t members)
{
    std::vector<Couple> couples;
    for (const auto &[couple, pairs] : all)
        couples.push_back(couple);
    std::ranges::stable_sort(couples, {}, [&](const Couple &couple) {
        const size_t apart = couple.second - couple.first;
        return std::pair(-std::ssize(all.at(couple)), std::min(apart, members - apart));
    });
    Indices partners(members);
    for (const Couple &couple : couples) {
        if (std::min(partners[couple.first], partners[couple.second]) >= mostPartners) {
            all.erase(couple);
        } else {
            ++partners[couple.first];
            ++partners[couple.second];
        }
    }
    return all;
}

} // namespace

Indices Member::firstRows(Index count) const
{
    return {training.begin(), training.begin() + std::min(count, std::ssize(training))};
}

Matrix Member::vectorsOf(const Indices &rows) const
{
    return gather(set->vectors(), rows);
}

Matrix Member::placed(Index count) const
{
    return transformed(vectorsOf(firstRows(count)), into);
}

Members membersOf(const Parts &parts, const JoinSettings &settings, const JoinResult *onto,
                  std::vector<std::string> &warnings)
{
    Members members;
    for (size_t place = 0; onto != nullptr && place < onto->parts.size(); ++place) {
        const SpacePart &old = onto->space.parts[place];
        if (onto->parts[place].outcome != std::ranges::min(onto->parts, {}, &PartReport::outcome).outcome)
            continue;
        const EmbeddingSetPtr set = anchorsAsSet(old);
        members.push_back({old.name, set, evenlySpaced(set->rows(), set->rows()), old.groupsOfAnchors, true, true,
                           old.into, old.back});
    }
    for (const Part &part : parts.all) {
        const EmbeddingSetPtr set = parts.setOf(part);
        members.push_back({part.name, set, trainingRowsOf(set, settings.seed, warnings)});
        if (!settings.groups.empty())
            members.back().groups = parts.pool.values(settings.groups, part.rows);
    }
    return members;
}

PairsOfCouples knownPairsOf(const Members &members, const Parts &parts, const JoinSettings &settings,
                            std::vector<std::string> &warnings)
{
    PairsOfCouples known;
    for (size_t second = 0; settings.identical && second < members.size(); ++second) {
        for (size_t first = 0; first < second && !members[second].isOld; ++first) {
            if (RowPairs pairs = identicalLabels(*members[first].set, *members[second].set); !pairs.empty())
                known[{first, second}] = std::move(pairs);
        }
    }
    if (settings.identical && known.empty())
        warnings.emplace_back("--identical had no effect: no two parts share a label");
    known = withFewPartners(std::move(known), members.size());
    for (const KnownPairs &list : parts.pairs) {
        const size_t source = placeOfMember(members, list.source);
        const size_t target = placeOfMember(members, list.target);
        if (source == target)
            throw OptionError(concat("pairs are between two parts, but both are ", inQuotes(list.source)));
        const Lexicon found = list.lookUpIn(*members[source].set, *members[target].set);
        warnings.insert(warnings.end(), found.warnings.begin(), found.warnings.end());
        if (!found.pairs.empty()) {
            RowPairs &pairs = known[std::minmax(source, target)];
            pairs = merged(source < target ? found.pairs : swapped(found.pairs), pairs);
        }
    }
    return known;
}

Problem problemBetween(const Members &members, size_t source, size_t target, const PairsOfCouples &known)
{
    Problem problem{members[source].set, members[target].set, {}};
    if (const auto found = known.find(std::minmax(source, target)); found != known.end())
        problem.pairs = source < target ? found->second : swapped(found->second);

    const BySide<const std::vector<std::string> *> names{&members[source].groups, &members[target].groups};
    const std::set<std::string_view> ofSource(names.source->begin(), names.source->end());
    if (std::ranges::none_of(*names.target,
                             [&](const std::string &name) { return !name.empty() && ofSource.contains(name); }))
        return problem;
    std::map<std::string_view, std::int32_t> numbers{{"", noGroup}};
    for (const Side side : bothSides) {
        for (const std::string &name : *names[side])
            problem.groups[side].push_back(numbers.try_emplace(name, std::ssize(numbers) - 1).first->second);
    }
    return problem;
}

void keepAnchors(const Members &members, size_t member, const PairsOfCouples &known, SpacePart &part)
{
    const Member &own = members[member];
    const Index most = std::clamp(anchorValues / part.width, fewestAnchorRows, mostAnchorRows);
    Indices rows = own.firstRows(most);
    std::set<Index> kept(rows.begin(), rows.end());
    for (const auto &[couple, pairs] : known) {
        if (couple.first != member && couple.second != member)
            continue;
        for (const Index row : couple.first == member ? sourceRows(pairs) : targetRows(pairs)) {
            if (std::ssize(rows) < most + most / 4 && kept.insert(row).second)
                rows.push_back(row);
        }
    }
    part.anchors = own.vectorsOf(rows);
    for (const Index row : rows) {
        part.labelsOfAnchors.push_back(own.set->labels()[row]);
        if (!own.groups.empty())
            part.groupsOfAnchors.push_back(own.groups[row]);
    }
}

} // namespace alignscope
