#include "app/python/engine/values.h"

namespace alignscope::python {
namespace {

nb::object ownedOrThrow(PyObject *made)
{
    if (made == nullptr)
        throw nb::python_error();
    return nb::steal(made);
}

} // namespace

std::string bytesOf(nb::handle text)
{
    const auto bytes =
        nb::borrow<nb::bytes>(nb::isinstance<nb::bytes>(text)
                                  ? nb::borrow(text)
                                  : ownedOrThrow(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
    return {bytes.c_str(), bytes.size()};
}

nb::object textOf(const std::string &bytes)
{
    return ownedOrThrow(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape"));
}

nb::list textsOf(const std::vector<std::string> &texts)
{
    nb::list list;
    for (const std::string &text : texts)
        list.append(textOf(text));
    return list;
}

nb::object objectOf(const Json &value)
{
    if (value.is_object()) {
        nb::dict dict;
        for (const auto &[key, member] : value.items())
            dict[textOf(key)] = objectOf(member);
        return dict;
    }
    if (value.is_array()) {
        nb::list list;
        for (const Json &element : value)
            list.append(objectOf(element));
        return list;
    }
    if (value.is_string())
        return textOf(value.get_ref<const std::string &>());
    if (value.is_boolean())
        return nb::bool_(value.get<bool>());
    if (value.is_number_integer())
        return nb::int_(value.get<std::int64_t>());
    if (value.is_number())
        return nb::float_(value.get<double>());
    return nb::none();
}

nb::object arrayOf(Matrix rows)
{
    const Index count = rows.rows();
    const Index width = rows.cols();
    return arrayOf(std::move(rows), {count, width});
}

nb::object arrayOf(Indices numbers)
{
    const Index count = std::ssize(numbers);
    return arrayOf(std::move(numbers), {count});
}

} // namespace alignscope::python
