#pragma once

#include "core/data/matrix.h"
#include "core/io/streams/json.h"
#include "core/model/settings.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

/// Values on their way between Python and the engine. All of these need the GIL.
namespace alignscope::python {

namespace nb = nanobind;

/// The engine's texts are a file's bytes. Python keeps those that are not UTF-8 as it does in file names, so that they
/// come back as they were. Takes str or bytes.
std::string bytesOf(nb::handle text);
nb::object textOf(const std::string &bytes);
nb::list textsOf(const std::vector<std::string> &texts);

nb::object objectOf(const Json &value);

using FloatRows = nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// Needs no GIL.
inline Eigen::Map<const Matrix> viewOf(const FloatRows &array)
{
    return {array.data(), static_cast<Index>(array.shape(0)), static_cast<Index>(array.shape(1))};
}

/// A NumPy array that takes over the memory of a row-major matrix, or of a vector of Eigen's or the standard library's.
template <typename Values>
nb::object arrayOf(Values values, std::initializer_list<Index> shape)
{
    auto *owned = new Values(std::move(values));
    const nb::capsule owner(owned, [](void *kept) noexcept { delete static_cast<Values *>(kept); });
    const std::vector<size_t> sizes(shape.begin(), shape.end());
    return nb::cast(
        nb::ndarray<nb::numpy, typename Values::value_type>(owned->data(), sizes.size(), sizes.data(), owner));
}

nb::object arrayOf(Matrix rows);
nb::object arrayOf(Indices numbers);

/// Options by their flags' names, with their values as a flag would give them.
using Keywords = std::map<std::string, std::string>;

/// Throws OptionError for a wrong value. Keywords that the settings lack are passed over.
template <typename Settings>
Settings settingsWith(const Keywords &keywords, const Settings &defaults = {})
{
    if (keywords.empty())
        return defaults;
    const OptionSpecs specs = describeOptions(defaults);
    OptionValues given;
    for (const auto &[name, text] : keywords) {
        if (findOption(specs, name) != nullptr)
            given[name] = text;
    }
    return settingsFrom(Options(specs, given, {}), defaults);
}

} // namespace alignscope::python
