#include "ir/nodes/Builder.h"

#include "ir/functions/Signature.h"
#include "ir/plugin/Registry.h"
#include "ir/support/Failure.h"
#include "ir/support/Match.h"

#include <algorithm>
#include <deque>

namespace eltc::ir {
namespace {

template <typename Definitions> void addColumns(Columns &columns, const Definitions &definitions) {
  for (const auto &definition : definitions)
    columns.push_back(definition.column);
}

Columns deriveColumns(const Rel &rel) {
  Columns columns;
  auto add = [&](const Columns &more) { columns.insert(columns.end(), more.begin(), more.end()); };
  match(
      rel.op, [&](const Project &project) { addColumns(columns, project.items); },
      [&](const Join &join) {
        add(rel.left()->columns);
        if (join.kind != JoinKind::Semi && join.kind != JoinKind::Anti)
          add(rel.right()->columns);
      },
      [&](const Aggregate &aggregate) {
        addColumns(columns, aggregate.keys);
        addColumns(columns, aggregate.aggregates);
      },
      [&](const Window &window) {
        add(rel.input()->columns);
        addColumns(columns, window.calls);
      },
      [&](const Lateral &lateral) {
        add(rel.input()->columns);
        add(lateral.columns);
      },
      [&](const auto &other) {
        if constexpr (requires { other.columns; })
          add(other.columns);
        else
          add(rel.input()->columns);
      });
  return columns;
}

bool isConstant(const Expr *expr) { return expr->constant != nullptr; }

/// Prepares the kernel only to hear what it thinks of the constant arguments, such as a pattern.
void checkConstants(const Expr &call, const Session &session) {
  if (!call.overload->kernel || std::ranges::none_of(call.arguments, isConstant))
    return;
  try {
    call.overload->kernel(call.site(session));
  } catch (const Failure &failure) {
    if (!failure.isLocalLimit())
      throw;
  }
}

} // namespace

ColumnId Builder::column(std::string name, Type type) { return own(Column{++columnCount_, std::move(name), type}); }

const Expr *Builder::literal(Value value, Type type, Span span) {
  return own(Expr{.kind = ExprKind::Literal, .type = type, .span = span, .constant = own(std::move(value))});
}

const Expr *Builder::read(ColumnId column, Span span) {
  return own(Expr{.kind = ExprKind::Column, .type = column->type, .span = span, .column = column});
}

const Expr *Builder::string(Text text, Span span) {
  if (!text.hasVariables())
    return literal(text.str(), TypeKind::String, span);
  return own(Expr{.kind = ExprKind::Variable, .type = TypeKind::String, .span = span, .text = own(std::move(text))});
}

const Expr *Builder::subquery(ExprKind kind, const Rel *rel, Exprs arguments, Span span) {
  Type type = kind == ExprKind::ScalarSubquery ? rel->columns[0]->type : TypeKind::Boolean;
  return finish({.kind = kind, .type = type, .span = span, .arguments = std::move(arguments), .rel = rel});
}

const Expr *Builder::call(const Function &function, Exprs arguments, Span span) {
  std::vector<Argument> given(arguments.size());
  std::ranges::transform(arguments, given.begin(), &Expr::asArgument);
  auto [overload, types] = resolve(function, given);
  for (size_t index = 0; index < arguments.size(); ++index)
    arguments[index] = convert(arguments[index], types.parameters[index]);
  const Expr *call = finish({.kind = ExprKind::Call,
                             .type = types.result,
                             .span = span,
                             .arguments = std::move(arguments),
                             .function = &function,
                             .overload = overload});
  if (function.op == Op::None && !isConstant(call))
    checkConstants(*call, session_);
  return call;
}

const Expr *Builder::call(std::string_view builtIn, Exprs arguments, Span span) {
  return call(registry_.builtIn(builtIn), std::move(arguments), span);
}

const Expr *Builder::cast(const Expr *operand, Type type, Span span) {
  const Function &function = registry_.builtIn("cast");
  Expr cast{.kind = ExprKind::Call,
            .type = type,
            .span = span,
            .arguments = {operand},
            .function = &function,
            .overload = function.overloads.data()};
  // The kernels define which casts exist.
  cast.overload->kernel(cast.site(session_));
  return finish(std::move(cast));
}

const Expr *Builder::convert(const Expr *operand, Type type) {
  if (operand->type == type)
    return operand;
  if (operand->isLiteral() && operand->constant->isNull())
    return null(type, operand->span);
  const Expr *converted = cast(operand, type, operand->span);
  return operand->isLiteral() && isConstant(converted) ? literal(*converted->constant, type, operand->span) : converted;
}

const Expr *Builder::conjunction(Exprs terms) {
  if (terms.size() < 2)
    return terms.empty() ? nullptr : terms[0];
  Span span = terms[0]->span;
  return call("and", std::move(terms), span);
}

const Expr *Builder::isNotTrue(const Expr *condition) {
  if (condition->is(Op::IsNull) || condition->is(Op::IsNotNull))
    return call(condition->is(Op::IsNull) ? "isnotnull" : "isnull", condition->arguments, condition->span);
  return call("not", {call("coalesce", {condition, boolean(false)}, condition->span)}, condition->span);
}

const Expr *Builder::withArguments(const Expr *model, Exprs arguments) {
  if (arguments == model->arguments)
    return model;
  return finish({.kind = model->kind,
                 .type = model->type,
                 .span = model->span,
                 .arguments = std::move(arguments),
                 .function = model->function,
                 .overload = model->overload,
                 .rel = model->rel});
}

const Expr *Builder::finish(Expr expr) {
  expr.deterministic = (expr.function == nullptr || expr.function->deterministic) &&
                       std::ranges::all_of(expr.arguments, &Expr::deterministic);
  expr.hasSubquery = expr.rel != nullptr || std::ranges::any_of(expr.arguments, &Expr::hasSubquery);
  if (expr.kind == ExprKind::Call && expr.function->kind == FunctionKind::Scalar && expr.overload->kernel &&
      expr.deterministic && std::ranges::all_of(expr.arguments, isConstant))
    expr.constant = evaluate(expr);
  return own(std::move(expr));
}

const Value *Builder::evaluate(const Expr &call) {
  std::deque<OwnedVector> storage;
  std::vector<const Vector *> arguments;
  for (const Expr *argument : call.arguments)
    arguments.push_back(&storage.emplace_back(argument->type, 1, *argument->constant));
  OwnedVector result(call.type, 1);
  try {
    call.overload->kernel(call.site(session_))(arguments, result, 1);
  } catch (const Failure &) {
    // It fails when a row reaches it, and perhaps none does.
    return nullptr;
  }
  // Calls that double a text, one inside the other, would fill the memory.
  constexpr size_t longestText = 1 << 20;
  Value value = result.get<Value>(0);
  bool isText = !value.isNull() && (call.type.isText() || call.type.is(TypeKind::Binary));
  return isText && value.string().size() > longestText && !call.is(Op::Cast) ? nullptr : own(std::move(value));
}

const Rel *Builder::rel(Operator op, std::vector<const Rel *> inputs, Span span) {
  Rel *rel = own(Rel{.op = std::move(op), .inputs = std::move(inputs), .span = span});
  rel->columns = deriveColumns(*rel);
  return rel;
}

const Rel *Builder::filter(const Rel *input, const Expr *condition) {
  return condition == nullptr ? input : rel(Filter{condition}, {input}, condition->span);
}

const Rel *Builder::extend(const Rel *input, const std::vector<Item> &items) {
  if (items.empty())
    return input;
  Project project{.items = passThrough(input->columns)};
  project.items.insert(project.items.end(), items.begin(), items.end());
  return rel(std::move(project), {input}, items[0].expr->span);
}

std::vector<Item> Builder::passThrough(const Columns &columns) {
  std::vector<Item> items;
  items.reserve(columns.size());
  for (ColumnId column : columns)
    items.push_back({column, read(column)});
  return items;
}

const Rel *Builder::scan(const Table *table, std::string alias, Span span) {
  Scan scan{.table = table, .alias = std::move(alias)};
  for (size_t position = 0; position < table->columns.size(); ++position) {
    scan.columns.push_back(column(table->columns[position].name, table->effectiveType(position)));
    scan.positions.push_back(position);
  }
  return rel(std::move(scan), {}, span);
}

} // namespace eltc::ir
