#include "lint/policy/verdict.h"

namespace lakelint::policy {
namespace {

/// The entry after which a new option of the subject goes: the last of its own. Null if it has none.
const Entry* last_own_entry(const Target& target) {
  const Entry* last = nullptr;
  const auto consider = [&](const Entry* entry) {
    if (entry->key_span.file != target.span.file) return;
    if (last == nullptr || last->key_span.begin < entry->key_span.begin) last = entry;
  };
  if (target.job == nullptr) {
    for (const Binding& binding : target.source.options->own()) consider(binding.entry);
    return last;
  }
  for (const Entry* set : target.job->script->sets) {
    if (set->key_span.begin < target.span.begin) consider(set);
  }
  return last;
}

/// Changes options where they are written, and adds the others. Gives nothing unless it can write them all.
std::vector<Edit> write_options(const Target& target, const std::vector<edit::Assignment>& options) {
  if (target.source.table != nullptr) return edit::set_options(*target.source.table, options);
  std::vector<Edit> edits;
  const auto take = [&](const std::vector<Edit>& more) {
    edits.insert(edits.end(), more.begin(), more.end());
    return !more.empty();
  };
  std::vector<edit::Assignment> missing;
  for (const edit::Assignment& option : options) {
    const RawSetting setting = target.source.lookup(Key::of(option.first));
    if (!setting.written()) {
      missing.push_back(option);
    } else if (!take(edit::set_value(*setting.entry, option.second))) {
      return {};
    }
  }
  if (missing.empty()) return edits;
  const Entry* neighbour = last_own_entry(target);
  return neighbour != nullptr && take(edit::add_beside(*neighbour, missing)) ? edits : std::vector<Edit>();
}

}  // namespace

void attach_fix(const Policy& policy, const Clause& clause, const Target& target, FindingBuilder& finding) {
  if (policy.fix.empty()) return;
  if (policy.forbidden) {
    const RawSetting setting = target.source.lookup(clause.option);
    if (setting.written()) {
      finding.fix(policy.safety, fmt::format("remove `{}`", setting.key), edit::remove(*setting.entry));
    }
    return;
  }
  std::vector<edit::Assignment> options;
  std::vector<std::string> changes;
  for (const edit::Assignment& option : policy.fix) {
    const Key key = option.first.empty() ? clause.option : Key::of(option.first);
    // An option keeps the name that it is written under, or gets the one that this version reads.
    const RawSetting present = target.source.options->lookup(key);
    if (present.written() && present.text == option.second) continue;
    options.emplace_back(present.key.empty() ? key.text() : present.key, option.second);
    changes.push_back(fmt::format("`{}` to {}", options.back().first, option.second));
  }
  if (!options.empty()) finding.fix(policy.safety, "set " + join(changes, " and "), write_options(target, options));
}

}  // namespace lakelint::policy
