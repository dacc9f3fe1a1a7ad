#pragma once

#include "ir/plan/Plan.h"

#include <llvm/ADT/DenseMap.h>

#include <string>

/// The IR as text. Relations read from the top down, in the order in which rows flow:
///
///     map named 'big' {
///       scan orders as o (id#1, customer#2)
///       left join {
///         scan customers (id#3, name#4)
///       } on customer#2 = id#3
///       filter cast(id#1 as bigint) > 7::bigint
///       print (id#1, name#4 as who)
///     }
namespace eltc::ir {

/// These number the columns afresh in each step, so that equal jobs print alike. `parseIr` reads a job back.
std::string print(const Job &job);
std::string print(const Plan &plan);

/// These show each column's own number.
std::string print(const Rel *rel);
std::string print(const Expr *expr);
inline std::string print(const Rel &rel) { return print(&rel); }
inline std::string print(const Expr &expr) { return print(&expr); }

/// For people: a column goes by its label here, or else by its bare name.
using Labels = llvm::DenseMap<ColumnId, std::string>;

struct PrintedLine {
  std::string text;
  /// The operator whose rows come out at this line, if any.
  const Rel *rel = nullptr;
};

/// The lines between a step's braces.
std::vector<PrintedLine> printBody(const Step &step, const Labels &labels);
std::string print(const Expr *expr, const Labels &labels);

} // namespace eltc::ir
