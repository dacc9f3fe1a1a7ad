#include "test/generator/Jobs.h"

#include "test/generator/Pipelines.h"

#include <fmt/format.h>

namespace eltc::generator {
namespace {

class JobWriter {
public:
  JobWriter(Choices &choices, const Tables &tables)
      : choices_(choices), tables_(tables), pipelines_(choices, tables.inputs) {}

  std::string write() {
    if (choices_.percent(15))
      addView();
    if (choices_.percent(6))
      addTemporaryTable();
    if (choices_.percent(6))
      addNeighbours();
    else
      addMap();
    return text_;
  }

private:
  /// Three times, so that it is likely to be read.
  void offer(const std::string &name, const Pipeline &rows) {
    for (int copy = 0; copy < 3; ++copy)
      pipelines_.addInput({name, rows.fields, rows.rows});
  }

  void addView() {
    Pipeline body = pipelines_.make(1);
    pipelines_.select(body);
    text_ += fmt::format("view v {{ {} }}\n", body.text);
    offer("v", body);
  }

  void addTemporaryTable() {
    Pipeline body = pipelines_.make(1);
    pipelines_.select(body);
    text_ += fmt::format("map {{ {} create temporary table kept }}\n", body.text);
    offer("kept", body);
  }

  void addMap() {
    Pipeline pipeline = choices_.percent(20) ? pipelines_.manyJoins() : pipelines_.make();
    size_t outputs = 0;
    std::string before;
    std::string after;
    while (outputs < outputTableCount && choices_.percent(12)) {
      size_t form = choices_.below(4);
      pipeline.text += "\n  ";
      if (form == 0) {
        Pipeline side{"", pipeline.fields, pipeline.rows};
        pipelines_.addStages(side, 1);
        pipelines_.select(side);
        pipeline.text += fmt::format("branch {{{} print }}", side.text);
      } else if (form == 1) {
        pipeline.text += "check " + Expressions(choices_, pipeline.fields).fill("$f or $f is not true");
      } else {
        pipeline.text += form == 2 ? "check " + Expressions(choices_, pipeline.fields).condition() + " else " : "";
        pipeline.text += outputTo(outputs++, pipeline, before, after);
      }
      pipelines_.addStages(pipeline, 1);
    }
    pipelines_.select(pipeline);
    text_ += fmt::format("{}map {{\n  {} print\n}}\n{}", before, pipeline.text, after);
  }

  /// Maps that may share a scan, unless they filter differently, or one reads what another writes.
  void addNeighbours() {
    Input input = choices_.among(tables_.inputs);
    Input output{"out0", {{"a", Kind::Int}, {"s", Kind::Text}}, input.rows};
    std::string key = Expressions(choices_, {input.columns.back()}).condition();
    std::string before;
    std::string maps;
    std::string after;
    for (size_t number = 0; number < outputTableCount; ++number) {
      bool readsOutput = number > 0 && choices_.percent(15);
      Pipeline pipeline = pipelines_.from(readsOutput ? output : input);
      if (!readsOutput && choices_.percent(80))
        pipeline.text += " where " + key;
      if (choices_.percent(50))
        pipelines_.where(pipeline);
      if (choices_.percent(30))
        pipelines_.group(pipeline);
      maps += fmt::format("map {{ {} {} }}\n", pipeline.text, outputTo(number, pipeline, before, after));
    }
    text_ += before + maps + after;
  }

  /// Adds the steps that empty the table before, and print it after.
  std::string outputTo(size_t number, const Pipeline &pipeline, std::string &before, std::string &after) {
    before += fmt::format("clear out{}\n", number);
    after += fmt::format("map {{ from out{0} select a{0} = a, s{0} = s print }}\n", number);
    std::string mapping = Expressions(choices_, pipeline.fields).fill("{ a = $i, s = $s }");
    return fmt::format("{} out{} {}", choices_.among({"append", "overwrite"}), number, mapping);
  }

  Choices &choices_;
  const Tables &tables_;
  Pipelines pipelines_;
  std::string text_;
};

} // namespace

std::string makeJob(Choices &choices, const Tables &tables) { return JobWriter(choices, tables).write(); }

} // namespace eltc::generator
