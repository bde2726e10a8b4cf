#include "core/io/vectors/label_files.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/csv.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/streams/json.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/column_table.h"
#include "core/io/vectors/matrix_market.h"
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
        tokens.resize(std::max(tokens.size(), id.get<size_t>() + 1));
        tokens[id.get<size_t>()] = withLineBreaksEscaped(std::move(token));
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
void cutIntoColumns(LabelList &list, char separator)
{
    std::vector<std::string> &lines = list.labels;
    // Projector knows no quotes, but a spreadsheet that quoted the header has quoted the rest.
    const auto cellsIn = [separator,
                          quoted = separator != '\t' || lines.front().starts_with('"')](std::string_view line) {
        std::vector<std::string> cells = splitCells(quoted ? line : "", separator);
        for (; !quoted && !line.empty(); line.remove_prefix(std::min(line.find('\t'), line.size() - 1) + 1))
            cells.emplace_back(trimmed(line.substr(0, line.find('\t'))));
        return cells;
    };
    std::vector<std::string> header = cellsIn(lines.front());
    header.resize(std::min(header.size(), limits::columns));
    size_t column = std::find_if(header.begin(), header.end(), namesLabels) - header.begin();
    // The index of a data frame has no name.
    if (column == header.size())
        column = !lines.front().empty() && (header.empty() || header[0].empty()) ? 1 : 0;
    if (splitCells(lines.front(), separator).size() > 1 && column < header.size()) {
        lines.erase(lines.begin());
        for (const std::string &name : header)
            list.columns.push_back({unusedColumnName(name, list.columns)});
        list.labelColumn = list.columns[column].name;
    }
    for (std::string &line : lines) {
        std::vector<std::string> cells = cellsIn(line);
        cells.resize(std::max(column + 1, list.columns.size()));
        line = cells[column];
        for (size_t i = 0; i < list.columns.size(); ++i)
            list.columns[i].cells.push_back({cells[i], cells[i].empty() ? Cell::Type::Missing : Cell::Type::Text});
    }
}

/// Blank ones too, since a label may be blank. With a separator they are CSV's records, which may span lines.
std::vector<std::string> readLabelLines(LineReader &reader, std::optional<char> separator)
{
    std::vector<std::string> lines;
    CsvRecord record;
    for (size_t blanks = 0;;) {
        const LineReader::Bookmark start(reader);
        LineReader::Line line;
        if (!reader.next(line))
            return lines;
        if (separator && line.text.find('"') != std::string_view::npos) {
            start.goBack();
            readRecord(reader, *separator, record);
            line.text = record.text;
        }
        blanks = line.text.empty() ? blanks + 1 : 0;
        if (blanks < 1000)
            lines.emplace_back(line.text);
    }
}

LabelList labelsOfTypedTable(InputFile file, const std::string &encoding)
{
    LabelList list{{}, file.path().string()};
    list.columns = readColumnTable(std::move(file), encoding);
    const auto named = std::find_if(list.columns.begin(), list.columns.end(),
                                    [](const RawColumn &column) { return namesLabels(column.name); });
    const RawColumn &labels = named != list.columns.end() ? *named : list.columns.front();
    list.labelColumn = labels.name;
    for (size_t row = 0; row < labels.cells.size(); ++row)
        list.labels.push_back(labels.cells[row].text);
    return list;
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

Index LabelList::count() const
{
    return std::ssize(labels) - std::count(labels.begin(), labels.end(), "") - (mayHaveHeader ? 1 : 0);
}

bool LabelList::fits(Index rows) const
{
    return ofTokenizer ? 20 * std::abs(std::ssize(labels) - rows) <= rows : std::ssize(labels) == rows;
}

void LabelList::eraseRows(const std::function<bool(size_t)> &isUnwanted)
{
    Indices kept;
    for (size_t row = 0; row < labels.size(); ++row) {
        if (isUnwanted(row))
            continue;
        std::swap(labels[kept.size()], labels[row]);
        kept.push_back(static_cast<Index>(row));
    }
    for (size_t column = 0; column < columns.size() && kept.size() < labels.size(); ++column)
        columns[column].cells = columns[column].cells.gathered(kept);
    labels.resize(kept.size());
}

LabelList readLabelList(InputFile file, const std::string &encoding)
{
    refusePickle(file);
    const std::string extension = extensionOf(withoutPacking(file.path()));
    if (extension == ".parquet" || extension == ".jsonl" || extension == ".ndjson")
        return labelsOfTypedTable(std::move(file), encoding);
    LabelList list{{}, file.path().string(), extension == ".json"};
    if (list.ofTokenizer || looksLikeNpy(file.head())) {
        list.labels = list.ofTokenizer ? readTokens(file) : readNpyLabels(file);
        return list;
    }
    LineReader reader(file, encoding);
    const std::string_view start = file.head().substr(0, file.head().find('\n'));
    const char separator = start.find(';') < start.size() && start.find(',') > start.size() ? ';' : ',';
    list.labels = readLabelLines(reader, extension == ".csv" ? std::optional(separator) : std::nullopt);
    if (list.labels.empty())
        return list;
    const size_t lines = list.labels.size();
    if (extension == ".csv")
        cutIntoColumns(list, separator);
    else if ((extension == ".tsv" && list.labels.front().find('\t') != std::string::npos)
             || std::all_of(list.labels.begin(), list.labels.end(), [](const std::string &line) {
                    return line.empty() || (line.size() > 1 && line.starts_with('"') && line.ends_with('"'));
                }))
        cutIntoColumns(list, '\t');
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
    if (extension == ".npy" || extension == ".npz" || extension == ".safetensors" || extension == ".fvecs"
        || extension == ".fbin" || extension == ".h5" || extension == ".hdf5")
        plain.push_back(Path(bare).replace_extension(".vocab"));
    if (extension == ".mtx")
        return besideMatrixMarket(path, "barcodes.tsv");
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
