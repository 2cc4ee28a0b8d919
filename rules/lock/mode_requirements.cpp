#include "rules/common/hudi.h"

namespace lakelint::rules::lock::mode_requirements {
namespace {

/// The setting that the non-blocking mode cannot live with, and what it needs instead.
std::optional<std::pair<Text, std::string_view>> non_blocking_obstacle(const HudiWriter& writer) {
  // A type that is not stated may be the existing table's.
  if (writer.is_cow() && writer.table_type().written()) return {{writer.table_type(), "a merge-on-read table"}};
  const HudiIndex index = writer.index();
  if (index != HudiIndex::kUnknown && index != HudiIndex::kSimpleBucket) {
    const bool by_engine = index == HudiIndex::kConsistentBucket;
    return {{by_engine ? writer.text("hoodie.index.bucket.engine") : writer.index_type(), "the simple bucket index"}};
  }
  const Text version = writer.text("hoodie.write.table.version");
  if (version.is("6")) return {{version, "table version 8 or later"}};
  if (!writer.on_flink() && writer.operation_setting().is_ignoring_case("insert_overwrite")) {
    return {{writer.operation_setting(), "an operation that does not overwrite"}};
  }
  return std::nullopt;
}

void check(const HudiWriter& writer, Findings& out) {
  const HudiConcurrency mode = writer.concurrency();
  if (mode == HudiConcurrency::kUnknown || mode == HudiConcurrency::kOptimistic) return;
  const Setting<bool> early = writer.flag("hoodie.write.concurrency.early.conflict.detection.enable");
  if (early.is(true)) {
    out.add(early, "`{}` needs `hoodie.write.concurrency.mode` to be optimistic", early.key)
        .related(writer.concurrency_mode(), "the mode")
        .note("Hudi refuses the configuration")
        .help("set the mode to optimistic_concurrency_control, or remove this option");
  }
  if (mode != HudiConcurrency::kNonBlocking) return;
  const auto obstacle = non_blocking_obstacle(writer);
  if (!obstacle) return;
  const Text& setting = obstacle->first;
  out.add(writer.concurrency_mode(), "a non-blocking `hoodie.write.concurrency.mode` needs {}, but `{}` is {}",
          obstacle->second, setting.key, *setting)
      .related(setting)
      .note("Hudi refuses the configuration")
      .help("change that, or use optimistic_concurrency_control");
}

}  // namespace

extern const Rule kRule{
    .id = "lock-mode-requirements",
    .severity = Severity::kError,
    .outcome = Outcome::kRefused,
    .summary = "A Hudi concurrency setting lacks what it depends on.",
    .why = R"(Early conflict detection works only in the optimistic mode. The non-blocking mode, from Hudi 1.0, needs a
merge-on-read table with the simple bucket index and a table version of at least 8, and Spark cannot overwrite in
it. Hudi refuses anything else.)",
    .evidence = "Hudi 0.13 to 1.2, `HoodieWriteConfig.Builder#validate`",
    .symptoms = {"To use early conflict detection", "Non-blocking concurrency control requires the MOR table",
                 "not supported for table versions < 8", "Insert overwrite is not supported"},
    .bad = R"(
CREATE TABLE orders (id BIGINT, ts BIGINT, PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'hudi',
  'path' = 'file:///lake/orders',
  'hoodie.write.concurrency.early.conflict.detection.enable' = 'true');
INSERT INTO orders VALUES (1, 1);)",
    .good = R"(
CREATE TABLE orders (id BIGINT, ts BIGINT, PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'hudi',
  'path' = 'file:///lake/orders',
  'hoodie.write.concurrency.early.conflict.detection.enable' = 'true',
  'hoodie.write.concurrency.mode' = 'optimistic_concurrency_control',
  'hoodie.write.lock.provider' = 'org.apache.hudi.client.transaction.lock.FileSystemBasedLockProvider');
INSERT INTO orders VALUES (1, 1);)",
    .checks = each_hudi_writer(check),
};

}  // namespace lakelint::rules::lock::mode_requirements
