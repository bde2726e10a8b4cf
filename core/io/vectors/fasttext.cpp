#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_vectors.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace alignscope {
namespace {

constexpr std::int32_t fastTextMagic = 793712314;

/// In the order of the file.
struct FastTextSettings
{
    std::int32_t width, window, epochs, leastCount, negatives, wordGrams, loss, model, buckets, shortest, longest,
        updateRate;
    double threshold;
};

static_assert(sizeof(FastTextSettings) == 56);

/// A row of the subwords' matrix, and a word that has that subword.
using SubwordUse = std::pair<std::uint32_t, std::uint32_t>;

/// The hashes of the runs of whole characters in "<word>". It is FNV-1a, but on signed bytes.
void addSubwords(const std::string &word, std::uint32_t number, const FastTextSettings &settings,
                 std::vector<SubwordUse> &uses)
{
    const std::string text = '<' + word + '>';
    const auto continues = [&](size_t at) {
        return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
    };
    for (size_t start = 0; start < text.size(); ++start) {
        std::uint32_t hash = 2166136261U;
        size_t end = start;
        for (int length = 1; !continues(start) && end < text.size() && length <= settings.longest; ++length) {
            do
                hash = (hash ^ static_cast<std::uint32_t>(static_cast<std::int8_t>(text[end]))) * 16777619U;
            while (continues(++end));
            if (length >= settings.shortest && (length > 1 || (start > 0 && end < text.size())))
                uses.emplace_back(hash % settings.buckets, number);
        }
    }
}

/// The first `wanted` words. Leaves the file at the matrix's values.
std::vector<std::string> readWords(InputFile &file, const FastTextSettings &settings, bool modern, RowCollector &rows)
{
    const auto entries = file.readNumber<std::int32_t>();
    const auto words = file.readNumber<std::int32_t>();
    file.skip(sizeof(std::int32_t) + sizeof(std::int64_t));
    const auto pruned = modern ? file.readNumber<std::int64_t>() : -1;
    if (words < 0 || words > entries || settings.buckets < 0 || settings.longest > 64)
        throw fileError(file.path(), "is a damaged fastText model");
    rows.begin("fasttext", settings.width, words, true);

    std::vector<std::string> kept;
    for (Index entry = 0; entry < entries; ++entry) {
        std::optional<std::string> word = file.readLabel('\0');
        file.readNumber<std::array<char, 9>>();
        if (entry < std::min<Index>(words, rows.wanted()))
            kept.push_back(std::move(*word));
    }
    if (pruned >= 0 || (modern && file.readNumber<char>() != 0))
        throw fileError(file.path(),
                        "is a quantised fastText model: save its vectors with fasttext print-word-vectors");
    const auto [height, width] = file.readNumber<std::array<std::int64_t, 2>>();
    if (width != settings.width || height != Index{words} + settings.buckets)
        throw fileError(file.path(), "is a damaged fastText model: its matrix does not fit its words");
    return kept;
}

} // namespace

bool looksLikeFastText(std::string_view head)
{
    FastTextSettings old{};
    head.copy(reinterpret_cast<char *>(&old), sizeof old);
    return old.width == fastTextMagic
        || (old.width > 0 && old.width <= limits::dimensions && old.window >= 0 && old.window < 1000 && old.loss >= 1
            && old.loss <= 3 && old.model >= 1 && old.model <= 3);
}

void readFastText(InputFile &file, RowCollector &rows)
{
    const bool modern = file.head().starts_with("\xba\x16\x4f\x2f");
    const std::int32_t version = modern ? file.readNumber<std::array<std::int32_t, 2>>()[1] : 0;
    auto settings = file.readNumber<FastTextSettings>();
    // Classifiers of version 11 name subwords that they never used.
    if (settings.buckets == 0 || (version <= 11 && settings.model == 3))
        settings.longest = 0;
    std::vector<std::string> words = readWords(file, settings, modern, rows);

    const size_t rowBytes = settings.width * sizeof(float);
    const auto readRow = [&](RowVector &row) {
        row.resize(settings.width);
        if (file.read(row.data(), rowBytes) != rowBytes)
            throw fileError(file.path(), "is cut off: it ends within its matrix");
    };
    std::vector<RowVector> sums;
    std::vector<SubwordUse> uses;
    std::vector<float> counts;
    for (const std::string &word : words) {
        const size_t before = uses.size();
        // The oldest models gave subwords even to the end of a sentence.
        if (word != "</s>" || !modern)
            addSubwords(word, static_cast<std::uint32_t>(sums.size()), settings, uses);
        counts.push_back(static_cast<float>(1 + uses.size() - before));
        readRow(sums.emplace_back());
    }
    file.skip((*rows.total() - words.size()) * rowBytes);

    // In the order of the file, so that the subwords' matrix is never held.
    std::sort(uses.begin(), uses.end());
    RowVector subword;
    Index next = 0;
    for (const auto &[bucket, word] : uses) {
        if (bucket >= next) {
            file.skip((bucket - next) * rowBytes);
            readRow(subword);
            next = bucket + 1;
        }
        sums[word] += subword;
    }
    for (size_t word = 0; word < words.size(); ++word) {
        rows.add(1) = std::exchange(sums[word], {}) / counts[word];
        rows.addLabel(std::move(words[word]));
    }
}

} // namespace alignscope
