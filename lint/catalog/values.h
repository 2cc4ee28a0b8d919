#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lint/catalog/catalog.h"

// Values read exactly as the engines read them. Text that the engine would refuse gives nothing.
namespace lakelint {

/// The grammars that engines have for numbers, booleans, sizes and durations.
enum class ValueSyntax : uint8_t {
  kFlinkEarly,  ///< To 1.14, where `m` is no unit of time.
  kFlink1,      ///< From 1.15 to 2.0.
  kFlink2,      ///< From 2.1, which also reads ISO-8601 durations.
  kPaimon,
  kHudi,  ///< Java's own `parseInt` and `parseBoolean`.
  kHadoop,
};

/// Whose code parses a scope's values. `flink` matters only where that is Flink.
constexpr ValueSyntax syntax_of(Scope scope, Version flink) {
  if (scope == Scope::kHudi) return ValueSyntax::kHudi;
  if (engine_of(scope) == Engine::kPaimon) return ValueSyntax::kPaimon;
  if (engine_of(scope) == Engine::kHadoop) return ValueSyntax::kHadoop;
  if (flink >= Version{2, 1}) return ValueSyntax::kFlink2;
  return flink >= Version{1, 15} ? ValueSyntax::kFlink1 : ValueSyntax::kFlinkEarly;
}

/// Hudi takes any other text as false. Hadoop falls back on the default, so there such text gives nothing.
std::optional<bool> parse_boolean(std::string_view text, ValueSyntax syntax);
std::optional<int64_t> parse_int(std::string_view text, ValueSyntax syntax);
std::optional<int64_t> parse_long(std::string_view text, ValueSyntax syntax);
std::optional<double> parse_double(std::string_view text, ValueSyntax syntax);
/// In bytes.
std::optional<int64_t> parse_size(std::string_view text, ValueSyntax syntax);
/// In milliseconds, at most `INT64_MAX`. Hadoop gives a bare number a unit that depends on the key; here it is 1 ms.
std::optional<int64_t> parse_duration(std::string_view text, ValueSyntax syntax);
/// Whether the engine accepts `text` as the type of `spec`, and as one of its values if it is an enum.
bool is_valid(std::string_view text, const OptionSpec& spec, ValueSyntax syntax);

/// For people: "384 MiB", "1.5 GiB".
std::string describe_size(int64_t bytes);
/// For people: "5 min", "1 h 30 min".
std::string describe_duration(int64_t milliseconds);

}  // namespace lakelint
