#include "lint/catalog/catalog.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "lint/catalog/values.h"
#include "lint/source/text.h"

namespace lakelint {
namespace {

void for_each_row(void (*check)(Scope, const OptionSpec&)) {
  for (size_t index = 0; index < kScopeNames.size(); ++index) {
    const auto scope = static_cast<Scope>(index);
    for (const OptionSpec& row : catalog::all_rows(scope)) check(scope, row);
  }
}

TEST(Catalog, FindsEveryRowByItsKeyAndAliases) {
  for_each_row([](Scope scope, const OptionSpec& row) {
    int overlapping = 0;
    for (const OptionSpec& other : catalog::rows(scope, Key::of(row.key.text()))) {
      overlapping += (other.versions & row.versions).empty() ? 0 : 1;
    }
    EXPECT_EQ(overlapping, 1) << row.key.text();
    for (const Key alias : row.aliases) {
      const auto rows = catalog::rows_with_alias(scope, Key::of(alias.text()));
      EXPECT_EQ(std::count(rows.begin(), rows.end(), &row), 1) << alias.text();
      EXPECT_TRUE(catalog::versions_reading(scope, alias).includes(row.versions)) << alias.text();
    }
  });
}

TEST(Catalog, EveryDefaultParsesAsItsType) {
  for_each_row([](Scope scope, const OptionSpec& row) {
    if (!row.default_value || contains(*row.default_value, "${")) return;
    EXPECT_TRUE(is_valid(*row.default_value, row, syntax_of(scope, {1, 13})))
        << row.key.text() << " = " << *row.default_value;
  });
}

TEST(Catalog, RowsAndReleasesAreSorted) {
  const auto rows = catalog::all_rows(Scope::kFlink);
  EXPECT_TRUE(std::is_sorted(rows.begin(), rows.end(), [](const OptionSpec& left, const OptionSpec& right) {
    return left.key.text() < right.key.text();
  }));
  for (const Engine engine : kEngines) EXPECT_TRUE(std::is_sorted(releases(engine).begin(), releases(engine).end()));
}

TEST(Catalog, KnowsWhichVersionsReadAKey) {
  struct Case {
    Scope scope;
    std::string_view key;
    std::string_view versions;
  };
  for (const auto& [scope, key, versions] : std::initializer_list<Case>{
           {Scope::kFlink, "state.backend", "Flink 1.13 to 2.3"},
           {Scope::kFlink, "state.backend.type", "Flink 1.17 to 2.3"},
           {Scope::kFlink, "taskmanager.network.numberOfBuffers", "Flink 1.13 to 1.20"},
           {Scope::kFlink, "metrics.reporter.prom.port", "Flink 1.13 to 2.3"},
           {Scope::kFlink, "kubernetes.jobmanager.labels.team", "Flink 1.13 to 2.3"},
           {Scope::kFlink, "table.exec.hive.infer-source-parallelism", "Flink 1.13 to 2.3"},
           {Scope::kFlink, "table.exec.resource.cpu", ""},
           {Scope::kHudiFlink, "ordering.fields", "Hudi 1.1 to 1.2"},
           {Scope::kHudi, "hoodie.orders.consume.mode", "Hudi 0.12 to 1.2"},
           {Scope::kHudi, "hoodie.clean.autoclean", ""},
           {Scope::kPaimon, "scan.push-down", "Paimon 0.6 to 0.9"},
           {Scope::kPaimon, "write.buffer-size", ""},
           {Scope::kHadoop, "fs.default.name", "Hadoop 2.10 to 3.5"},
           {Scope::kHadoop, "fs.jfs.impl", "Hadoop 2.10 to 3.5"},
           {Scope::kHadoop, "fs.jfs.impls", ""},
           {Scope::kKafka, "Topic", ""},
           {Scope::kOpen, "anything", "Flink 1.13 to 2.3"},
       }) {
    const VersionSet found = catalog::versions_reading(scope, Key::of(key));
    EXPECT_EQ(found.empty() ? "" : describe(engine_of(scope), found), versions) << key;
  }
}

TEST(Catalog, NoTwoKeysShareAHash) {
  std::map<uint32_t, std::string_view> seen;
  const auto add = [&](Key key) { EXPECT_EQ(seen.try_emplace(key.hash(), key.text()).first->second, key.text()); };
  for (size_t scope = 0; scope < kScopeNames.size(); ++scope) {
    for (const OptionSpec& row : catalog::all_rows(static_cast<Scope>(scope))) {
      add(row.key);
      for (const Key alias : row.aliases) add(alias);
    }
  }
}

}  // namespace
}  // namespace lakelint
