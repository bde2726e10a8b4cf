#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// The .vocab of an output, where that is not the output's own: x.npy and x.safetensors would both have x.vocab. It is
/// never written, and the output must have the labels that are there.
class SharedVocabulary
{
public:
    /// Nothing if the output may write its `vocabulary`.
    static std::optional<SharedVocabulary> of(const Path &output, const Path &vocabulary);

    /// These two throw Error if the labels are not those that are there.
    void expect(const std::string &label);
    void expectEnd();

private:
    SharedVocabulary(Path output, Path vocabulary, Path owner);
    [[noreturn]] void refuse() const;

    Path m_output;
    Path m_vocabulary;
    Path m_owner; ///< The other file. Empty if none is known.
    std::optional<InputFile> m_file; ///< Without it, the other file's rows are known by their numbers.
    size_t m_rows = 0;
};

} // namespace alignscope
