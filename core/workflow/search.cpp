#include "core/workflow/search.h"

namespace alignscope {

void SearchSettings::describe(OptionBinder &bind)
{
    bind.choice(rule, {"retrieval", {}}, retrievalNames(),
                "How matches are ranked: by cosine (nn, nearest neighbour), by cross-domain similarity local "
                "scaling (csls), or by globally corrected retrieval (gc). The last two hold back hubs, the "
                "rows that are near everything.");
    bind.choice(space, {"space", {}}, {"shared", "target"},
                "Compare in the shared space, into which both sides are mapped, or "
                "against the untouched vectors of the side that is searched.");
    bind.toggle(reverse, {"reverse", {}},
                "Go from target to source. Files and pair columns keep the order given to fit.");
}

Search::Search(const Mapping &mapping, Verdict ofMap, EmbeddingSetPtr sourceSet, EmbeddingSetPtr targetSet,
               const SearchSettings &settings)
    : source(std::move(sourceSet)), target(std::move(targetSet)),
      querySide(settings.reverse ? Side::Target : Side::Source), rule(settings.rule), verdict(std::move(ofMap))
{
    requireWidths(mapping, *source, *target);
    space = searchSpace(settings.reverse ? mapping.reversed() : mapping, queries(), answers(), settings.space);
}

std::vector<std::string> warningsAboutMap(const std::string &name, const Verdict &verdict)
{
    if (verdict.outcome != Verdict::Outcome::Failed)
        return {};
    return {name + ": the fit that made this map failed, so its matches mean nothing"};
}

} // namespace alignscope
