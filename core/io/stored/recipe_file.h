#pragma once

#include "core/io/streams/files.h"
#include "core/io/streams/json.h"
#include "core/model/recipe.h"

/// Recipes as JSON. docs/files.md has the format.
namespace alignscope {

constexpr int recipeFormatVersion = 1;

/// Each option under its name.
void addOptions(Json &object, const OptionValues &options);
/// Every key of the object, apart from `structural`, is an option. Throws Error for a value that none could have.
OptionValues optionsIn(const Json &object, std::initializer_list<std::string_view> structural = {});

std::string recipeText(const Recipe &recipe, int indent = -1);

/// Checks the form, but not the names and values of stages and options. Throws Error.
Recipe parseRecipe(std::string_view text);

/// Checks everything. Throws Error, naming the file.
Recipe readRecipe(const Path &path, const std::string &encoding = {});

} // namespace alignscope
