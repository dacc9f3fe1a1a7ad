#pragma once

#include "ir/plan/Plan.h"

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

} // namespace eltc::ir
