#include "core/io/tables/column_range.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"

#include <algorithm>
#include <numeric>

namespace alignscope {

Indices ColumnRange::columns() const
{
    Indices all(count);
    std::iota(all.begin(), all.end(), first);
    return all;
}

std::vector<ColumnRange> runsOf(const Indices &columns)
{
    std::vector<ColumnRange> runs;
    for (const Index column : columns) {
        if (runs.empty() || runs.back().first + runs.back().count != column)
            runs.push_back({column, 0});
        ++runs.back().count;
    }
    return runs;
}

std::optional<ColumnRange> findColumns(const std::vector<std::string> &names, const std::string &wanted, bool byNumber)
{
    for (const bool numbers : {false, byNumber}) {
        const auto place = [&](const std::string &name) {
            const Index found = numbers ? parseCount(name).value_or(0) - 1
                                        : std::find(names.begin(), names.end(), name) - names.begin();
            return found < std::ssize(names) ? found : -1;
        };
        if (place(wanted) >= 0)
            return ColumnRange{place(wanted), 1};
        for (size_t colon = 0; (colon = wanted.find(':', colon)) != std::string::npos; ++colon) {
            const Index first = place(wanted.substr(0, colon));
            if (const Index last = place(wanted.substr(colon + 1)); first >= 0 && last >= first)
                return ColumnRange{first, last - first + 1};
        }
    }
    return std::nullopt;
}

std::string rangeText(const std::vector<std::string> &names, ColumnRange range)
{
    return range.count == 1 ? names[range.first] : names[range.first] + ':' + names[range.first + range.count - 1];
}

Error noSuchColumn(const Path &path, const std::string &wanted, const std::vector<std::string> &names,
                   std::string_view flag)
{
    return fileError(path,
                     concat("has no column ", inQuotes(wanted), " for ", flag, ". It has ", quotedList(names),
                            names.size() > 12 ? ", " + inQuotes(names.back()) : ""));
}

} // namespace alignscope
