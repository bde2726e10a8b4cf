#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// A language model's labels are tokens: pieces of words, marked to tell one that starts a word from a suffix.
namespace alignscope {

enum class TokenStyle {
    None, ///< Not tokens, or tokens that are to be taken exactly as spelled.
    WordPiece, ///< BERT's: "house" and "##ate".
    ByteLevel, ///< GPT-2's: "Ġhouse" and "ate", with a printable stand-in for each byte.
    SentencePiece, ///< T5's and LLaMA's: "▁house" and "ate".
};

/// A token without its marker.
struct WordPiece
{
    std::string text;
    bool startsWord = true;
};

/// The style whose marker one label in fifty has, or more.
TokenStyle tokenStyleOf(const std::vector<std::string> &labels);

bool hasMarker(std::string_view label, TokenStyle style);
WordPiece pieceOf(std::string_view label, TokenStyle style);
/// Nothing for a suffix in a style that has none.
std::optional<std::string> labelOf(const WordPiece &piece, TokenStyle style);

/// The marker stays as it is.
std::string lowerCased(std::string_view label, TokenStyle style);

} // namespace alignscope
