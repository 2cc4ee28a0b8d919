#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace lakelint::sql {

/// A word's letters folded into one number whatever their case, so that testing for a keyword is one comparison.
enum class Keyword : uint64_t {};

/// `letters` are in lower case, with zeros after them. No keyword is longer.
constexpr Keyword keyword_of(std::array<char, 16> letters) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(letters);
  return static_cast<Keyword>(halves[0] + halves[1] * 0x9E3779B97F4A7C15U);
}

consteval Keyword operator""_kw(const char* word, size_t count) {
  std::array<char, 16> letters{};
  for (size_t at = 0; at < count; ++at) letters.at(at) = static_cast<char>(word[at] | ' ');
  return keyword_of(letters);
}

enum class TokenKind : uint8_t {
  kEnd,
  /// A keyword, a bare name or a number.
  kWord,
  /// A word that is, or holds, a placeholder such as `${A}` or `{{ a }}`.
  kPlaceholder,
  kBackquoted,
  kDoubleQuoted,
  kString,
  kSymbol,
};

struct Token {
  /// As written, with any quotes.
  std::string_view text;
  Keyword keyword{};
  TokenKind kind = TokenKind::kEnd;
  /// For full-width punctuation, the character that was meant.
  char symbol = 0;
  /// For quoted text: it is closed, and holds no doubled quote, backslash or brace.
  bool simple = false;

  bool is_quoted() const { return kind >= TokenKind::kBackquoted && kind <= TokenKind::kString; }
  bool is_name() const { return kind >= TokenKind::kWord && kind <= TokenKind::kDoubleQuoted; }
  const char* end() const { return text.data() + text.size(); }
};

}  // namespace lakelint::sql
