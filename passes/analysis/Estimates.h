#pragma once

#include "ir/nodes/Walk.h"
#include "ir/plugin/Pass.h"

#include <map>
#include <unordered_map>

namespace eltc::passes {

/// Guesses how many rows relations have, from the tables' statistics. It takes conditions as independent.
class Estimator {
public:
  explicit Estimator(const PassContext &context) : context_(context) {}

  /// Nothing if a table below it has no statistics.
  std::optional<double> rows(const ir::Rel *rel);

  /// The share of rows, or of pairs, that pass these terms. Their relations must have been estimated.
  double selectivity(const ir::Exprs &terms) const;

  /// How many rows a join gives for each left row, not counting right rows without a partner.
  double rowsPerLeftRow(const ir::Join &join, double rightRows) const;

  /// Give it each step in order: the first before its relations are estimated, and the second after.
  void enter(const ir::Step &step);
  void leave(const ir::Step &step);

private:
  /// What is known of a column where it comes from, before any filter.
  struct Origin {
    double rows;
    std::optional<double> distinct;
  };

  std::optional<double> estimate(const ir::Rel *rel);
  std::optional<double> estimateTable(const ir::Table &table);
  std::optional<double> estimateScan(const ir::Scan &scan);
  double estimateGroups(const ir::Aggregate &group, double input);
  double selectivity(const ir::Expr *term) const;
  double selectivityOfEquality(const ir::Expr *left, const ir::Expr *right) const;
  const Origin *originOf(const ir::Expr *expr) const;
  void inherit(ir::ColumnId column, const ir::Expr *definition);

  const PassContext &context_;
  std::unordered_map<const ir::Rel *, std::optional<double>> rows_;
  std::unordered_map<ir::ColumnId, Origin> origins_;
  std::map<uint32_t, const ir::Rel *> shared_;
  /// The tables that the job has changed by now, each with its rows, or with null if it has only added some.
  std::map<const ir::Table *, const ir::Rel *> written_;
  std::map<const ir::Table *, std::optional<double>> tableRows_;
};

} // namespace eltc::passes
