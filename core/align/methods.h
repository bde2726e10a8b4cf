#pragma once

#include "core/model/problem.h"
#include "core/model/recipe.h"

#include <functional>

namespace alignscope {

/// A named way to get a recipe.
struct Method
{
    std::string name;
    std::string summary;
    std::function<Stages(const ProblemSize &)> stages;
    std::function<OptionValues(const ProblemSize &)> runOptions = {}; ///< If it sets any of Recipe::options.
};

/// `auto` is the first.
const std::vector<Method> &methods();

/// The method's recipe for this problem. `options` are set wherever it has them.
/// Throws OptionError for an unknown method, or an option that is wrong or that the method never has.
Recipe planRecipe(std::string_view method, const ProblemSize &size, const OptionValues &options = {});

/// The choice of method and of seed, as both programs offer them.
OptionSpec methodOption();
OptionSpec seedOption();

} // namespace alignscope
