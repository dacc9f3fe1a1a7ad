#pragma once

#include "backend/hiveql/Context.h"
#include "ir/plan/Plan.h"

#include <map>
#include <set>

namespace eltc::hiveql {

/// Turns the actions of a Plan, in their order, into the statements of one session.
class Translator {
public:
  Translator(const Version &version, ir::Builder &builder, Diagnostics &diagnostics)
      : version_(version), builder_(builder), diagnostics_(diagnostics) {}

  /// Without semicolons. The settings that the action needs stand around its own statements. What Hive cannot be told
  /// is reported as an error.
  Statements translate(const ir::Action &action);

private:
  Statements surround(const Statements &own, const Needs &needs);
  void remember(const ir::Command &command);

  const Version &version_;
  ir::Builder &builder_;
  Diagnostics &diagnostics_;
  /// The properties that the job has set, and those that it was given to last.
  std::map<std::string, std::string, std::less<>> chosen_;
  std::set<std::string_view> given_;
  std::set<std::string> prepared_;
};

} // namespace eltc::hiveql
