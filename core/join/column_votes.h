#pragma once

#include "core/data/matrix.h"

#include <string>

namespace alignscope {

/// Among these rows' values. Empty if none has one.
std::string commonestOf(const std::vector<std::string> &values, const Indices &rows);

/// How often a row's 15 nearest rows vote for its own value.
double agreementOfVotes(const Matrix &rows, const std::vector<std::string> &values);

} // namespace alignscope
