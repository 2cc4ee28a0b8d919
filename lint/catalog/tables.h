#pragma once

#include "lint/catalog/catalog.h"

// The shape of the constant data that compile_catalog writes at build time, and how it is searched.
namespace lakelint::catalog {

/// A text that is a key, an alias or both.
struct Name {
  Key key;
  std::span<const OptionSpec> rows;
  std::span<const OptionSpec* const> aliased;
  VersionSet naming;
  /// With the versions in which it is one of the open keys.
  VersionSet reading;
};

/// Keys that an engine reads without declaring them. `*` stands for any text.
struct OpenKeys {
  std::string_view pattern;
  VersionSet versions;
};

struct ScopeTable {
  std::span<const OptionSpec> rows;
  std::span<const Name> names;
  /// A hash table with linear probing, whose size is a power of two. A slot holds 0, or 1 + an index into `names`.
  std::span<const uint16_t> slots;
  std::span<const OpenKeys> open;
};

extern const std::array<ScopeTable, kScopeNames.size()> kTables;
extern const std::array<std::span<const Version>, kEngines.size()> kReleases;
inline constexpr Name kNoName{};

inline const ScopeTable& table_of(Scope scope) { return kTables[static_cast<size_t>(scope)]; }

/// `kNoName` if the scope has none like it. Inline, since every rule's every question starts here.
inline const Name& find_name(Scope scope, Key key) {
  const ScopeTable& table = table_of(scope);
  const size_t mask = table.slots.size() - 1;
  for (size_t slot = key.hash() & mask; table.slots[slot] != 0; slot = (slot + 1) & mask) {
    const Name& name = table.names[table.slots[slot] - 1];
    // A literal is one of the catalog's keys, and a test shows that no two of those share a hash.
    if (name.key.hash() == key.hash() && (key.is_literal() || name.key.text() == key.text())) return name;
  }
  return kNoName;
}

/// Whether `key` fits the pattern of some `OpenKeys`.
constexpr bool matches_open_keys(std::string_view pattern, std::string_view key) {
  size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == key;
  if (!key.starts_with(pattern.substr(0, star))) return false;
  key.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const size_t at = key.find(pattern.substr(0, star));
    if (at == std::string_view::npos) return false;
    key.remove_prefix(at + star);
    pattern.remove_prefix(star + 1);
  }
  return key.ends_with(pattern);
}

}  // namespace lakelint::catalog
