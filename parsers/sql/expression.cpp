#include "parsers/sql/expression.h"

#include <array>

#include "lint/source/text.h"

namespace lakelint::sql {
namespace {

constexpr std::array kAggregateFunctions{"COUNT"_kw,
                                         "SUM"_kw,
                                         "AVG"_kw,
                                         "MIN"_kw,
                                         "MAX"_kw,
                                         "LISTAGG"_kw,
                                         "COLLECT"_kw,
                                         "ARRAY_AGG"_kw,
                                         "FIRST_VALUE"_kw,
                                         "LAST_VALUE"_kw,
                                         "STDDEV_POP"_kw,
                                         "STDDEV_SAMP"_kw,
                                         "VAR_POP"_kw,
                                         "VAR_SAMP"_kw,
                                         "VARIANCE"_kw,
                                         "JSON_ARRAYAGG"_kw,
                                         "JSON_OBJECTAGG"_kw,
                                         "PERCENTILE"_kw};
constexpr std::array kOperators{"AND"_kw,     "OR"_kw,       "NOT"_kw,  "IS"_kw,   "IN"_kw,
                                "LIKE"_kw,    "CASE"_kw,     "WHEN"_kw, "THEN"_kw, "ELSE"_kw,
                                "BETWEEN"_kw, "INTERVAL"_kw, "OVER"_kw, "FROM"_kw, "DISTINCT"_kw};
constexpr std::array kClosingWords{"END"_kw,    "NULL"_kw, "TRUE"_kw, "FALSE"_kw, "SECOND"_kw,
                                   "MINUTE"_kw, "HOUR"_kw, "DAY"_kw,  "MONTH"_kw, "YEAR"_kw};

}  // namespace

bool is_aggregate_function(Keyword name) { return is_among(name, kAggregateFunctions); }

bool is_ranking_function(Keyword name) {
  return name == "ROW_NUMBER"_kw || name == "RANK"_kw || name == "DENSE_RANK"_kw;
}

bool is_window_function(Keyword name) {
  return name == "TUMBLE"_kw || name == "HOP"_kw || name == "CUMULATE"_kw || name == "SESSION"_kw;
}

bool at_clause(const Reader& reader) {
  switch (reader.token().keyword) {
    case "SELECT"_kw:
    case "FROM"_kw:
    case "WHERE"_kw:
    case "HAVING"_kw:
    case "QUALIFY"_kw:
    case "UNION"_kw:
    case "INTERSECT"_kw:
    case "EXCEPT"_kw:
    case "LIMIT"_kw:
    case "FETCH"_kw:
    case "JOIN"_kw:
    case "INNER"_kw:
    case "CROSS"_kw:
    case "FULL"_kw:
    case "NATURAL"_kw:
    case "LATERAL"_kw:
    case "ON"_kw:
    case "USING"_kw:
      return true;
    case "GROUP"_kw:
    case "ORDER"_kw:
      return reader.peek().keyword == "BY"_kw;
    case "LEFT"_kw:
    case "RIGHT"_kw:
      return reader.peek().symbol != '(';
    case "WINDOW"_kw:
      return reader.peek().is_name() && !is_among(reader.peek().keyword, kOperators);
    default:
      return false;
  }
}

bool ends_operand(const Token& token) {
  if (token.kind == TokenKind::kSymbol) return token.symbol == ')' || token.symbol == ']';
  return token.kind != TokenKind::kEnd && !is_among(token.keyword, kOperators);
}

bool is_identifier(const Token& token) {
  return token.is_name() && !is_digit(token.text.front()) && !is_among(token.keyword, kClosingWords) &&
         !is_among(token.keyword, kOperators);
}

}  // namespace lakelint::sql
