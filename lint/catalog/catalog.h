#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "lint/catalog/key.h"
#include "lint/catalog/version.h"

namespace lakelint {

/// A name space of options. Connectors and formats follow Flink's versions; a format's keys lack their prefix.
enum class Scope : uint8_t {
  kOpen,  ///< Any key goes, and none has a default.
  kFlink,
  kHudiFlink,  ///< What Hudi's Flink connector declares.
  kHudi,       ///< The `hoodie.*` keys of the write client, the table and Spark, with Spark's defaults.
  kHudiCatalog,
  kPaimon,
  kPaimonCatalog,
  kHadoop,  ///< Core, HDFS, YARN, MapReduce and Hive.
  kKafka,
  kUpsertKafka,
  kJdbc,
  kFilesystem,
  kDatagen,
  kPrint,
  kBlackhole,
  kMysqlCdc,
  kJson,
  kCsv,
  kAvro,
  kParquet,
  kOrc,
  kDebeziumJson,
  kCanalJson,
};

/// The name of each scope in the catalog's data. For a connector or format it is the name that SQL uses.
inline constexpr std::array<std::string_view, 23> kScopeNames{
    "open",  "flink",        "hudi-flink", "hudi",       "hudi-catalog", "paimon",        "paimon-catalog", "hadoop",
    "kafka", "upsert-kafka", "jdbc",       "filesystem", "datagen",      "print",         "blackhole",      "mysql-cdc",
    "json",  "csv",          "avro",       "parquet",    "orc",          "debezium-json", "canal-json"};
static_assert(kScopeNames.size() == static_cast<size_t>(Scope::kCanalJson) + 1);

/// Whose versions a scope's rows are given in.
constexpr Engine engine_of(Scope scope) {
  switch (scope) {
    case Scope::kHudiFlink:
    case Scope::kHudi:
    case Scope::kHudiCatalog:
      return Engine::kHudi;
    case Scope::kPaimon:
    case Scope::kPaimonCatalog:
      return Engine::kPaimon;
    case Scope::kHadoop:
      return Engine::kHadoop;
    default:
      return Engine::kFlink;
  }
}

/// "a Paimon table", "the `kafka` connector".
std::string owner_of(Scope scope);

enum class ValueType : uint8_t {
  kString,
  kBoolean,
  kInt,
  kLong,
  kFloat,
  kDouble,
  kSize,
  kDuration,
  kEnum,
  kList,
  kMap
};

/// The name of each type in the catalog's data.
inline constexpr std::array<std::string_view, 11> kValueTypeNames{
    "string", "boolean", "int", "long", "float", "double", "size", "duration", "enum", "list", "map"};
static_assert(kValueTypeNames.size() == static_cast<size_t>(ValueType::kMap) + 1);

/// What some versions of an engine say about one key.
struct OptionSpec {
  Key key;
  VersionSet versions;
  ValueType type = ValueType::kString;
  bool required = false;
  bool immutable = false;   ///< Paimon refuses to change it.
  bool exact_case = false;  ///< Whether `allowed` must match in letter case.
  std::optional<std::string_view> default_value;
  /// Other keys that the engine tries, in this order, when `key` is not set.
  std::span<const Key> aliases;
  /// The values of an enum.
  std::span<const std::string_view> allowed;
  /// The versions that have the key with another default.
  VersionSet other_default;
};

namespace catalog {

/// The rows whose key is `key`. No two share a version.
std::span<const OptionSpec> rows(Scope scope, Key key);
/// The rows that list `key` as an alias.
std::span<const OptionSpec* const> rows_with_alias(Scope scope, Key key);
/// The versions that have `key` as a name or an alias.
VersionSet versions_naming(Scope scope, Key key);
/// Whether some version has an option of this name or alias.
inline bool names_option(Scope scope, Key key) { return !versions_naming(scope, key).empty(); }
/// Every row, sorted by key.
std::span<const OptionSpec> all_rows(Scope scope);
/// The versions that read `key`: by name, as an alias, or in an open name space such as `metrics.reporter.`.
VersionSet versions_reading(Scope scope, Key key);

}  // namespace catalog
}  // namespace lakelint
