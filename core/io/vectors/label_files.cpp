#include "core/io/vectors/label_files.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/json.h"
#include "core/io/streams/limits.h"
#include "core/io/streams/line_reader.h"
#include "core/io/vectors/npy.h"

#include <algorithm>
#include <limits>
#include <optional>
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

/// Tables of several columns have a header. One of a single column may have none.
void keepLabelColumn(std::vector<std::string> &lines, char separator)
{
    // Projector knows no quotes, but a spreadsheet that quoted the header has quoted the rest.
    const auto cell = [separator, quoted = separator != '\t' || lines.front().starts_with('"')](std::string_view line,
                                                                                                size_t column) {
        if (const std::vector<std::string> cells = splitCells(quoted ? line : "", separator); quoted)
            return column < cells.size() ? cells[column] : std::string();
        for (; column > 0 && !line.empty(); --column)
            line.remove_prefix(std::min(line.find('\t'), line.size() - 1) + 1);
        return std::string(trimmed(line.substr(0, line.find('\t'))));
    };
    const std::string header = lines.front();
    size_t column = 0;
    while (column < 64 && !namesLabels(cell(header, column)))
        ++column;
    if (splitCells(header, separator).size() > 1)
        lines.erase(lines.begin());
    // The index of a data frame has no name.
    column = column < 64 ? column : cell(header, 0).empty() && !header.empty() ? 1 : 0;
    for (std::string &line : lines)
        line = cell(line, column);
}

/// GloVe, gensim, fairseq and SentencePiece write a count or a score after each word, from the highest down.
bool dropCounts(std::vector<std::string> &lines)
{
    std::set<std::string_view> words;
    float previous = std::numeric_limits<float>::infinity();
    for (const std::string_view line : lines) {
        if (line.empty())
            continue;
        const size_t blank = line.find_last_of(" \t");
        const std::optional<float> count = parseNumber(line.substr(blank + 1));
        if (blank == std::string_view::npos || !count || *count > previous
            || !words.insert(line.substr(0, blank)).second)
            return false;
        previous = *count;
    }
    if (words.size() < 3)
        return false;
    for (std::string &line : lines)
        line = std::string(trimmed(line.substr(0, line.find_last_of(" \t"))));
    return true;
}

} // namespace

bool namesLabels(const std::string &name)
{
    static const std::set<std::string> names{"label", "word", "token", "term", "name", "text", "sentence"};
    return name.size() < 10 && names.contains(foldCase(name));
}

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
    if (list.labels.empty())
        return list;
    const size_t lines = list.labels.size();
    const std::string &first = list.labels.front();
    if (extension == ".csv")
        keepLabelColumn(list.labels,
                        first.find(';') != std::string::npos && first.find(',') == std::string::npos ? ';' : ',');
    else if ((extension == ".tsv" && first.find('\t') != std::string::npos)
             || std::all_of(list.labels.begin(), list.labels.end(), [](const std::string &line) {
                    return line.empty() || (line.size() > 1 && line.starts_with('"') && line.ends_with('"'));
                }))
        keepLabelColumn(list.labels, '\t');
    for (std::string &label : list.labels)
        label = std::string(trimmed(label));
    list.hadCounts = dropCounts(list.labels);
    list.mayHaveHeader = list.labels.size() == lines && namesLabels(list.labels.front());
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
