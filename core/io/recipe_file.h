#pragma once

#include "core/io/files.h"
#include "core/model/recipe.h"

/// Recipes as JSON. docs/files.md has the format.
namespace alignscope {

constexpr int recipeFormatVersion = 1;

std::string recipeText(const Recipe &recipe, int indent = -1);

/// Checks the form, but not the names and values of stages and options. Throws Error.
Recipe parseRecipe(std::string_view text);

/// Checks everything. Throws Error, naming the file.
Recipe readRecipe(const Path &path, const std::string &encoding = {});

} // namespace alignscope
