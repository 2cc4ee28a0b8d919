#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/source/mapped_text.h"

namespace lakelint::shell {

struct Word {
  /// Without quotes. A variable that the script sets once is filled in, and any other is `${NAME}`.
  std::string text;
  /// As written.
  std::string_view source;
};

struct Commands {
  std::vector<std::vector<Word>> all;
  /// The first variable that is left unknown because others have made it, or the script, too long.
  std::string_view past_limit;
};

/// The simple commands of a script, whatever pipes, lists and conditions they stand in. Here-documents are skipped.
Commands read_commands(std::string_view script);

}  // namespace lakelint::shell
