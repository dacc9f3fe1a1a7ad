#include "backend/local/Keys.h"

#include "ir/nodes/Walk.h"
#include "ir/support/Match.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>
#include <cmath>
#include <limits>

namespace eltc::local {
namespace {

/// Ranks doubles as Java does: -0.0 before 0.0, and NaN last. DuckDB ties the zeros, and gives both back as 0.0.
int64_t rankOf(double number) {
  constexpr int64_t magnitude = std::numeric_limits<int64_t>::max();
  if (std::isnan(number))
    return magnitude;
  auto bits = std::bit_cast<int64_t>(number);
  return bits < 0 ? bits ^ magnitude : bits;
}

const ir::Expr *ranked(const ir::Expr *number, ir::Builder &builder) {
  static const Function rank{.name = "rank_of", .overloads = {{"(double x) -> bigint", &rankOf}}};
  return builder.call(rank, {number});
}

/// Spells a value as bytes that sort as it does.
class OrderedBytes {
public:
  explicit OrderedBytes(bool nullIsLeast) : null_(nullIsLeast ? '\0' : '\2') {}

  std::string_view of(const Value &value, Type type) {
    bytes_.clear();
    add(value, type);
    return bytes_;
  }

private:
  void add(const Value &value, Type type) {
    bytes_ += value.isNull() ? null_ : '\1';
    if (value.isNull())
      return;
    if (type.is(TypeKind::Array) || type.is(TypeKind::Map)) {
      for (const Value &item : value.items()) {
        bytes_ += '\1';
        add(item, type.element());
      }
      bytes_ += '\0';
    } else if (!type.isScalar()) {
      for (auto [item, itemType] : llvm::zip(value.items(), childTypes(type)))
        add(item, itemType);
    } else if (type.isText() || type.is(TypeKind::Binary)) {
      addText(value.string());
    } else {
      addNumber(numberOf(value, type));
    }
  }

  static Int128 numberOf(const Value &value, Type type) {
    if (type.is(TypeKind::Boolean))
      return value.boolean() ? 1 : 0;
    if (type.is(TypeKind::Decimal))
      return value.decimal().unscaled;
    if (type.isTemporal())
      return type.is(TypeKind::Date) ? value.date().days : value.timestamp().micros;
    return type.isFloating() ? rankOf(value.real()) : value.integer();
  }

  void addNumber(Int128 number) {
    bytes_ += number < 0 ? '\0' : '\1';
    for (int shift = 120; shift >= 0; shift -= 8)
      bytes_ += static_cast<char>(number >> shift);
  }

  void addText(std::string_view text) {
    for (char byte : text) {
      bytes_ += byte;
      if (byte == '\0')
        bytes_ += '\1';
    }
    bytes_.append(2, '\0');
  }

  char null_;
  std::string bytes_;
};

/// Hive puts a NULL inside a nested key where it puts a NULL key. To DuckDB it is always the greatest.
const ir::Expr *flattened(const ir::SortKey &key, ir::Builder &builder) {
  static const Function flatten{
      .name = "ordered_bytes",
      .overloads = {{"(any x, const boolean null_is_least) -> binary", [](const CallSite &site) {
                       return rowKernel([bytes = OrderedBytes(site.known(1)->boolean()), type = site.type(0)](
                                            const Value &value) mutable { return bytes.of(value, type); });
                     }}}};
  return builder.call(flatten, {key.expr, builder.boolean(key.nullsFirst != key.descending)});
}

void fitOrder(std::vector<ir::SortKey> &keys, ir::Builder &builder) {
  for (ir::SortKey &key : keys) {
    if (key.expr->type.isFloating())
      key.expr = ranked(key.expr, builder);
    else if (!key.expr->type.isScalar())
      key.expr = flattened(key, builder);
  }
}

/// -0.0 equals 0.0 in an expression, and not as a join's key.
const ir::Expr *fitCondition(const ir::Rel &join, ir::Builder &builder) {
  ir::ColumnSet left = ir::setOf(join.left()->columns);
  ir::ColumnSet right = ir::setOf(join.right()->columns);
  auto pairs = [&](const ir::Expr *one, const ir::Expr *other) {
    return one->constant == nullptr && other->constant == nullptr && readsOnly(one, left) && readsOnly(other, right);
  };
  ir::Exprs terms = ir::conjuncts(join.as<ir::Join>()->condition);
  for (const ir::Expr *&term : terms) {
    const ir::Exprs &sides = term->arguments;
    if ((term->is(Op::Equal) || term->is(Op::NullSafeEqual)) && sides[0]->type.isFloating() &&
        (pairs(sides[0], sides[1]) || pairs(sides[1], sides[0])))
      term = builder.call(*term->function, {ranked(sides[0], builder), ranked(sides[1], builder)});
  }
  return builder.conjunction(std::move(terms));
}

} // namespace

const ir::Rel *withExactKeys(const ir::Rel *rel, ir::Builder &builder) {
  ir::Operator op = rel->op;
  match(
      op, [&](ir::Sort &sort) { fitOrder(sort.keys, builder); },
      [&](ir::Distribute &distribute) { fitOrder(distribute.keys, builder); },
      [&](ir::Join &join) { join.condition = fitCondition(*rel, builder); },
      [&](ir::Window &window) {
        // A frame measures a floating key, and takes the two zeros for peers.
        for (ir::WindowCall &call : window.calls)
          for (ir::SortKey &key : call.orderBy)
            if (!key.expr->type.isScalar())
              key.expr = flattened(key, builder);
      },
      [](auto &) {});
  return builder.rel(std::move(op), rel->inputs, rel->span);
}

} // namespace eltc::local
