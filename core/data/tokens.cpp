#include "core/data/tokens.h"

#include "core/data/text.h"

#include <algorithm>
#include <array>
#include <map>

namespace alignscope {
namespace {

std::string_view markerOf(TokenStyle style)
{
    return style == TokenStyle::WordPiece ? "##" : style == TokenStyle::ByteLevel ? "Ġ" : "▁";
}

/// The character that a byte-level tokenizer writes for each byte, in UTF-8. A printable byte is the Latin-1 character
/// of its number, and the others get the characters from U+0100 on, in their order.
const std::array<std::string, 256> &byteStandIns()
{
    static const std::array<std::string, 256> standIns = [] {
        std::array<std::string, 256> all;
        for (unsigned byte = 0, spare = 256; byte < 256; ++byte) {
            const bool printable = (byte > 32 && byte < 127) || (byte > 160 && byte != 173);
            const unsigned point = printable ? byte : spare++;
            all[byte] = point < 128
                ? std::string{static_cast<char>(point)}
                : std::string{static_cast<char>(0xC0U | point >> 6U), static_cast<char>(0x80U | (point & 63U))};
        }
        return all;
    }();
    return standIns;
}

/// What is no stand-in, as in a token that was added by hand, stays as it is.
std::string bytesStoodFor(std::string_view text)
{
    static const std::map<std::string_view, char> bytes = [] {
        std::map<std::string_view, char> all;
        for (size_t byte = 0; byte < 256; ++byte)
            all[byteStandIns()[byte]] = static_cast<char>(byte);
        return all;
    }();
    std::string plain;
    while (!text.empty()) {
        const auto found = static_cast<unsigned char>(text[0]) < 128 ? bytes.end() : bytes.find(text.substr(0, 2));
        plain += found != bytes.end() ? found->second : text[0];
        text.remove_prefix(found != bytes.end() ? 2 : 1);
    }
    return plain;
}

} // namespace

TokenStyle tokenStyleOf(const std::vector<std::string> &labels)
{
    for (const TokenStyle style : {TokenStyle::ByteLevel, TokenStyle::SentencePiece, TokenStyle::WordPiece}) {
        const auto marked =
            std::count_if(labels.begin(), labels.end(), [&](const auto &label) { return hasMarker(label, style); });
        if (marked > 0 && 50 * marked >= std::ssize(labels))
            return style;
    }
    return TokenStyle::None;
}

bool hasMarker(std::string_view label, TokenStyle style)
{
    return style != TokenStyle::None && label.starts_with(markerOf(style))
        && (style != TokenStyle::WordPiece || label.size() > 2);
}

WordPiece pieceOf(std::string_view label, TokenStyle style)
{
    const bool marked = hasMarker(label, style);
    label.remove_prefix(marked ? markerOf(style).size() : 0);
    return {style == TokenStyle::ByteLevel ? bytesStoodFor(label) : std::string(label),
            style == TokenStyle::None || marked != (style == TokenStyle::WordPiece)};
}

std::optional<std::string> labelOf(const WordPiece &piece, TokenStyle style)
{
    if (style == TokenStyle::None)
        return piece.startsWord ? std::optional(piece.text) : std::nullopt;
    std::string label(piece.startsWord != (style == TokenStyle::WordPiece) ? markerOf(style) : "");
    if (style != TokenStyle::ByteLevel)
        return label + piece.text;
    for (const unsigned char byte : piece.text)
        label += byteStandIns()[byte];
    return label;
}

std::string lowerCased(std::string_view label, TokenStyle style)
{
    const WordPiece piece = pieceOf(label, style);
    const std::string lower = lowerCase(piece.text);
    return lower == piece.text ? std::string(label) : *labelOf({lower, piece.startsWord}, style);
}

} // namespace alignscope
