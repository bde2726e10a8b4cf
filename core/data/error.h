#pragma once

#include <stdexcept>

namespace alignscope {

/// Bad input or a failed operation. The message is written for the user, and names the file and line if there is one.
class Error : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// An option that does not exist, or a value outside its range. The message names the option.
class OptionError : public Error
{
public:
    using Error::Error;
};

} // namespace alignscope
