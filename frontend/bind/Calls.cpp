#include "frontend/bind/Expressions.h"

#include "ir/plugin/Registry.h"

#include <llvm/ADT/STLExtras.h>

namespace eltc::bind {
namespace {

bool readsClock(const Function &function, const ast::Call &call) {
  return function.name == "current_date" || function.name == "current_timestamp" ||
         (function.name == "unix_timestamp" && call.arguments.empty());
}

/// Hive reads `int(x)` as `cast(x as int)`, for the types that take no size.
Type castByName(const ast::Call &call) {
  constexpr auto types = std::to_array<std::string_view>(
      {"boolean", "tinyint", "smallint", "int", "bigint", "float", "double", "string", "binary", "date", "timestamp"});
  bool isCast =
      !call.function.database && call.arguments.size() == 1 && llvm::is_contained(types, call.function.name.text);
  return isCast ? Type::parse(call.function.name.text).value_or(Type()) : Type();
}

/// Over a window, Hive fails on the others or misreads their arguments.
bool takesWindow(const Function &function) {
  return !llvm::is_contained({"grouping", "percentile_cont", "percentile_disc", "regr_avgx", "regr_avgy"},
                             function.name);
}

bool takesFrame(const Function &function) {
  return function.kind == FunctionKind::Aggregate || function.name == "first_value" || function.name == "last_value";
}

} // namespace

const ir::Expr *ExprBinder::bindCall(const ast::Call &call, Span span) {
  if (FunctionSymbol *declared = context().catalog.findFunction(call.function); declared != nullptr) {
    // Inside its own declaration, the name still means the built-in that it hides.
    bool wrapsBuiltIn = !context().open.empty() && context().open.back() == declared &&
                        builder().registry().function(declared->name) != nullptr;
    if (!wrapsBuiltIn)
      return bindDeclaredCall(*declared, call, span);
  }
  if (Type type = castByName(call))
    return checkPlainCall(call, span) ? bindCast({.operand = call.arguments[0]}, type, span) : nullptr;
  const Function *function = findBuiltIn(call);
  if (function == nullptr)
    return nullptr;
  if (function->kind == FunctionKind::Table) {
    reportTableFunction(call, span);
    return nullptr;
  }
  return function->kind == FunctionKind::Scalar ? bindScalarCall(*function, call, span)
                                                : bindAggregateCall(*function, call, span);
}

const Function *ExprBinder::findBuiltIn(const ast::Call &call) {
  std::string name = spelling(call.function);
  const Function *function = builder().registry().function(name);
  if (function != nullptr || context().catalog.mayBeLost(call.function.name.text))
    return function;
  std::vector<std::string_view> known = namesOf(context().catalog.functions);
  for (const Function &builtIn : builder().registry().functions()) {
    known.push_back(builtIn.name);
    known.insert(known.end(), builtIn.aliases.begin(), builtIn.aliases.end());
  }
  Diagnostic &error = diagnostics().error("unknown-function", call.function.span(), "there is no function `{}`", name);
  if (error.suggest(name, known).helps.empty())
    error.help("if your server has it, declare it: `function {}(x string) returns string`", name);
  return nullptr;
}

void ExprBinder::reportTableFunction(const ast::Call &call, Span span) {
  diagnostics()
      .error("misplaced-table-function", span, "`{}` makes rows, not a value", spelling(call.function))
      .help("give it a stage of its own: `lateral view {} as name`", excerpt(span));
}

bool ExprBinder::checkPlainCall(const ast::Call &call, Span span) {
  const char *extra = call.over != nullptr ? "over" : call.distinct ? "distinct" : call.star ? "*" : nullptr;
  extra = extra == nullptr && call.ignoreNulls ? "ignore nulls" : extra;
  if (extra != nullptr)
    diagnostics().error("call-form", span, "`{}` is no aggregate or window function, so it takes no `{}`",
                        spelling(call.function), extra);
  return extra == nullptr;
}

const ir::Expr *ExprBinder::bindScalarCall(const Function &function, const ast::Call &call, Span span) {
  ir::Exprs arguments = bindAll(call.arguments);
  if (!checkPlainCall(call, span) || !allBound(arguments))
    return nullptr;
  if (function.name == "typeof" && arguments.size() == 1)
    return builder().string(context().folding.computed(arguments[0])->type.str(), span);
  const ir::Expr *result = context().call(function, std::move(arguments), span);
  if (result == nullptr || !readsClock(function, call) || site_.readsServerClock)
    return result;
  // Every statement of a run must see the same time, so the server's clock is never asked.
  if (!context().clockUse)
    context().clockUse = span;
  return builder().literal(*result->constant, result->type, span);
}

std::optional<AggregateUse> ExprBinder::bindAggregateUse(const ast::Call &call, FunctionKind kind, Span span) {
  std::string name = spelling(call.function);
  if (site_.inherited != nullptr && call.over == nullptr)
    return AggregateUse{site_.inherited->distinct || call.distinct, site_.inherited->window};
  if (call.over != nullptr && site_.windows != nullptr) {
    std::optional<ir::WindowCall> window = bindWindow(*call.over);
    return window ? std::optional(AggregateUse{call.distinct, std::move(window)}) : std::nullopt;
  }
  if (call.over != nullptr)
    diagnostics()
        .error("misplaced-window", span, "a window function cannot stand in {}", site_.what)
        .help("compute it in a stage of its own: `let x = {}`", excerpt(span));
  else if (kind == FunctionKind::Window)
    diagnostics()
        .error("misplaced-window", span, "`{}` needs a window", name)
        .help("add `over (partition by ... order by ...)`");
  else if (site_.grouping == nullptr && site_.arguments != nullptr && site_.scopes == nullptr)
    diagnostics()
        .error("misplaced-aggregate", span, "the aggregate `{}` cannot stand in {}", name, site_.what)
        .help("only an `aggregate function` can hold aggregates, and not one inside another");
  else if (site_.grouping == nullptr)
    diagnostics()
        .error("misplaced-aggregate", span, "the aggregate `{}` cannot stand in {}", name, site_.what)
        .help("compute it in an earlier stage, `group by key {{ x = {} }}`{}", excerpt(span),
              site_.windows != nullptr ? ", or add `over (...)`" : "");
  else
    return AggregateUse{.distinct = call.distinct};
  return std::nullopt;
}

ExprBinder ExprBinder::argumentBinder(const AggregateUse &use) const {
  Site site = use.window ? site_ : site_.grouping->input;
  site.what = use.window ? "the argument of a window function" : "the argument of an aggregate";
  site.arguments = site_.arguments;
  site.scopes = site_.scopes;
  site.windows = nullptr;
  site.inherited = nullptr;
  return {place_, site};
}

const ir::Expr *ExprBinder::bindAggregateCall(const Function &function, const ast::Call &call, Span span) {
  std::optional<AggregateUse> use = bindAggregateUse(call, function.kind, span);
  if (!use)
    return nullptr;
  auto refuse = [&](std::string_view what) {
    diagnostics().error("call-form", span, "`{}` {}", function.name, what);
    return nullptr;
  };
  bool skipsNulls = function.kind == FunctionKind::Window && takesFrame(function);
  if (function.op == Op::Count ? !call.star && call.arguments.empty() : call.star)
    return refuse(call.star ? "takes no `*`" : "needs an argument, or `*`");
  if (function.op == Op::Count && call.arguments.size() > 1 && !use->distinct)
    return refuse("takes several arguments only after `distinct`");
  if (use->distinct && (call.star || function.kind == FunctionKind::Window || function.op == Op::Grouping))
    return refuse("takes no `distinct` here");
  if (call.ignoreNulls && (!skipsNulls || call.arguments.size() != 1))
    return refuse("takes no `ignore nulls` here");
  if (use->window && !takesWindow(function))
    return refuse("takes no `over`");
  if (use->window && !takesFrame(function) && call.over != nullptr && call.over->frame)
    return refuse("takes no frame");
  if (use->window && !takesFrame(function))
    use->window->frame.reset();
  if (function.op == Op::Grouping)
    return bindGroupingCall(function, call, span);

  ir::Exprs arguments = argumentBinder(*use).bindAll(call.arguments);
  if (call.ignoreNulls)
    arguments.push_back(builder().boolean(true));
  if (!allBound(arguments))
    return nullptr;
  // Hive's first pass makes a division of it.
  if (function.name == "avg" && !use->window && arguments.size() == 1)
    arguments[0] = context().folding.planned(arguments[0]);
  return addAggregate(context().call(function, std::move(arguments), span), *use);
}

const ir::Expr *ExprBinder::bindGroupingCall(const Function &function, const ast::Call &call, Span span) {
  if (!site_.grouping->hasSets) {
    diagnostics().error("misplaced-aggregate", span, "`grouping` needs `with rollup`, `with cube` or `grouping sets`");
    return nullptr;
  }
  ir::Exprs keys;
  for (const ast::Expr *argument : call.arguments) {
    std::optional<size_t> position = site_.grouping->keyPosition(place_, *argument);
    keys.push_back(position ? site_.grouping->keys[*position].second : nullptr);
  }
  return addAggregate(context().call(function.name, std::move(keys), span), {});
}

const ir::Expr *ExprBinder::addAggregate(const ir::Expr *call, const AggregateUse &use) {
  if (call == nullptr)
    return nullptr;
  if (!use.window && call->deterministic)
    for (const ir::AggregateCall &earlier : site_.grouping->aggregates)
      if (earlier.distinct == use.distinct && ir::equal(earlier.call, call))
        return builder().read(earlier.column, call->span);

  ir::ColumnId column = builder().column(std::string(call->function->name), call->type);
  if (use.window) {
    ir::WindowCall window = *use.window;
    window.column = column;
    window.call = call;
    window.distinct = use.distinct;
    site_.prelude->addWindow(std::move(window));
  } else {
    site_.grouping->aggregates.push_back({column, call, use.distinct});
  }
  return builder().read(column, call->span);
}

std::optional<TableCall> ExprBinder::bindTableCall(const ast::Expr &syntax) {
  const auto *call = syntax.as<ast::Call>();
  FunctionSymbol *declared = call != nullptr ? context().catalog.findFunction(call->function) : nullptr;
  if (declared != nullptr && !declared->as<ast::Function>()->returnsTable.empty())
    return checkPlainCall(*call, syntax.span) ? bindDeclaredTableCall(*declared, *call, syntax.span) : std::nullopt;

  bool isBuiltIn = call != nullptr && declared == nullptr;
  const Function *function = isBuiltIn ? findBuiltIn(*call) : nullptr;
  if ((isBuiltIn && function == nullptr) || syntax.as<ast::Error>() != nullptr)
    return std::nullopt;
  if (function == nullptr || function->kind != FunctionKind::Table) {
    diagnostics()
        .error("not-a-table-function", syntax.span, "{} needs a function that makes rows", site_.what)
        .help("such as `explode(x)`, which gives a row for each element of an array or a map");
    return std::nullopt;
  }
  const ir::Expr *bound = context().call(function->name, bindAll(call->arguments), syntax.span);
  if (!checkPlainCall(*call, syntax.span) || bound == nullptr)
    return std::nullopt;
  std::span<const Field> fields = bound->type.element().fields();
  return TableCall{bound, {fields.begin(), fields.end()}};
}

} // namespace eltc::bind
