#include "lint/model/schema.h"

#include <algorithm>

namespace lakelint {

std::vector<std::string_view> texts_of(const std::vector<Name>& names) {
  std::vector<std::string_view> texts;
  texts.reserve(names.size());
  for (const Name& name : names) texts.push_back(name.text);
  return texts;
}

bool has_name(const std::vector<Name>& names, std::string_view name) {
  return std::any_of(names.begin(), names.end(), [&](const Name& one) { return one.text == name; });
}

const Schema& Schema::unknown() {
  static const Schema kUnknown{.complete = false};
  return kUnknown;
}

std::optional<Column> Schema::find(std::string_view name) const { return columns.find(&Column::name, name); }

std::vector<std::string_view> Schema::column_names() const {
  std::vector<std::string_view> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

}  // namespace lakelint
