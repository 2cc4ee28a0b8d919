#include "tests/resolve/resolved.h"

namespace lakelint {
namespace {

using Layers = Resolved;

TEST_F(Layers, SetAppliesFromItsStatementUntilReset) {
  resolve_files(R"(
CREATE TABLE t (id INT) WITH ('connector' = 'blackhole');
INSERT INTO t VALUES (1);
SET parallelism.default=8;
INSERT INTO t VALUES (2);
RESET 'parallelism.default';
INSERT INTO t VALUES (3);
--- conf/flink-conf.yaml
taskmanager.memory.process.size: 4g
parallelism.default: 2)");
  EXPECT_EQ(origin(job(0).config->lookup("parallelism.default")), "2 from file");
  EXPECT_EQ(origin(job(1).config->lookup("parallelism.default")), "8 from SET");
  EXPECT_EQ(job(1).config->overridden("parallelism.default").at(0).entry->value, "2");
  EXPECT_EQ(origin(job(2).config->lookup("parallelism.default")), "2 from file");
}

TEST_F(Layers, ACurrentKeyBeatsItsAliasWhateverTheLayer) {
  resolve_files(R"(
SET 'state.backend' = 'hashmap';
SELECT 1;
--- flink-conf.yaml
state.backend.type: rocksdb)");
  EXPECT_EQ(origin(job().config->lookup("state.backend")), "rocksdb from file");
}

TEST_F(Layers, ANewNameFindsTheOldOneButIsIgnoredIfWritten) {
  resolve_files(R"(
SET 'execution.checkpointing.dir' = 'file:///new';
SET 'state.checkpoints.dir' = 'file:///old';
SELECT 1;
--- .lakelint.yaml
versions: {flink: "1.18"})");
  EXPECT_EQ(origin(job().config->lookup("execution.checkpointing.dir")), "file:///old from SET");
}

TEST_F(Layers, AbsenceIsUnknownWithoutACompleteClusterFile) {
  resolve_files(R"(
--- bare/job.sql
SET 'pipeline.name' = 'a'; SELECT 1;
--- fragment/flink-conf.yaml
parallelism.default: 2
--- fragment/job.sql
SET 'pipeline.name' = 'a'; SELECT 1;
--- whole/flink-conf.yaml
taskmanager.memory.process.size: 4g
--- whole/job.sql
SET 'pipeline.name' = 'a'; SELECT 1;)");
  EXPECT_EQ(origin(job(0, "bare/job.sql").config->lookup("execution.checkpointing.interval")), "unknown");
  EXPECT_EQ(origin(job(0, "fragment/job.sql").config->lookup("execution.checkpointing.interval")), "unknown");
  EXPECT_EQ(origin(job(0, "whole/job.sql").config->lookup("execution.checkpointing.interval")), "absent");
}

TEST_F(Layers, LikeThenWithThenAlterThenHint) {
  resolve_files(R"(
CREATE TABLE base (id INT) WITH ('connector' = 'x', 'a' = '1', 'b' = '1', 'c' = '1', 'd' = '1', 'e' = '1');
CREATE TABLE t WITH ('b' = '2', 'c' = '2', 'd' = '2') LIKE base;
CREATE TABLE IF NOT EXISTS t (id INT) WITH ('connector' = 'x', 'a' = '9');
ALTER TABLE t SET ('c' = '3', 'd' = '3');
ALTER TABLE t RESET ('e');
INSERT INTO t /*+ OPTIONS('d' = '4') */ VALUES (1);
INSERT INTO t VALUES (1);
CREATE TABLE u WITH ('connector' = 'y') LIKE base (EXCLUDING OPTIONS);
INSERT INTO u VALUES (1);)");
  const auto at = [&](size_t index, std::string_view key) {
    return origin(write(index).options().lookup(Key::of(key)));
  };
  EXPECT_EQ(at(0, "a"), "1 from LIKE");
  EXPECT_EQ(at(0, "b"), "2 from WITH");
  EXPECT_EQ(at(0, "c"), "3 from ALTER");
  EXPECT_EQ(at(0, "d"), "4 from hint");
  EXPECT_EQ(at(0, "e"), "absent");
  EXPECT_EQ(at(1, "d"), "3 from ALTER");
  EXPECT_EQ(at(2, "a"), "absent");
  EXPECT_TRUE(write(2).table->schema->find("id"));
}

constexpr std::string_view kPaimonChain = R"(
CREATE CATALOG lake WITH ('type' = 'paimon', 'warehouse' = 'hdfs:///lake',
  'table-default.bucket' = '2', 'table-default.file.format' = 'orc');
USE CATALOG lake;
CREATE TABLE t (id INT) WITH ('file.format' = 'avro');
SET 'paimon.lake.*.t.write-only' = 'true';
SET 'write-only' = 'false';
SET 'sink.parallelism' = '3';
SET 'paimon.*.*.*.page-size' = '1 kb';
SET 'paimon.lake.default.t.page-size' = '2 kb';
SET 'paimon.lake.default.other.bucket' = '9';
INSERT INTO t /*+ OPTIONS('sink.parallelism' = '1') */ VALUES (1);
--- flink-conf.yaml
write-buffer-size: 1 gb
)";

TEST_F(Layers, PaimonTakesSetOverHintOverWithOverTableDefault) {
  resolve_files(kPaimonChain);
  const Options& options = write().options();
  EXPECT_EQ(origin(options.lookup("bucket")), "2 from table-default");
  EXPECT_EQ(origin(options.lookup("file.format")), "avro from WITH");
  EXPECT_EQ(origin(options.lookup("sink.parallelism")), "3 from SET");
  EXPECT_EQ(origin(options.lookup("write-only")), "true from SET");
  EXPECT_EQ(origin(options.lookup("write-buffer-size")), "1 gb from file");
  EXPECT_EQ(origin(options.lookup("page-size")), "unknown");
}

TEST_F(Layers, PaimonIgnoresABareSetBeforeVersionOne) {
  resolve_files(std::string(kPaimonChain) + "--- .lakelint.yaml\nversions: {paimon: '0.9'}");
  EXPECT_EQ(origin(write().options().lookup("sink.parallelism")), "1 from hint");
}

TEST_F(Layers, AnotherScriptsAlterMakesItsKeysUnknown) {
  resolve_files(R"(
CREATE CATALOG lake WITH ('type' = 'paimon', 'warehouse' = 'hdfs:///lake');
CREATE TABLE IF NOT EXISTS lake.db.t (id INT) WITH ('bucket' = '-1');
INSERT INTO lake.db.t VALUES (1);
--- migration.sql
ALTER TABLE lake.db.t SET ('write-only' = 'true');)");
  EXPECT_EQ(origin(write().options().lookup("write-only")), "unknown");
  EXPECT_EQ(origin(write().options().lookup("bucket")), "-1 from WITH");
}

}  // namespace
}  // namespace lakelint
