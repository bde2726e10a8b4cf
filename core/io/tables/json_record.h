#pragma once

#include "core/data/cell.h"

#include <memory>
#include <string_view>

namespace alignscope {

struct JsonField
{
    std::string name; ///< Within nested objects, the keys with dots between them.
    std::string_view raw; ///< Its value as the line has it.
    Cell cell = {}; ///< For a list of numbers only the type, since `raw` is the text.
    bool isNumberList = false; ///< Judged by its first item. A matrix is none.
};

/// Cuts lines of JSON into their fields, through simdjson. One object serves one thread.
class JsonRecordParser
{
public:
    /// The bytes that must be readable after a line.
    static constexpr size_t padding = 64;

    JsonRecordParser();
    ~JsonRecordParser();
    JsonRecordParser(const JsonRecordParser &) = delete;
    JsonRecordParser &operator=(const JsonRecordParser &) = delete;

    /// Throws Error unless the line is one object. Python's NaN and Infinity count as numbers.
    std::vector<JsonField> parse(std::string_view line);

private:
    struct Library;
    std::unique_ptr<Library> m_library;
};

} // namespace alignscope
