#pragma once

#include "ir/functions/Function.h"
#include "ir/kernels/Decimal.h"

namespace eltc {

/// One argument of an aggregate, over the rows of one group.
class GroupColumn {
public:
  GroupColumn(const Vector &argument, size_t group, bool isList);

  /// None for a constant, which has its value in every row.
  size_t size() const { return rows_.length; }
  bool isNull(size_t row) const { return values_->isNull(rows_.offset + row * stride_); }
  template <typename T> T get(size_t row) const { return values_->get<T>(rows_.offset + row * stride_); }
  /// Of a double, or of a decimal that `keepWideDecimals` left as it is.
  double real(size_t row) const { return isDecimal_ ? decimalToDouble(get<Decimal>(row)) : get<double>(row); }

private:
  const Vector *values_;
  ListSlot rows_;
  size_t stride_;
  bool isDecimal_ = values_->type().is(TypeKind::Decimal);
};

/// The rows that an aggregate sees.
class Group {
public:
  explicit Group(std::span<const GroupColumn> columns) : columns_(columns) {}

  const GroupColumn &operator[](size_t argument) const { return columns_[argument]; }

  /// Calls `visit` with each row in which no argument is NULL.
  void forEachRow(auto visit) const {
    size_t rows = std::ranges::max(columns_, {}, &GroupColumn::size).size();
    for (size_t row = 0; row < rows; ++row)
      if (std::ranges::none_of(columns_, [&](const GroupColumn &column) { return column.isNull(row); }))
        visit(row);
  }

  /// The first argument, in those rows.
  template <typename T> std::vector<T> values() const {
    std::vector<T> all;
    all.reserve(columns_[0].size());
    forEachRow([&](size_t row) {
      if constexpr (std::is_same_v<T, double>)
        all.push_back(columns_[0].real(row));
      else
        all.push_back(columns_[0].get<T>(row));
    });
    return all;
  }

private:
  std::span<const GroupColumn> columns_;
};

/// Makes an aggregate's kernel of a function of one group.
Kernel groupKernel(const CallSite &site, std::function<Value(const Group &)> compute);

/// A constant integer argument, such as a number of bins. Throws a Failure if it is NULL or too small.
int64_t atLeast(const Argument &argument, int least, std::string_view what);

} // namespace eltc
