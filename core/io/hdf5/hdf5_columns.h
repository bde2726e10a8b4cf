#pragma once

#include "core/io/hdf5/hdf5_object.h"

namespace alignscope {

/// A column in any of AnnData's encodings: plain values, codes with their categories, or values with a mask.
struct Hdf5Column
{
    std::string name;
    Hdf5Object values;
    std::optional<std::vector<Cell>> categories = {};
    std::optional<Hdf5Object> mask = {};

    std::vector<Cell> cells(Index first, Index count) const;
};

/// Whether it is a data set of so many texts or numbers, or without `rows` of any number.
bool isColumnOf(const std::optional<Hdf5Object> &object, std::optional<Index> rows);

/// Nothing if the group has no such column of that length.
std::optional<Hdf5Column> columnIn(const Hdf5Object &group, const std::string &name, Index rows);

} // namespace alignscope
