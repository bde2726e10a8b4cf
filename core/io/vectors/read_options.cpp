#include "core/io/vectors/read_options.h"

#include "core/data/text.h"

namespace alignscope {

ChoiceNeeded choiceNeeded(const Path &path, const std::vector<std::string> &names, std::string_view kind,
                          const std::string &wanted, std::string_view qualifier)
{
    return {fileError(path,
                      concat(wanted.empty() ? "" : concat("has no ", kind, ' ', inQuotes(wanted), ". It "), "has ",
                             counted(std::ssize(names), kind), qualifier, ": ", quotedList(names),
                             ". Choose one with --tensor, or with --source-tensor or --target-tensor")),
            names};
}

} // namespace alignscope
