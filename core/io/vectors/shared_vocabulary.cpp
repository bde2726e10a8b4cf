#include "core/io/vectors/shared_vocabulary.h"

#include "core/data/text.h"
#include "core/io/vectors/label_files.h"
#include "core/io/vectors/safetensors.h"

#include <algorithm>

namespace alignscope {
namespace {

bool isPlainFile(const Path &path)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

/// A map has the extension of vectors, but no labels.
bool isOurOwnFormat(const Path &path)
{
    try {
        InputFile file(path);
        return looksLikeSafetensors(file.head())
            && readTensorHeader(file).metadata["format"].starts_with("alignscope-");
    } catch (const Error &) {
        return false;
    }
}

} // namespace

SharedVocabulary::SharedVocabulary(Path output, Path vocabulary, Path owner)
    : m_output(std::move(output)), m_vocabulary(std::move(vocabulary)), m_owner(std::move(owner))
{
    if (isPlainFile(m_vocabulary))
        m_file.emplace(m_vocabulary);
}

std::optional<SharedVocabulary> SharedVocabulary::of(const Path &output, const Path &vocabulary)
{
    std::error_code ignored;
    const std::string start = output.stem().string() + '.';
    for (const auto &entry :
         std::filesystem::directory_iterator(std::filesystem::absolute(output).parent_path(), ignored)) {
        const Path name = entry.path().filename();
        if (!name.string().starts_with(start) || name == output.filename())
            continue;
        const std::vector<Path> labels = labelFilesOf(name);
        if (std::count(labels.begin(), labels.end(), vocabulary.filename()) > 0 && isPlainFile(entry.path())
            && !isOurOwnFormat(entry.path()))
            return SharedVocabulary(output, vocabulary, output.parent_path() / name);
    }
    // SentencePiece, for one, writes such a file too.
    if (isPlainFile(vocabulary) && !std::filesystem::exists(output, ignored))
        return SharedVocabulary(output, vocabulary, {});
    return std::nullopt;
}

void SharedVocabulary::refuse() const
{
    throw fileError(m_output,
                    concat("its labels would go into ", m_vocabulary.string(), ", which ",
                           m_owner.empty() ? "is there already with others" : "belongs to " + m_owner.string(),
                           ": choose another name, or delete that file"));
}

void SharedVocabulary::expect(const std::string &label)
{
    if (m_file ? m_file->readUpTo(label.size() + 1) != label + '\n' : label != std::to_string(m_rows))
        refuse();
    ++m_rows;
}

void SharedVocabulary::expectEnd()
{
    if (m_file && !m_file->readUpTo(1).empty())
        refuse();
}

} // namespace alignscope
