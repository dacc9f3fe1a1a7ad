#pragma once

#include "test/generator/Tables.h"

namespace eltc::generator {

/// A pipeline that is being written, and what its last stage leaves.
struct Pipeline {
  std::string text;
  Fields fields;
  /// No fewer than it has.
  size_t rows = 1;
};

/// Makes pipelines over all stages. Their rows, as a bag, never depend on the order in which rows flow.
class Pipelines {
public:
  Pipelines(Choices &choices, std::vector<Input> inputs) : choices_(choices), inputs_(std::move(inputs)) {}

  void addInput(Input input) { inputs_.push_back(std::move(input)); }
  /// Unique in the job.
  std::string newName(std::string_view prefix);

  /// `from`, and some stages. `depth` counts the pipelines around it.
  Pipeline make(int depth = 0);
  /// Enough for another order to be possible.
  Pipeline manyJoins();
  Pipeline from(const Input &input);
  void addStages(Pipeline &pipeline, int depth);
  /// Leaves a few columns, each under a name of its own.
  void select(Pipeline &pipeline, int depth = 0);
  void selectKinds(Pipeline &pipeline, const Fields &wanted);
  void where(Pipeline &pipeline, int depth = 0);
  void group(Pipeline &pipeline, int depth = 0);

private:
  Expressions over(const Pipeline &pipeline) { return {choices_, pipeline.fields}; }
  Field newField(Kind kind) { return {newName("c"), kind}; }
  void define(Pipeline &pipeline, Kind kind, const std::string &value);

  /// What may follow `from` or `join`.
  Pipeline source(int depth);
  Pipeline aliased(const Input &input);
  std::string link(const Fields &left, const Fields &right);
  std::string windowOf(const Pipeline &pipeline, Kind &kind);

  void join(Pipeline &pipeline, int depth);
  void joinUsing(Pipeline &pipeline, int depth);
  void subquery(Pipeline &pipeline, int depth);
  void setOperation(Pipeline &pipeline, int depth);
  void let(Pipeline &pipeline, int depth);
  void window(Pipeline &pipeline, int depth);
  void lateral(Pipeline &pipeline, int depth);
  void order(Pipeline &pipeline, int depth);
  void distinct(Pipeline &pipeline, int depth);
  void chance(Pipeline &pipeline, int depth);
  void transform(Pipeline &pipeline, int depth);

  Choices &choices_;
  std::vector<Input> inputs_;
  size_t names_ = 0;
};

} // namespace eltc::generator
