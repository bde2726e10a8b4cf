#include "core/io/hdf5/hdf5_columns.h"

#include "core/io/streams/fields.h"

namespace alignscope {

std::vector<Cell> Hdf5Column::cells(Index first, Index count) const
{
    std::vector<Cell> all = values.readCells(first, count);
    const std::vector<Cell> masked = mask ? mask->readCells(first, count) : std::vector<Cell>();
    for (size_t row = 0; row < all.size(); ++row) {
        const Index code = categories ? parseCount(all[row].text).value_or(-1) : -1;
        if (categories)
            all[row] = code >= 0 && code < std::ssize(*categories) ? (*categories)[code] : Cell();
        if (mask && masked[row].text != "false" && masked[row].text != "0")
            all[row] = {};
    }
    return all;
}

bool isColumnOf(const std::optional<Hdf5Object> &object, std::optional<Index> rows)
{
    return object && object->shape().size() == 1 && object->holds() != Hdf5Object::Holds::Other
        && object->shape()[0] == rows.value_or(object->shape()[0]);
}

std::optional<Hdf5Column> columnIn(const Hdf5Object &group, const std::string &name, Index rows)
{
    std::optional<Hdf5Object> values = group.child(name);
    // Before version 0.8, AnnData kept the categories in a group of their own.
    std::optional<Hdf5Object> categories = group.child("__categories/" + name);
    std::optional<Hdf5Object> mask;
    if (values && values->isGroup()) {
        categories = values->child("categories");
        mask = values->child("mask");
        values = values->child(categories ? "codes" : "values");
    }
    if (categories && categories->isGroup())
        categories = categories->child("values");
    if (!isColumnOf(values, rows) || (categories && !isColumnOf(categories, {})))
        return std::nullopt;
    return Hdf5Column{name, *values,
                      categories ? std::optional(categories->readCells(0, categories->shape()[0])) : std::nullopt,
                      mask};
}

} // namespace alignscope
