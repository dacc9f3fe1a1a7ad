#include "frontend/parse/Mistakes.h"

#include <llvm/ADT/StringRef.h>

#include <array>

namespace eltc::parse {
namespace {

using llvm::StringRef;

enum class Place : uint8_t { Anywhere, Statement, Stage };

struct Habit {
  Place place;
  /// The words around the mistake, which is at the one after `^`. `_` is any token.
  std::string_view pattern;
  std::string_view message;
  std::string_view help;
};

constexpr std::string_view outputs = "end a pipeline with `append TABLE` or `overwrite TABLE`; columns match by name";
constexpr std::string_view rewriting = "write the rows that should be there: `map { from t where COND overwrite t }`";
constexpr std::string_view bareTable = "leave it out: the table's name comes at once";

constexpr auto habits = std::to_array<Habit>({
    {Place::Statement, "^select", "a query is a pipeline, and stands in a map",
     "write `map { from TABLE where COND select a, b print }`"},
    {Place::Statement, "^from", "a pipeline stands in a map or a view", "put `map {` before it and `}` after it"},
    {Place::Statement, "^insert", "there is no `insert`",
     "write `map { from SOURCE append TABLE }`, or `overwrite TABLE`; columns match by name"},
    {Place::Stage, "^insert", "there is no `insert`", outputs},
    {Place::Anywhere, "{ ^insert", "there is no `insert`", outputs},
    {Place::Stage, "^into", "`into` is no output", outputs},
    {Place::Anywhere, "^with _ as (", "there is no `with`", "name a pipeline with `view NAME { from ... }`"},
    {Place::Statement, "^update", "there is no `update`", rewriting},
    {Place::Statement, "^delete", "there is no `delete`", rewriting},
    {Place::Statement, "^merge", "there is no `merge`", rewriting},
    {Place::Statement, "^truncate", "there is no `truncate`", "write `clear TABLE`"},
    {Place::Statement, "^msck", "there is no `msck`", "write `repair TABLE`"},
    {Place::Anywhere, "load ^data", "`load` takes no `data inpath`",
     "write `load local 'PATH' overwrite TABLE`, or `append TABLE`"},
    {Place::Anywhere, "overwrite ^table", "`table` does not follow `overwrite`", bareTable},
    {Place::Anywhere, "append ^table", "`table` does not follow `append`", bareTable},
    {Place::Anywhere, "analyze ^table", "`table` does not follow `analyze`", bareTable},
    {Place::Anywhere, "repair ^table", "`table` does not follow `repair`", bareTable},
    {Place::Anywhere, "clear ^table", "`table` does not follow `clear`", bareTable},
    {Place::Anywhere, "append ^into", "`into` does not follow `append`", bareTable},
    {Place::Anywhere, "overwrite ^into", "`into` does not follow `overwrite`", bareTable},
    {Place::Anywhere, "table ^if not exists", "a declaration has no `if not exists`",
     "it belongs to the step `create table if not exists NAME`"},
    {Place::Anywhere, "select ^distinct", "`distinct` is a stage of its own", "write `select a, b distinct`"},
    {Place::Anywhere, "select top ^_", "there is no `top`", "add the stages `order by KEY limit COUNT`"},
    {Place::Stage, "^having", "there is no `having`", "write `where`: after `group`, it sees the keys and aggregates"},
    {Place::Stage, "^qualify", "there is no `qualify`", "write `where`: it can use window functions"},
    {Place::Stage, "^minus", "there is no `minus`", "write `except`"},
    {Place::Stage, "^natural", "there is no `natural join`", "name the columns: `join TABLE using (a, b)`"},
    {Place::Stage, "^offset", "`limit` has no offset", "filter on `row_number() over (order by KEY)`"},
    {Place::Stage, "limit _ ^,", "`limit` has no offset", "filter on `row_number() over (order by KEY)`"},
    {Place::Stage, "^from", "a pipeline has one `from`, at its start", "another input comes in by `join` or `union`"},
    {Place::Stage, "from _ ^,", "`from` takes one input", "add the next with `join TABLE on COND`, or `cross join`"},
    {Place::Stage, "from _ _ ^,", "`from` takes one input", "add the next with `join TABLE on COND`, or `cross join`"},
    {Place::Anywhere, ") ^filter ( where", "an aggregate takes no `filter`",
     "make the other rows NULL: `sum(if(COND, x, null))`"},
    {Place::Stage, "distinct ^on", "there is no `distinct on`",
     "filter on `row_number() over (partition by KEY order by ...) = 1`"},
    {Place::Stage, "^descending", "there is no `descending`", "write `desc`"},
    {Place::Stage, "^ascending", "there is no `ascending`", "write `asc`, or nothing"},
    {Place::Statement, "param _ _ ^default", "a default follows `=`", "write `param NAME TYPE = VALUE`"},
    {Place::Statement, "^if exists", "`if exists` comes before the name", "write `drop table if exists NAME`"},
    {Place::Anywhere, "^ilike", "there is no `ilike`", "write `lower(s) like 'pattern'`"},
    {Place::Anywhere, "intersect ^all", "there is no `intersect all`", "`intersect` removes duplicates"},
    {Place::Anywhere, "except ^all", "there is no `except all`",
     "`except` removes duplicates, and `anti join` keeps them"},
});

bool matches(const Habit &habit, const Mistake &mistake) {
  bool isAtStatement = mistake.expected.hasRule(G::RuleStatement);
  if ((habit.place == Place::Statement && !isAtStatement) ||
      (habit.place == Place::Stage && !mistake.expected.hasRule(G::RuleStage)))
    return false;
  int distance = -static_cast<int>(StringRef(habit.pattern).split('^').first.count(' '));
  for (StringRef rest = habit.pattern; !rest.empty(); rest = rest.split(' ').second) {
    StringRef word = rest.split(' ').first.ltrim('^');
    if (!word.equals_insensitive(mistake.at(distance++).text()) && word != "_")
      return false;
  }
  return true;
}

/// Text of one line that is short enough to repeat, or else a stand-in.
std::string_view excerpt(const Token &first, const Token &last) {
  constexpr size_t longest = 60;
  std::string_view text = first.span.through(last.span).text();
  return text.size() <= longest && text.find('\n') == std::string_view::npos ? text : "EXPR";
}

/// The first token of the item around the mistake, if that is in a list where a value is given a name.
const Token *itemStart(const Mistake &mistake) {
  const antlr4::ParserRuleContext *stage = mistake.within(G::RuleStage);
  if (stage == nullptr)
    return nullptr;
  const Token &word = tokenOf(stage->start);
  const Token *bracket = mistake.bracket();
  bool isInBraces = bracket != nullptr && bracket->index > word.index;
  if (isInBraces ? !bracket->is(G::OPEN_BRACE) || word.is(G::BRANCH) : !word.is(G::SELECT, G::LET, G::GROUP))
    return nullptr;
  for (size_t index = mistake.found.index - 1; index >= word.index; --index) {
    const Token &token = mistake.tokens[index];
    if (token.is(G::COMMA, G::OPEN_BRACE, G::BY) || index == word.index)
      return token.is(G::GROUP) ? nullptr : &mistake.tokens[index + 1];
    if (token.is(G::CLOSE_BRACE))
      break;
    if (token.closes() && token.partner)
      index = *token.partner;
  }
  return nullptr;
}

/// `a as b`, and `count(*)` with no name at all.
bool reportUnnamedItem(const Mistake &mistake, Diagnostics &diagnostics) {
  const Token *first = itemStart(mistake);
  if (first == nullptr || !mistake.expected.begins(G::RuleExpression, first->kind) ||
      mistake.tokens[first->index + 1].is(G::EQUAL))
    return false;
  size_t end = first->index;
  for (; !mistake.tokens[end].isEnd(); ++end) {
    const Token &token = mistake.tokens[end];
    if (token.closes() || token.is(G::AS, G::COMMA, G::FROM, G::OPEN_BRACE, G::EQUAL) ||
        (end > first->index && mistake.expected.begins(G::RuleStage, token.kind)))
      break;
    end = token.opens() ? token.partner.value_or(end) : end;
  }
  if (end == first->index || mistake.found.index > end)
    return false;
  std::string_view value = excerpt(*first, mistake.tokens[end - 1]);
  const Token &after = mistake.tokens[end];
  const Token &name = mistake.tokens[end + 1];
  if (after.is(G::AS) && (name.isWord() || name.is(G::QUOTED_NAME))) {
    diagnostics.error("sql-habit", after.span.through(name.span), "a column's name comes before its value")
        .help("write `{} = {}`", name.text(), value);
    return true;
  }
  bool isComputed = mistake.found.index == first->index
                        ? !first->isWord() || first->is(G::CASE, G::CAST, G::IF, G::NULL_, G::TRUE_, G::FALSE_,
                                                        G::CURRENT_DATE, G::CURRENT_TIMESTAMP)
                        : mistake.found.is(G::OPEN_PAREN, G::OPEN_BRACKET, G::IS, G::IN, G::LIKE) ||
                              (mistake.found.kind > G::DOUBLE_EQUAL && mistake.found.kind < G::BANG);
  if (isComputed && !after.is(G::EQUAL))
    diagnostics.error("unnamed-column", first->span.through(mistake.tokens[end - 1].span), "this value needs a name")
        .help("write `NAME = {}`", value);
  return isComputed && !after.is(G::EQUAL);
}

/// Hive's own CREATE and ALTER, where the language has a declaration and a step.
bool reportDdl(const Mistake &mistake, Diagnostics &diagnostics) {
  const Token &found = mistake.found;
  const Token &first = mistake.tokens[mistake.statement.index + (mistake.statement.is(G::TRY) ? 1 : 0)];
  const Token &second = mistake.tokens[first.index + 1];
  const Token &object = second.is(G::OR) ? mistake.tokens[first.index + 3] : second;
  bool isCreate = first.is(G::CREATE) && mistake.bracket() == nullptr;
  if (found.is(G::AS) && (isCreate || first.is(G::VIEW)) && mistake.bracket() == nullptr) {
    diagnostics.error("sql-habit", found.span, "a query is a pipeline, and does not follow `as`")
        .help("{}",
              object.is(G::TABLE) ? "write `map { from ... create table NAME }`" : "write `view NAME { from ... }`");
  } else if (isCreate &&
             (object.is(G::EXTERNAL, G::TEMPORARY, G::TRANSACTIONAL) ||
              (object.is(G::TABLE, G::DATABASE) && mistake.expected.begins(G::RuleTableClause, found.kind)))) {
    diagnostics.error("sql-habit", found.span, "`create` only names what is declared elsewhere")
        .help("drop `create` to make this a declaration, and add the step `create {} NAME`",
              object.is(G::DATABASE) ? "database" : "table")
        .help("or keep Hive's DDL in a file of its own: `import 'tables.hql'`");
  } else if (first.is(G::ALTER) && found.isWord() && mistake.expected.hasRule(G::RuleStatement)) {
    diagnostics.error("sql-habit", found.span, "`alter table` takes only a name, and adds the declared columns")
        .help("partitions have steps of their own: `create partition t (k = v)` and `drop partition t (k = v)`");
  } else {
    return false;
  }
  return true;
}

bool reportInHiveDdl(const Mistake &mistake, Diagnostics &diagnostics) {
  const Token &first = mistake.statement;
  const Token &found = mistake.found;
  if (&found == &first && found.is(G::PLUS, G::BAR))
    diagnostics.error("foreign-statement", found.span, "this is the frame that Beeline draws round its results")
        .help("save them with `--outputformat=tsv2 --showHeader=false`");
  else if (found.isWord() && (&found == &first || (found.index == first.index + 1 && first.is(G::CREATE))))
    diagnostics
        .error("foreign-statement", first.span.through(found.span), "`{}` cannot be imported",
               first.span.through(found.span).text())
        .help("an imported script holds CREATE DATABASE, CREATE TABLE and USE");
  else
    return false;
  return true;
}

} // namespace

bool reportSqlHabit(const Mistake &mistake, Diagnostics &diagnostics) {
  if (mistake.language == Language::HiveDdl)
    return reportInHiveDdl(mistake, diagnostics);
  const Token &found = mistake.found;
  if (reportDdl(mistake, diagnostics) || reportUnnamedItem(mistake, diagnostics))
    return true;
  for (const Habit &habit : habits)
    if (matches(habit, mistake)) {
      diagnostics.error("sql-habit", found.span, "{}", habit.message).help("{}", habit.help);
      return true;
    }

  bool followsSetOperator = mistake.at(-1).is(G::UNION, G::ALL, G::INTERSECT, G::EXCEPT);
  if (found.is(G::SELECT) && mistake.expected.hasToken(G::FROM))
    diagnostics.error("sql-habit", found.span, "a pipeline starts with `from`")
        .help("`select` is a stage after it: `from TABLE where COND select a, b`");
  else if (found.is(G::SELECT, G::FROM) && followsSetOperator)
    diagnostics.error("sql-habit", found.span, "the other side is a name, or a pipeline in parentheses")
        .help("write `(from TABLE select a, b)`");
  else if (mistake.node->getRuleIndex() == G::RuleGroup && mistake.expected.hasToken(G::OPEN_BRACE) &&
           (found.closes() || found.is(G::HAVING) || mistake.expected.begins(G::RuleStage, found.kind)))
    diagnostics.error("sql-habit", mistake.at(-1).span, "the keys of `group` are followed by its aggregates, in braces")
        .help("write `group by k {{ n = count(*) }}`; it leaves the keys and the aggregates");
  else
    return false;
  return true;
}

} // namespace eltc::parse
