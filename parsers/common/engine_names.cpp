#include "parsers/common/engine_names.h"

#include <algorithm>
#include <array>

#include "lint/source/lanes.h"
#include "lint/source/text.h"

namespace lakelint {
namespace {

constexpr std::array<std::string_view, 5> kEngineWords{"flink", "hudi", "hoodie", "paimon", "spark"};

Lanes lower_lanes(const char* bytes) { return load_lanes(bytes) | ' '; }

/// Whether the first four letters of a word start in any lane.
bool may_start_word(const char* bytes) {
  const Lanes first = lower_lanes(bytes);
  const Lanes second = lower_lanes(bytes + 1);
  const Lanes third = lower_lanes(bytes + 2);
  const Lanes fourth = lower_lanes(bytes + 3);
  const auto starts = [&](std::string_view word) {
    const auto letter = [&](size_t at) { return static_cast<unsigned char>(word[at]); };
    return (first == letter(0)) & (second == letter(1)) & (third == letter(2)) & (fourth == letter(3));
  };
  return has_hit(starts(kEngineWords[0]) | starts(kEngineWords[1]) | starts(kEngineWords[2]) | starts(kEngineWords[3]) |
                 starts(kEngineWords[4]));
}

bool holds_word(std::string_view text) {
  return std::any_of(kEngineWords.begin(), kEngineWords.end(),
                     [&](std::string_view word) { return contains_ignoring_case(text, word); });
}

}  // namespace

bool mentions_engine(std::string_view text) {
  size_t at = 0;
  for (; at + kLaneCount + 3 <= text.size(); at += kLaneCount) {
    if (may_start_word(text.data() + at) && holds_word(text.substr(at, 2 * kLaneCount))) return true;
  }
  return holds_word(text.substr(at));
}

}  // namespace lakelint
