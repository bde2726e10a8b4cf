#include "core/io/tables/column_description.h"

#include "core/data/column.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/list_cell.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace alignscope {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

/// As an id or a count is written, also by R.
bool isSpelledWhole(std::string_view cell)
{
    return cell.find_first_not_of("+-0123456789") == std::string_view::npos
        || (!cell.ends_with(".0") && respelledId(cell));
}

bool looksLikeBytes(std::string_view text)
{
    const auto isControl = [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); };
    if (text.find('\0') != std::string_view::npos
        || (std::any_of(text.begin(), text.end(), isControl) && !isValidUtf8(text)))
        return true;
    // As PostgreSQL and Python print them.
    return text.starts_with("\\x")
        || ((text.starts_with("b'") || text.starts_with("b\"")) && text.find("\\x") < text.size());
}

bool looksLikeBase64(std::string_view text)
{
    constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    constexpr std::string_view small = "abcdefghijklmnopqrstuvwxyz";
    static const std::string alphabet = concat(capitals, small, decimalDigits, "+/=");
    return text.size() >= 16 && text.size() % 4 == 0 && text.find_first_not_of(alphabet) == std::string_view::npos
        && text.find_first_of(capitals) < text.size() && text.find_first_of(small) < text.size();
}

/// Several numbers with fractions, or many whole ones in brackets, make up a good part of it.
bool isMadeOfNumbers(std::string_view text)
{
    Index fractions = 0;
    Index numbers = 0;
    size_t bytes = 0;
    for (size_t at = 0; (at = text.find_first_of(decimalDigits, at)) != std::string_view::npos; ++numbers) {
        const std::string_view number = text.substr(at, text.find_first_not_of(".0123456789", at) - at);
        fractions += std::count(number.begin(), number.end(), '.') == 1 && !number.ends_with('.') ? 1 : 0;
        bytes += number.size();
        at += number.size();
    }
    const bool isBracketed = text.find_first_of("[({") < text.find_first_of(decimalDigits);
    return 4 * bytes > text.size() && (fractions >= strayNumbers || (isBracketed && numbers > strayNumbers));
}

bool isListText(std::string_view text)
{
    // Without brackets it could be a date or a version.
    return holdsVector(text)
        && (isBracketedList(text) || (listLength(text) > strayNumbers && text.find('.') != std::string_view::npos));
}

void inspectText(ColumnDescription &column)
{
    std::vector<std::string_view> texts;
    for (const Cell &cell : column.first) {
        if (!spellsMissing(cell.text))
            texts.emplace_back(cell.text);
    }
    const auto count = [&](const auto &test) { return std::count_if(texts.begin(), texts.end(), test); };
    const auto most = [&](const auto &test) { return 2 * count(test) > std::ssize(texts); };
    if (most(isListText)) {
        const auto hasFraction = [](std::string_view text) { return text.find('.') != std::string_view::npos; };
        column.type = count(hasFraction) > 0 ? StoredType::RealList : StoredType::WholeList;
        for (const std::string_view text : texts)
            column.lengths.push_back(listLength(text));
    } else if (4 * count(looksLikeBytes) > std::ssize(texts)) {
        column.undecoded = "bytes";
    } else if (most([&](auto text) { return text.size() == texts[0].size() && looksLikeBase64(text); })) {
        column.undecoded = "base64";
    } else if (most(isMadeOfNumbers)) {
        const bool nested = texts[0].starts_with('[') && std::count(texts[0].begin(), texts[0].end(), '[') > 2;
        column.undecoded = nested ? "several vectors in a line" : "sparse vectors, or numbers in some other form";
    }
}

/// Such as `sparse.values` beside `sparse.indices`.
void markSparseHalves(std::vector<ColumnDescription> &columns)
{
    const auto stemOf = [](const ColumnDescription &column, std::initializer_list<std::string_view> ends) {
        const auto *const end =
            std::find_if(ends.begin(), ends.end(), [&](auto one) { return column.name.ends_with(one); });
        return column.type >= StoredType::WholeList && end != ends.end()
            ? std::optional(column.name.substr(0, column.name.size() - end->size()))
            : std::nullopt;
    };
    std::map<std::string, ColumnDescription *> indices;
    for (ColumnDescription &column : columns) {
        if (const auto stem = stemOf(column, {"indices", "indexes", "index", "idx", "dimensions"}))
            indices[*stem] = &column;
    }
    for (ColumnDescription &column : columns) {
        const auto stem = stemOf(column, {"values", "value", "data", "weights"});
        if (const auto partner = stem ? indices.find(*stem) : indices.end();
            partner != indices.end() && partner->second->lengths == column.lengths)
            column.undecoded = partner->second->undecoded = "one half of sparse vectors";
    }
}

} // namespace

std::vector<std::string> TableDescription::names() const
{
    std::vector<std::string> all;
    all.reserve(columns.size());
    for (const ColumnDescription &column : columns)
        all.push_back(column.name.empty() ? "column " + std::to_string(all.size() + 1) : column.name);
    return all;
}

ColumnDescription describeTexts(std::string name, const std::vector<std::string> &cells)
{
    ColumnDescription column{std::move(name)};
    Index texts = 0;
    Index numbers = 0;
    bool allWhole = true;
    for (const std::string &cell : cells) {
        column.first.push_back({cell, cell.empty() ? Cell::Type::Missing : Cell::Type::Text});
        if (spellsMissing(cell))
            continue;
        const bool isNumber = cellValue(cell) && !isBracketedList(cell);
        ++(isNumber ? numbers : texts);
        allWhole = allWhole && (!isNumber || isSpelledWhole(cell));
    }
    column.type = numbers > texts ? (allWhole ? StoredType::Whole : StoredType::Real)
        : texts > 0               ? StoredType::Text
                                  : StoredType::Other;
    return column;
}

void findVectorsInText(TableDescription &table)
{
    for (ColumnDescription &column : table.columns) {
        if (column.type <= StoredType::Text && column.undecoded.empty())
            inspectText(column);
    }
    markSparseHalves(table.columns);
}

std::vector<double> firstNumbers(const ColumnDescription &column)
{
    std::vector<double> numbers;
    for (const Cell &cell : column.first) {
        // A float would round a long id.
        if (const std::optional<std::int64_t> count = parseCount(cell.text))
            numbers.push_back(static_cast<double>(*count));
        else if (const std::optional<float> value = cellValue(cell.text); value && std::isfinite(*value))
            numbers.push_back(*value);
    }
    return numbers;
}

bool holdsWholeNumbers(const ColumnDescription &column)
{
    if (column.type != StoredType::Real)
        return column.type == StoredType::Whole;
    const std::vector<double> numbers = firstNumbers(column);
    return !numbers.empty()
        && std::all_of(numbers.begin(), numbers.end(), [](double number) { return number == std::round(number); });
}

} // namespace alignscope
