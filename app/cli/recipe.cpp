#include "app/cli/command.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/io/stored/recipe_file.h"

namespace alignscope::cli {

Command recipeCommand()
{
    return {"recipe",
            "Print a method's recipe, to edit and give to fit --recipe. For auto it is the one without pairs.",
            {},
            {methodOption()},
            [](const Invocation &call) {
                const Recipe recipe = planRecipe(call.options.choice("method"), ProblemSize(), call.recipeOptions);
                const std::string text = recipeText(completed(recipe), 2);
                return Report{{{"recipe", parseJson(text)}}, text + '\n'};
            },
            true};
}

} // namespace alignscope::cli
