#include "core/io/label_files.h"

#include "core/data/text.h"
#include "core/io/archive.h"
#include "core/io/fields.h"
#include "core/io/json.h"
#include "core/io/limits.h"
#include "core/io/line_reader.h"
#include "core/io/npy.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

std::vector<std::string> tokensIn(const nlohmann::json &tokenizer)
{
    std::vector<std::string> tokens;
    const auto place = [&](const nlohmann::json &id, std::string token) {
        if (!id.is_number_unsigned() || id > limits::jsonValues)
            throw Error("a token's id is impossible");
        // No file of labels could hold these.
        for (size_t at = 0; (at = token.find_first_of("\n\r", at)) != std::string::npos;)
            token.replace(at, 1, token[at] == '\n' ? "\\n" : "\\r");
        tokens.resize(std::max(tokens.size(), id.get<size_t>() + 1));
        tokens[id.get<size_t>()] = std::move(token);
    };
    // A vocab.json is the bare object, and a unigram model has a list of tokens with their scores.
    const bool bare = !tokenizer.contains("model") || tokenizer["model"].is_number();
    const nlohmann::json &vocabulary = bare ? tokenizer : tokenizer["model"].at("vocab");
    for (const auto &[key, value] : vocabulary.items())
        vocabulary.is_array() ? place(tokens.size(), value.is_string() ? value : value.at(0)) : place(value, key);
    for (const nlohmann::json &added :
         bare ? nlohmann::json::array() : tokenizer.value("added_tokens", nlohmann::json::array()))
        place(added.at("id"), added.at("content"));
    return tokens;
}

std::vector<std::string> readTokens(InputFile &file)
{
    const std::string text = file.readUpTo(limits::headerBytes + 1);
    try {
        if (text.size() > limits::headerBytes)
            throw Error("it is larger than 100 MB, the limit");
        return tokensIn(parseLargeJson(text));
    } catch (const Error &error) {
        throw fileError(file.path(), error.what());
    } catch (const nlohmann::json::exception &) {
        throw fileError(file.path(), "is no tokenizer: it lacks a vocabulary of tokens and their ids");
    }
}

/// Metadata of several columns have a header, and those of one have none.
void keepLabelColumn(std::vector<std::string> &lines)
{
    if (lines.empty() || lines.front().find('\t') == std::string::npos)
        return;
    // Projector knows no quotes, but a spreadsheet that quoted the header has quoted the rest.
    const auto cell = [quoted = lines.front().starts_with('"')](std::string_view line, size_t column) {
        if (const std::vector<std::string> cells = splitCells(quoted ? line : "", '\t'); quoted)
            return column < cells.size() ? cells[column] : std::string();
        for (; column > 0; --column)
            line.remove_prefix(std::min(line.find('\t'), line.size() - 1) + 1);
        return std::string(trimmed(line.substr(0, line.find('\t'))));
    };
    static const std::set<std::string> names{"label", "word", "token", "name", "text"};
    size_t column = 0;
    while (column < 64 && !names.contains(foldCase(cell(lines.front(), column))))
        ++column;
    lines.erase(lines.begin());
    for (std::string &line : lines)
        line = cell(line, column % 64);
}

} // namespace

bool LabelList::fits(Index rows) const
{
    return ofTokenizer ? 20 * std::abs(std::ssize(labels) - rows) <= rows : std::ssize(labels) == rows;
}

LabelList readLabelList(InputFile file, const std::string &encoding)
{
    const std::string extension = extensionOf(withoutPacking(file.path()));
    LabelList list{{}, file.path().string(), extension == ".json"};
    if (list.ofTokenizer || looksLikeNpy(file.head())) {
        list.labels = list.ofTokenizer ? readTokens(file) : readNpyLabels(file);
        return list;
    }
    LineReader reader(file, encoding);
    size_t blanks = 0;
    for (LineReader::Line line; reader.next(line);) {
        blanks = line.text.empty() ? blanks + 1 : 0;
        if (blanks < 1000)
            list.labels.emplace_back(line.text);
    }
    if (extension == ".tsv")
        keepLabelColumn(list.labels);
    for (std::string &label : list.labels)
        label = std::string(trimmed(label));
    return list;
}

std::vector<Path> labelFilesOf(const Path &path)
{
    const Path bare = withoutPacking(path);
    const std::string extension = extensionOf(bare);
    const Path folder = bare.parent_path();
    std::vector<Path> plain;
    if (extension == ".npy" || extension == ".npz" || extension == ".safetensors" || extension == ".fvecs")
        plain.push_back(Path(bare).replace_extension(".vocab"));
    if (extension == ".safetensors")
        plain.push_back(folder / "tokenizer.json");
    if (const std::string stem = bare.stem(); extension == ".tsv" && !stem.starts_with("meta")) {
        // As gensim's word2vec2tensor, TensorFlow's tutorial and TensorBoard name them.
        if (stem.ends_with("_tensor"))
            plain.push_back(folder / (stem.substr(0, stem.size() - 7) + "_metadata.tsv"));
        plain.insert(plain.end(), {folder / "metadata.tsv", folder / "meta.tsv"});
    }
    std::vector<Path> all = plain;
    for (size_t i = 0; bare != path && i < plain.size(); ++i)
        all.emplace_back(plain[i].string() + path.string().substr(bare.string().size()));
    return all;
}

} // namespace alignscope
