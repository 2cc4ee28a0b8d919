#pragma once

#include <vector>

#include "parsers/sql/reader.h"

namespace lakelint::sql {

/// Finds what one statement's query reads and does.
class QueryReader {
 public:
  explicit QueryReader(Reader& reader) : reader_(reader), items_(reader.buffers.items) { items_.clear(); }

  /// Reads a query that runs to the end of the statement.
  Query read();
  /// Reads what follows the target of `UPDATE`, `DELETE` or `MERGE`.
  Query read_change();

 private:
  /// What scanning an expression came across.
  struct Expression {
    SelectItem item;
    Span aggregate;
    bool group_window = false;
    bool time_bound = false;
    bool window_bound = false;
  };

  struct CommonTable {
    std::string_view name;
    bool used = false;
    /// Where its part of the query's reads and operations starts.
    size_t first_read = 0;
    size_t first_operation = 0;
  };

  // query.cpp
  void read_query(bool outermost);
  void read_common_tables();
  void drop_unused_tables(size_t first, size_t reads_end, size_t operations_end);
  void read_term(bool outermost);
  void read_select(bool outermost);
  Span read_select_list(bool outermost);
  void read_group_by(bool outermost);
  Expression read_expression();
  void read_operand(Expression& expression);
  void read_parentheses(Expression& expression);
  void skip_expressions();
  bool at_query() const;
  bool enter();
  void leave();
  void add(Operation::Kind kind, Span span);
  Query finish(const char* begin);

  // from.cpp
  void read_from();
  bool read_join();
  /// Says how the source joins, if its form decides that.
  std::optional<Operation::Kind> read_source();
  void read_table_function();
  void read_table();
  void read_alias();

  Reader& reader_;
  Query query_;
  std::vector<SelectItem>& items_;
  std::vector<CommonTable> common_tables_;
  int depth_ = 0;
};

}  // namespace lakelint::sql
