#include "core/data/cell.h"

#include <numeric>
#include <utility>

namespace alignscope {

std::uint32_t &CellList::slotOf(const Cell &cell)
{
    for (size_t slot = std::hash<std::string>()(cell.text);; ++slot) {
        std::uint32_t &code = m_slots[slot & (m_slots.size() - 1)];
        if (code == 0 || m_values[code] == cell)
            return code;
    }
}

std::uint32_t CellList::intern(Cell cell)
{
    // Beyond so many values, short ones are ids or measurements, and a larger table would only miss the cache.
    constexpr size_t mostShortValues = 1U << 14U;
    constexpr size_t shortBytes = 40;
    if (2 * m_usedSlots >= m_slots.size()) {
        const size_t slots = std::max<size_t>(4, 2 * m_slots.size());
        for (const std::uint32_t code : std::exchange(m_slots, std::vector<std::uint32_t>(slots))) {
            if (code != 0)
                slotOf(m_values[code]) = code;
        }
    }
    std::uint32_t &slot = slotOf(cell);
    if (slot != 0)
        return slot;
    const auto code = static_cast<std::uint32_t>(m_values.size());
    if (m_usedSlots < mostShortValues || cell.text.size() > shortBytes) {
        slot = code;
        ++m_usedSlots;
    }
    m_values.push_back(std::move(cell));
    return code;
}

void CellList::appendCode(std::uint32_t code)
{
    if (m_codeBytes < sizeof code && code >> (8 * m_codeBytes) != 0) {
        std::vector<std::uint8_t> wider(codeCount() * (m_codeBytes + 1));
        for (size_t place = 0; place < codeCount(); ++place)
            std::copy_n(&m_codes[place * m_codeBytes], m_codeBytes, &wider[place * (m_codeBytes + 1)]);
        m_codes = std::move(wider);
        ++m_codeBytes;
    }
    for (size_t byte = 0; byte < m_codeBytes; ++byte)
        m_codes.push_back(static_cast<std::uint8_t>(code >> (8 * byte)));
}

void CellList::push_back(Cell cell)
{
    const size_t row = m_size++;
    if (cell.type == Cell::Type::Missing)
        return;
    const size_t gap = m_runs.empty() ? row : row - m_runs.back().firstRow - (codeCount() - m_runs.back().firstCode);
    if (m_runs.empty() || gap * m_codeBytes > sizeof(Run))
        m_runs.push_back({row, codeCount()});
    else
        m_codes.resize(m_codes.size() + gap * m_codeBytes);
    appendCode(intern(std::move(cell)));
}

void CellList::resize(size_t rows)
{
    if (rows < m_size) {
        size_t codes = codeCount();
        for (; !m_runs.empty() && m_runs.back().firstRow >= rows; m_runs.pop_back())
            codes = m_runs.back().firstCode;
        if (!m_runs.empty())
            codes = std::min(codes, m_runs.back().firstCode + rows - m_runs.back().firstRow);
        m_codes.resize(codes * m_codeBytes);
    }
    m_size = rows;
}

std::vector<Cell> &CellList::finishValues()
{
    m_slots = std::vector<std::uint32_t>();
    m_usedSlots = 0;
    return m_values;
}

CellList CellList::gathered(const std::vector<std::ptrdiff_t> &rows) const
{
    CellList some;
    for (const std::ptrdiff_t row : rows) {
        if (const std::uint32_t code = row < 0 ? 0 : codeOf(row); code != 0)
            some.push_back(m_values[code]);
        else
            ++some.m_size;
    }
    return some;
}

CellList CellList::slice(size_t first, size_t count) const
{
    std::vector<std::ptrdiff_t> rows(count);
    std::iota(rows.begin(), rows.end(), first);
    return gathered(rows);
}

} // namespace alignscope
