#include "core/io/tables/pandas_metadata.h"

#include "core/data/error.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/json.h"

#include <algorithm>

namespace alignscope {

PandasIndex pandasIndexIn(const std::string &metadata, std::optional<Index> rows)
{
    PandasIndex index;
    try {
        const nlohmann::json frame = parseLargeJson(metadata);
        for (const nlohmann::json &level : frame.at("index_columns")) {
            if (level.is_string()) {
                index.columns.insert(level.get<std::string>());
                continue;
            }
            const nlohmann::json &name = level.at("name");
            const PandasIndex::Range range{name.is_string()     ? name.get<std::string>()
                                               : name.is_null() ? ""
                                                                : name.dump(),
                                           level.at("start"), level.at("step")};
            const long double span = level.at("stop").get<long double>() - static_cast<long double>(range.start);
            const bool fits = rows && std::ceil(span / static_cast<long double>(range.step)) == *rows
                && std::abs(span) < 1e18L && std::abs(static_cast<long double>(range.start)) < 1e18L;
            if (fits && (!name.is_null() || range.start != 0 || range.step != 1))
                index.range = range;
        }
    } catch (const Error &) {
        return {};
    } catch (const nlohmann::json::exception &) {
        return {};
    }
    return index;
}

std::string withNewColumns(const std::string &metadata, const std::vector<std::string> &before,
                           const std::vector<std::string> &after, bool isList)
{
    try {
        nlohmann::json frame = parseLargeJson(metadata);
        const std::set<std::string> replaced(before.begin(), before.end());
        nlohmann::json columns = nlohmann::json::array();
        bool isAdded = false;
        for (const nlohmann::json &column : frame.at("columns")) {
            const nlohmann::json &field = column.at(column.contains("field_name") ? "field_name" : "name");
            if (!field.is_string() || !replaced.contains(field.get<std::string>())) {
                columns.push_back(column);
                continue;
            }
            // Whole numbers that may be missing, or a type of fixed width, would not fit the new values.
            const bool isDouble = column.at("pandas_type").dump().find("float64") != std::string::npos;
            const std::string number = isDouble ? "float64" : "float32";
            for (size_t i = 0; i < after.size() && !isAdded; ++i)
                columns.push_back({{"name", after[i]},
                                   {"field_name", after[i]},
                                   {"pandas_type", isList ? "list[" + number + ']' : number},
                                   {"numpy_type", isList ? "object" : number},
                                   {"metadata", nullptr}});
            isAdded = true;
        }
        frame["columns"] = columns;
        // pandas parses the names by these: as tuples, dates or numbers. Only numbers are carried on.
        const bool areNumbers = std::all_of(after.begin(), after.end(), parseCount);
        if (before != after && !areNumbers)
            frame["column_indexes"] = nlohmann::json::array();
        return frame.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    } catch (const Error &) {
        return {};
    } catch (const nlohmann::json::exception &) {
        return {};
    }
}

} // namespace alignscope
