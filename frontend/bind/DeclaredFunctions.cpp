#include "frontend/bind/Constants.h"
#include "frontend/bind/Expressions.h"
#include "ir/types/Conversion.h"

#include <fmt/ranges.h>

namespace eltc::bind {
namespace {

bool isTyped(const ast::TypedName &name) { return static_cast<bool>(name.type.type); }

std::vector<Field> tableColumns(const ast::Function &function) {
  std::vector<Field> columns;
  for (const ast::TypedName &column : function.returnsTable)
    columns.push_back({column.name.text, column.type.type});
  return columns;
}

/// A function that the script registers is in no database, and would replace a built-in for the compiler's calls too.
std::string serverName(const Place &place, const FunctionSymbol &symbol) {
  const ast::Function &function = *symbol.as<ast::Function>();
  if (!function.className || (!function.name.database && place.builder().registry().function(symbol.name) == nullptr))
    return symbol.name;
  std::string name = "udf_" + symbol.name;
  std::ranges::replace(name, '.', '_');
  while (place.context.catalog.functions.contains(name))
    name += '_';
  return name;
}

/// The record by which the back ends call a UDF.
const Function *makeRecord(const Place &place, const FunctionSymbol &symbol) {
  const ast::Function &function = *symbol.as<ast::Function>();
  bool makesRows = !function.returnsTable.empty();
  Type result = makesRows ? Type::array(Type::structOf(tableColumns(function))) : function.returns->type;
  // The binder converts the arguments itself, by a stricter rule than Hive's.
  std::vector<std::string_view> parameters(function.parameters.size(), "any");
  const std::string *signature = place.builder().own(fmt::format("({}) -> {}", fmt::join(parameters, ", "), result));

  UserCode code{.className = bindString(place, function.className).value_or("")};
  for (const ast::String &jar : function.jars)
    code.jars.push_back(bindResourcePath(place, jar).value_or(ir::Text()).str());
  FunctionKind kind = function.aggregate ? FunctionKind::Aggregate : FunctionKind::Scalar;
  return place.builder().own(Function{.name = *place.builder().own(serverName(place, symbol)),
                                      .kind = makesRows ? FunctionKind::Table : kind,
                                      .deterministic = false,
                                      .overloads = {{.signature = *signature}},
                                      .userCode = place.builder().own(std::move(code))});
}

} // namespace

void ExprBinder::checkFunction(Context &context, FunctionSymbol &symbol) {
  if (std::exchange(symbol.wasBound, true))
    return;
  const ast::Function &function = *symbol.as<ast::Function>();
  Place place{context, *symbol.module};
  symbol.isBroken = !checkUnique(context.diagnostics, namesIn(function.parameters), "a parameter") ||
                    !std::ranges::all_of(function.parameters, isTyped) ||
                    !std::ranges::all_of(function.returnsTable, isTyped) ||
                    (function.returns && !function.returns->type);
  if (symbol.isBroken)
    return;
  if (function.body == nullptr)
    symbol.record = makeRecord(place, symbol);
  if (function.body == nullptr && function.standIn == nullptr)
    return;

  // A typed NULL passes where a constant is needed, and says nothing else of its value.
  ir::Exprs arguments;
  for (const auto &[name, type] : function.parameters)
    arguments.push_back(context.builder.null(type.type, name.span));
  Span clockUse = context.clockUse;
  Prelude prelude;
  Grouping grouping{.input = {.prelude = &prelude}};
  ExprBinder binder(place, {.prelude = &prelude});
  Site site{.prelude = &prelude, .grouping = function.aggregate ? &grouping : nullptr};
  symbol.isBroken = function.returnsTable.empty() ? binder.expand(symbol, arguments, site, symbol.span) == nullptr
                                                  : !binder.expandTable(symbol, arguments, symbol.span);
  context.clockUse = clockUse;
}

Arguments ExprBinder::nameArguments(const ast::Function &function, const ir::Exprs &arguments) {
  Arguments named;
  for (size_t index = 0; index < arguments.size(); ++index)
    named[function.parameters[index].name.text] = once(arguments[index]);
  return named;
}

const ir::Expr *ExprBinder::expand(FunctionSymbol &symbol, const ir::Exprs &arguments, Site site, Span span) {
  const ast::Function &function = *symbol.as<ast::Function>();
  Visit visit(context(), symbol, span);
  if (!visit || !context().expand(span))
    return nullptr;
  Arguments named = nameArguments(function, arguments);
  site.what = "a function's body";
  site.arguments = &named;
  ExprBinder inside({context(), *symbol.module}, site);
  const ast::Expr &body = function.body != nullptr ? *function.body : *function.standIn;
  return function.returns ? inside.bindAs(body, function.returns->type, "its result") : inside.bind(body);
}

std::optional<TableCall> ExprBinder::expandTable(FunctionSymbol &symbol, const ir::Exprs &arguments, Span span) {
  const ast::Function &function = *symbol.as<ast::Function>();
  Visit visit(context(), symbol, span);
  if (!visit)
    return std::nullopt;
  Arguments named = nameArguments(function, arguments);
  Site site{.what = "the stand-in of a table function", .prelude = site_.prelude, .arguments = &named};
  std::optional<TableCall> standIn = ExprBinder({context(), *symbol.module}, site).bindTableCall(*function.standIn);
  if (!standIn)
    return std::nullopt;
  std::vector<Field> declared = tableColumns(function);
  if (std::ranges::equal(standIn->columns, declared, convertsWithoutLoss, &Field::type, &Field::type))
    return TableCall{standIn->call, declared};
  diagnostics().error("stand-in-columns", function.standIn->span, "the stand-in gives rows of {}, and `{}` of {}",
                      Type::structOf(standIn->columns), symbol.name, Type::structOf(declared));
  return std::nullopt;
}

const ir::Expr *ExprBinder::bindDeclaredCall(FunctionSymbol &symbol, const ast::Call &call, Span span) {
  const ast::Function &function = *symbol.as<ast::Function>();
  if (!function.returnsTable.empty()) {
    reportTableFunction(call, span);
    return nullptr;
  }
  checkFunction(context(), symbol);
  std::optional<AggregateUse> use;
  if (function.aggregate)
    use = bindAggregateUse(call, FunctionKind::Aggregate, span);
  if (function.aggregate ? !use : !checkPlainCall(call, span))
    return nullptr;
  ExprBinder binder = use ? argumentBinder(*use) : *this;
  std::optional<ir::Exprs> arguments = bindArguments(binder, place_, symbol, function.parameters, call.arguments, span);
  if (!arguments || symbol.isBroken)
    return nullptr;

  if (function.body == nullptr && (function.standIn == nullptr || !context().options.useStandIns)) {
    const ir::Expr *remote = builder().call(*symbol.record, std::move(*arguments), span);
    return use ? addAggregate(remote, *use) : remote;
  }
  Site inside{.prelude = site_.prelude, .grouping = use ? site_.grouping : nullptr, .inherited = use ? &*use : nullptr};
  return binder.expand(symbol, *arguments, inside, span);
}

std::optional<TableCall> ExprBinder::bindDeclaredTableCall(FunctionSymbol &symbol, const ast::Call &call, Span span) {
  const ast::Function &function = *symbol.as<ast::Function>();
  checkFunction(context(), symbol);
  std::optional<ir::Exprs> arguments = bindArguments(*this, place_, symbol, function.parameters, call.arguments, span);
  if (!arguments || symbol.isBroken)
    return std::nullopt;
  if (function.standIn != nullptr && context().options.useStandIns)
    return expandTable(symbol, *arguments, span);
  return TableCall{builder().call(*symbol.record, std::move(*arguments), span), tableColumns(function)};
}

} // namespace eltc::bind
