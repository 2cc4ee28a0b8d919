#pragma once

#include <string>
#include <string_view>

#include "lint/model/declarations.h"
#include "lint/model/placeholders.h"
#include "lint/source/mapped_text.h"

namespace lakelint {

/// Where a parser puts what it finds in one file.
struct ParseContext {
  /// Parses a document found inside the file, choosing the parser by `name` as for a file of that name.
  using ParseEmbedded = void (*)(std::string_view name, const MappedText& text, ParseContext& context);

  Declarations& out;
  const Variables& variables;
  ParseEmbedded parse_embedded = nullptr;
  /// If set, it is given the secrets of every entry.
  std::vector<std::string>* secrets = nullptr;
  /// The project says that the file runs after an init script, so plain SQL in it is not another database's.
  bool follows_init = false;

  std::string_view keep(std::string text) { return out.strings.keep(std::move(text)); }
  /// `text`, which is written at `span`, with the project's variables filled in.
  std::string_view fill_in(std::string_view text, Span span);
  /// Fills in the project's variables, and marks the value unknown if a placeholder is left.
  Entry entry(std::string_view key, std::string_view value, Span key_span, Span value_span);
  void note_secrets(std::string_view key, std::string_view value) const;
};

}  // namespace lakelint
