#include "parsers/sql/sql.h"

#include <algorithm>
#include <iterator>

#include "lint/source/text.h"
#include "parsers/sql/dbt.h"
#include "parsers/sql/statement.h"

namespace lakelint {
namespace {

/// One reading of a text, in one dialect.
struct ScriptReading {
  ScriptDeclaration script;
  std::vector<Problem> problems;
  sql::Evidence evidence;
};

bool belongs_to(Runtime runtime, const sql::Evidence& evidence) {
  if (runtime == Runtime::kSpark) return !evidence.flink;
  return evidence.flink || !(evidence.foreign || evidence.spark);
}

/// Whether Flink's statements may follow another engine's, as they do in a tutorial.
bool may_hold_flink(std::string_view text) { return contains(text, "'connector'") || contains(text, "'paimon'"); }

/// With `guessing`, it stops as soon as the text proves not to be Flink's.
ScriptReading read_script(const MappedText& text, Runtime runtime, bool guessing, ParseContext& context) {
  ScriptReading reading{.script = {.runtime = runtime}};
  constexpr size_t kUsualStatements = 8;
  reading.script.statements.reserve(kUsualStatements);
  sql::Evidence& total = reading.evidence;
  sql::Reader reader(text.text(), text, runtime, context);
  while (!reader.at_end()) {
    if (reader.accept(';')) continue;
    if (reader.at(sql::TokenKind::kPlaceholder) && !sql::at_dbt_config(reader)) {
      reading.script.settings_complete = false;
    }
    std::optional<Statement> statement = sql::read_statement(reader);
    const sql::Evidence& shown = reader.evidence;
    total = {total.flink || shown.flink, total.spark || shown.spark, total.flink_like || shown.flink_like,
             total.foreign || shown.foreign};
    // Among Flink's statements a setting is Flink's too, whatever its key.
    const bool is_setting = statement && statement->body.as<Set>();
    if (is_setting || belongs_to(runtime, shown)) {
      if (reader.problem) reading.problems.push_back(std::move(*reader.problem));
      if (statement) reading.script.statements.push_back(std::move(*statement));
    }
    if (guessing && !total.flink && (total.foreign || total.spark)) {
      if (!may_hold_flink(reader.rest())) break;
      guessing = false;
    }
  }
  if (reader.tag_count() > 0) reading.script.settings_complete = false;
  return reading;
}

bool may_hold_spark(std::string_view text) {
  return contains(text, "hoodie.") || contains(text, "hudi") || contains(text, "HUDI") || contains(text, "paimon") ||
         contains(text, "PAIMON") || contains(text, "primary-key");
}

/// Without any sign of an engine, only a script that moves data between tables declared elsewhere is worth keeping.
bool may_be_flink_job(const ScriptDeclaration& script) {
  bool reads = false;
  for (const Statement& statement : script.statements) {
    if (statement.body.as<CreateTable>()) return false;
    if (const auto* execute = statement.body.as<Execute>()) reads |= !execute->inserts[0].query.reads.empty();
    if (statement.body.as<CreateView>()) reads = true;
  }
  return reads;
}

void keep_problems(ScriptReading& reading, ParseContext& context) {
  const bool surely_flink = reading.script.runtime == Runtime::kFlink && reading.evidence.flink;
  for (Problem& problem : reading.problems) {
    if (surely_flink || problem.kind == ProblemKind::kUnreadable) context.out.problems.push_back(std::move(problem));
  }
}

}  // namespace

void parse_sql(std::string_view /*name*/, const MappedText& text, ParseContext& context) {
  ScriptReading reading = read_script(text, Runtime::kFlink, true, context);
  const sql::Evidence first = reading.evidence;
  bool keep = first.flink;
  if (!keep && (first.spark || (first.foreign && may_hold_spark(text.text())))) {
    reading = read_script(text, Runtime::kSpark, false, context);
    keep = reading.evidence.spark;
  } else if (!keep) {
    keep = !first.foreign && (first.flink_like || context.follows_init || may_be_flink_job(reading.script));
    reading.script.runtime_assumed = true;
  }
  if (!keep || reading.script.statements.empty()) {
    context.out.skipped = first.foreign ? "another database's SQL" : "no sign of Flink or Spark in this SQL";
    return;
  }
  keep_problems(reading, context);
  reading.script.statements.shrink_to_fit();
  context.out.scripts.push_back(std::move(reading.script));
}

void append_sql(const MappedText& text, ScriptDeclaration& script, ParseContext& context) {
  ScriptReading reading = read_script(text, script.runtime, false, context);
  keep_problems(reading, context);
  script.settings_complete &= reading.script.settings_complete;
  std::vector<Statement>& statements = reading.script.statements;
  std::move(statements.begin(), statements.end(), std::back_inserter(script.statements));
}

}  // namespace lakelint
