#include "parsers/shell/shell.h"

#include <algorithm>

#include "lint/source/path.h"
#include "lint/source/text.h"
#include "parsers/common/engine_names.h"
#include "parsers/shell/engine_jobs.h"

namespace lakelint {
namespace {

using shell::Arguments;
using shell::Word;

/// The engine that the word at `at` starts a job on. It may follow a wrapper such as `docker exec` or `nohup`.
std::optional<Runtime> launcher_at(std::span<const Word> command, size_t at) {
  const std::string_view program = file_name(command[at].text);
  if (is_one_of(program, {"spark-submit", "spark-sql"})) return Runtime::kSpark;
  const bool runs = is_one_of(command[at].text, {"run", "run-application"}) && at > 0 &&
                    contains_ignoring_case(file_name(command[at - 1].text), "flink");
  return runs || program == "sql-client.sh" ? std::optional(Runtime::kFlink) : std::nullopt;
}

/// An SQL or Python file, else the main class as a path.
std::string_view launched_script(const Arguments& arguments) {
  if (const Word* file = arguments.value({"-f", "--file", "-py", "--python"})) return arguments.keep(*file);
  const std::span<const Word> words = arguments.words();
  for (size_t at = 0; at < words.size(); ++at) {
    const bool is_script = words[at].text.ends_with(".sql") || words[at].text.ends_with(".py");
    const bool only_shipped =
        at > 0 && is_one_of(words[at - 1].text, {"-i", "--init", "--py-files", "--files", "-pyfs"});
    if (is_script && !only_shipped) return arguments.keep(words[at]);
  }
  const Word* main = arguments.value({"-c", "--class"});
  if (!main) return {};
  std::string path = main->text;
  std::replace(path.begin(), path.end(), '.', '/');
  return arguments.keep(std::move(path));
}

void add_launch(Runtime runtime, const Arguments& arguments, ParseContext& context) {
  Launch launch{.script = launched_script(arguments)};
  launch.options = runtime == Runtime::kFlink ? arguments.pairs({"-D", "-yD"}) : arguments.pairs({"--conf"});
  launch.complete = !arguments.hides_flags() && !arguments.value({"--properties-file"});
  if (const Word* init = arguments.value({"-i", "--init"})) launch.init = split(arguments.keep(*init), ',');
  ScriptDeclaration script{.runtime = runtime, .in_program = true};
  if (runtime == Runtime::kFlink) shell::describe_paimon_action(arguments, script);
  shell::describe_hudi_job(arguments, script);
  if (launch.options.empty() && launch.script.empty() && script.statements.empty()) return;
  script.launch = std::move(launch);
  context.out.scripts.push_back(std::move(script));
}

}  // namespace

void parse_shell(std::string_view /*name*/, const MappedText& text, ParseContext& context) {
  if (!mentions_engine(text.text()) && !contains(text.text(), "sql-client")) return;
  const shell::Commands commands = shell::read_commands(text.text());
  if (!commands.past_limit.empty()) {
    context.out.problems.push_back(
        {ProblemKind::kUnreadable, text.span(commands.past_limit),
         "variables expand to more than 16 KiB here, or 1 MiB in all, so this one is unknown"});
  }
  for (const std::vector<Word>& command : commands.all) {
    if (is_one_of(command.front().text, {"echo", "printf"})) continue;
    for (size_t at = 0; at < command.size(); ++at) {
      const std::optional<Runtime> runtime = launcher_at(command, at);
      if (!runtime) continue;
      add_launch(*runtime, {std::span(command).subspan(at + 1), text, context}, context);
      break;
    }
  }
}

}  // namespace lakelint
