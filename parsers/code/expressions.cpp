#include <algorithm>

#include "lint/source/text.h"
#include "parsers/code/evaluator.h"

namespace lakelint::code {
namespace {

/// Bounds the length of a dotted name.
constexpr size_t kLongestSymbol = 200;

/// 0 for a token that is not an operator whose result can be worked out.
int precedence_of(const Token& token) {
  if (token.kind != Token::Kind::kSymbol) return 0;
  if (is_one_of(token.text, {"*", "/", "%"})) return 3;
  if (is_one_of(token.text, {"+", "-", "++"})) return 2;
  return is_one_of(token.text, {"->", "|"}) ? 1 : 0;
}

Value number_literal(std::string_view text, Span where) {
  std::string digits(text);
  std::erase(digits, '_');
  if (digits.ends_with('L') || digits.ends_with('l')) digits.pop_back();
  const bool decimal = digits.find_first_not_of("0123456789.") == std::string::npos &&
                       !(digits.size() > 1 && digits[0] == '0' && digits[1] != '.');
  if (!decimal) return {.span = where, .name = digits};
  Value value = string_value(digits, where);
  value.kind = Value::Kind::kNumber;
  return value;
}

bool ends_expression(const Token& token) { return token.is(",") || token.is(";"); }

}  // namespace

/// Up to the next `,` or `;`. More than one plain expression, as in `a ? b : c` or a lambda, is unknown.
Value Evaluator::whole_expression(Cursor& cursor) {
  const Token& first = token(cursor);
  if (ends_expression(first)) return {.kind = Value::Kind::kNull, .span = source_->span(first.begin, first.begin)};
  Value value = binary(cursor, 0);
  if (!ends_expression(token(cursor))) {
    program_.remember(value);
    memory_.open_branch();
    while (!ends_expression(token(cursor))) program_.remember(binary(cursor, 0));
    memory_.close_branch();
    value = memory_.unknown({});
  }
  value.span = span_of(first, tokens_[std::min(cursor.at, cursor.end) - 1]);
  return value;
}

Value Evaluator::binary(Cursor& cursor, int precedence) {
  const Level level(*this);
  const Token& first = token(cursor);
  Value left = postfix(cursor);
  left.span = span_of(first, tokens_[std::min(cursor.at, cursor.end) - 1]);
  while (precedence_of(token(cursor)) > precedence && !ends_expression(token(cursor, 1))) {
    const Token& symbol = tokens_[cursor.at++];
    const bool lambda = symbol.is("->") && !scala();
    if (lambda) memory_.open_branch();
    const Value right = binary(cursor, precedence_of(symbol));
    if (lambda) memory_.close_branch();
    left = apply_operator(symbol.text, std::move(left), right, machine_);
    left.span = span_of(first, tokens_[std::min(cursor.at, cursor.end) - 1]);
  }
  return left;
}

Value Evaluator::postfix(Cursor& cursor) {
  const Token& first = token(cursor);
  // A snippet may start in the middle of a chain.
  Value value = token(cursor).is(".") && token(cursor, 1).is_name() ? memory_.unknown({}) : primary(cursor);
  while (true) {
    memory_.spend(1);
    // A call may make an object of its receiver, and findings need a place for that.
    if (!value.span) value.span = span_of(first, first);
    if (token(cursor).is(".") && token(cursor, 1).is_name()) {
      ++cursor.at;
      value = member(cursor, std::move(value));
    } else if (token(cursor).is("[") || token(cursor).is("(")) {
      value = subscript(cursor, value);
    } else if (scala() && token(cursor).is("{")) {
      run_branch(cursor);
      value = memory_.unknown({});
    } else {
      return value;
    }
  }
}

Value Evaluator::member(Cursor& cursor, Value receiver) {
  if (!token(cursor, 1).is("=") && !token(cursor, 1).is("+=")) return invoke(invocation(cursor, std::move(receiver)));
  const std::string_view name = token(cursor).text;
  const bool plain = token(cursor, 1).is("=");
  cursor.at += 2;
  const Value value = whole_expression(cursor);
  program_.remember(value);
  if (is_one_of(receiver.symbol(), {"self", "cls", "this"}) || classes_.contains(receiver.symbol()) ||
      as(receiver, Object::Kind::kInstance)) {
    scopes_.assign_field(name, plain ? value : memory_.unknown(value.span));
  }
  return {};
}

/// `container[key]` and Scala's `container(key)`, read or assigned.
Value Evaluator::subscript(Cursor& cursor, const Value& container) {
  const bool type_arguments = scala() && token(cursor).is("[");
  Cursor keys = inside(tokens_, cursor.at);
  cursor.at = keys.end + 1;
  if (type_arguments) return container;
  Value key;
  for (; !keys.done(); ++keys.at) key = whole_expression(keys);
  if (!accept(cursor, "=")) return element(container, key, machine_);
  const Value value = whole_expression(cursor);
  program_.remember(value);
  if (container.object) memory_.put(*container.object, key, value);
  return {};
}

Value Evaluator::primary(Cursor& cursor) {
  const Token& first = token(cursor);
  const Span where = span_of(first, first);
  if (first.is_name()) return named(cursor);
  if (first.kind == Token::Kind::kOpen) return group(cursor);
  ++cursor.at;
  if (first.kind == Token::Kind::kNumber) return number_literal(first.text, where);
  if (first.is("-") && token(cursor).kind == Token::Kind::kNumber) {
    return apply_operator("-", number_value(0, where), number_literal(tokens_[cursor.at++].text, where), machine_);
  }
  if (first.kind != Token::Kind::kString) return memory_.unknown(where);
  Value value = string_literal(first);
  while (python() && token(cursor).kind == Token::Kind::kString) {
    value.string.append(string_literal(tokens_[cursor.at++]).string);
  }
  return value;
}

Value Evaluator::named(Cursor& cursor) {
  const Token& name = token(cursor);
  const Span where = span_of(name, name);
  if (const auto function = functions_.find(cursor.at); function != functions_.end()) {
    cursor.at = function->second.end;
    return {};
  }
  if (std::optional<Value> assigned = assignment(cursor)) return std::move(*assigned);
  if (!python() && name.is("new")) return construct(cursor);
  if (scala() && is_one_of(name.text, {"if", "else", "try", "for"}) && run_keyword(cursor)) {
    return memory_.unknown(where);
  }
  if (scala() && name.is("classOf") && token(cursor, 1).is("[")) {
    const Invocation call{.spelling = "class", .span = where, .receiver = {.name = std::string(token(cursor, 2).text)}};
    cursor.at = after(tokens_, cursor.at + 1);
    return class_name(call).value_or(memory_.unknown(where));
  }
  const bool called = token(cursor, 1).is("(") || (scala() && token(cursor, 1).is("["));
  if (scopes_.find(name.text) || !(called || (scala() && name.is("getQuickstartWriteConfigs")) ||
                                   (scala() && functions_by_name_.contains(name.text)))) {
    ++cursor.at;
    return variable(name.text, where);
  }
  return invoke(invocation(cursor, {.kind = Value::Kind::kNull}));
}

Value Evaluator::construct(Cursor& cursor) {
  ++cursor.at;
  while (token(cursor, 1).is(".") && token(cursor, 2).is_name()) cursor.at += 2;
  if (!token(cursor).is_name()) return memory_.unknown({});
  Invocation call = invocation(cursor, {.kind = Value::Kind::kNull});
  call.parenthesised = true;
  Value value = invoke(call);
  if (!token(cursor).is("{")) return value;
  // In `new HashMap<>() {{ put(key, value); }}` the calls are the map's.
  scopes_.open(Scopes::Kind::kBlock);
  scopes_.declare("new", value);
  run_body(cursor);
  scopes_.close();
  return value;
}

/// `name = value` or `name += value`, and Java's declarations.
std::optional<Value> Evaluator::assignment(Cursor& cursor) {
  const std::string_view name = token(cursor).text;
  const Token& symbol = token(cursor, 1);
  const Token& before = tokens_[cursor.at == 0 ? tokens_.size() - 1 : cursor.at - 1];
  const bool declares = machine_.language == Language::kJava &&
                        (before.is(">") || before.is("]") ||
                         (before.is_name() && !is_one_of(before.text, {"else", "return", "throw", "instanceof"})));
  if (declares && before.is_name() && cursor.at + 1 < cursor.end && symbol.is(";")) {
    scopes_.declare(name, {.kind = Value::Kind::kNull});
  }
  if (symbol.kind != Token::Kind::kSymbol || !is_one_of(symbol.text, {"=", "+=", "++=", "|=", "-=", "*=", "/="})) {
    return std::nullopt;
  }
  cursor.at += 2;
  Value value = whole_expression(cursor);
  if (!symbol.is("=")) {
    if (symbol.is("+=") && scopes_.extend(name, value)) return Value();
    const Value old = variable(name, value.span);
    if (Object* map = as(old, Object::Kind::kMap)) {
      memory_.put_all(*map, value);
      return old;
    }
    if (old.object) old.object->complete = false;
    value = memory_.unknown(value.span);
  }
  program_.remember(value);
  declares ? scopes_.declare(name, value) : scopes_.assign(name, value);
  return value;
}

/// What stands in brackets: one value, a list, a dictionary or a block.
Value Evaluator::group(Cursor& cursor) {
  const Token& open = token(cursor);
  const Span where = span_of(open, open);
  Cursor items = inside(tokens_, cursor.at);
  const bool assigned = cursor.at > 0 && tokens_[cursor.at - 1].is("=");
  if (open.is("{") && (scala() || (!python() && !assigned))) {
    if (assigned) return run_body(cursor);
    run_branch(cursor);
    return memory_.unknown(where);
  }
  cursor.at = items.end + 1;
  if (open.is("{") && python()) return dictionary(items, where);
  if (open.is("(") && find_symbol(tokens_, items, {",", ";"}) == items.end) return whole_expression(items);
  Value list = memory_.make(Object::Kind::kList, where);
  list.object->complete = find_symbol(tokens_, items, {"for", "*"}) == items.end;
  for (; !items.done(); ++items.at) {
    const Value value = whole_expression(items);
    program_.remember(value);
    memory_.put(*list.object, {}, value);
  }
  return list;
}

Value Evaluator::dictionary(Cursor items, Span where) {
  // An indented block that no statement owns has no width.
  if (where.begin == where.end) return run_statements(items);
  Value map = memory_.make(Object::Kind::kMap, where);
  for (; !items.done(); ++items.at) {
    if (accept(items, "**")) {
      memory_.put_all(*map.object, whole_expression(items));
      continue;
    }
    Cursor key{items.at, find_symbol(tokens_, items, {":", ","})};
    items.at = key.end;
    const Value value = accept(items, ":") ? whole_expression(items) : Value();
    program_.remember(value);
    memory_.put(*map.object, whole_expression(key), value);
  }
  return map;
}

Invocation Evaluator::invocation(Cursor& cursor, Value receiver) {
  const Token& name = tokens_[cursor.at++];
  Invocation call{
      .name = to_lower(name.text), .spelling = name.text, .span = span_of(name, name), .receiver = std::move(receiver)};
  std::erase(call.name, '_');
  if (scala() && token(cursor).is("[")) cursor.at = after(tokens_, cursor.at);
  const bool constructs = cursor.at > 1 && (tokens_[cursor.at - 2].is("new") || name.text.ends_with("Map"));
  if (constructs && token(cursor).is("<")) cursor.at = find_symbol(tokens_, cursor, {"(", ";"});
  if (const Value* owner = call.receiver.kind == Value::Kind::kNull && !constructs ? scopes_.find("new") : nullptr) {
    call.receiver = *owner;
  }
  if (!token(cursor).is("(")) return call;
  call.parenthesised = true;
  Cursor list = inside(tokens_, cursor.at);
  cursor.at = list.end + 1;
  for (; !list.done(); ++list.at) add_argument(list, call);
  return call;
}

void Evaluator::add_argument(Cursor& list, Invocation& call) {
  const Token& first = token(list);
  const bool keyword = machine_.language != Language::kJava && first.is_name() && token(list, 1).is("=");
  if (!keyword && !first.is("**")) {
    call.arguments.push_back(whole_expression(list));
    return;
  }
  if (!call.named) call.named = memory_.make(Object::Kind::kMap, call.span).object;
  list.at += keyword ? 2 : 1;
  const Value value = whole_expression(list);
  keyword ? memory_.put(*call.named, first.text, span_of(first, first), value) : memory_.put_all(*call.named, value);
}

Value Evaluator::variable(std::string_view name, Span where) {
  if (is_one_of(name, {"true", "false", "True", "False"})) return string_value(to_lower(name), where);
  if (is_one_of(name, {"null", "None"})) return {.kind = Value::Kind::kNull, .span = where};
  const Value* found = scopes_.find(name);
  if (found && found->kind == Value::Kind::kNull) return memory_.unknown(where, name);
  Value value = found ? *found : Value{.name = std::string(name)};
  value.span = where;
  return value;
}

Value Evaluator::field(const Value& owner, std::string_view name, Span where) {
  const bool own = is_one_of(owner.symbol(), {"self", "cls", "this"}) || classes_.contains(owner.symbol()) ||
                   as(owner, Object::Kind::kInstance);
  if (const Value* found = own ? scopes_.find_field(name) : nullptr; found && found->kind != Value::Kind::kNull) {
    return *found;
  }
  if (owner.kind == Value::Kind::kNull) return {.span = where, .name = std::string(name)};
  if (owner.kind != Value::Kind::kUnknown || owner.name.empty() || owner.name.size() > kLongestSymbol) {
    return memory_.unknown(where);
  }
  return {.span = where, .name = owner.name + "." + std::string(name), .serial = owner.serial};
}

}  // namespace lakelint::code
