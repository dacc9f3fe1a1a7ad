#pragma once

#include "test/generator/Expressions.h"

namespace eltc::generator {

/// A table or a view.
struct Input {
  std::string name;
  Fields columns;
  /// No fewer than it has.
  size_t rows;
};

/// What many jobs read: small tables with NULLs and repeated rows, or none, whose declared statistics are wrong.
struct Tables {
  std::vector<Input> inputs;
  /// Declares the inputs, and `out0` to `out2` for jobs to write.
  std::string declarations;
  /// Creates and fills them.
  std::string steps;

  /// The lines of both that are about the tables which a job names.
  std::string neededBy(const std::string &job) const;
};

inline constexpr size_t outputTableCount = 3;

Tables makeTables(Choices &choices);
/// `(1, 'a'), (2, 'b') as (x, y)`
std::string rowsOf(Choices &choices, const Fields &columns, size_t count, bool lastIsKey = false);

} // namespace eltc::generator
