#pragma once

#include "backend/local/Evaluation.h"
#include "backend/local/KernelCall.h"
#include "backend/local/Sources.h"

namespace eltc::local {

/// One query in DuckDB's SQL, with Hive's meaning. It registers the kernels that the query calls.
class DuckDBSpelling final : public sql::Spelling {
public:
  DuckDBSpelling(Database &database, Sources &sources, const Session &session, Evaluation evaluation)
      : database_(database), sources_(sources), session_(session), evaluation_(evaluation) {}

  std::string identifier(std::string_view name) override;
  sql::Sql expression(const ir::Expr &expr, sql::Scope &scope) override;
  sql::Sql null(Type type) override;
  sql::Sql aggregate(const ir::AggregateCall &call, sql::Scope &scope) override;
  sql::Sql window(const ir::WindowCall &call, sql::Scope &scope) override;

  sql::Source scan(const ir::Scan &scan, const ir::Expr *filter) override { return sources_.scan(scan, filter); }
  sql::Source ref(const ir::Ref &ref) override { return sources_.ref(ref); }
  std::string values(const ir::Values &values, const sql::Names &names, sql::Scope &scope) override;
  sql::Expansion lateral(const ir::Lateral &lateral, std::string_view alias, const sql::Names &names,
                         sql::Scope &scope) override;
  std::string transform(const ir::Transform &transform, const sql::Names &names, sql::Scope &scope) override;
  std::string distribute(std::span<const std::string> by, std::span<const std::string> keys) override;

private:
  std::string constant(const Value &value, Type type);
  std::string kernelCall(const ir::Expr &call, sql::Scope &scope);
  const std::string &functionFor(const ir::Expr &call);

  Database &database_;
  Sources &sources_;
  const Session &session_;
  Evaluation evaluation_;
  /// A call that stands for all of its shape, and the function that computes them.
  std::vector<std::pair<const ir::Expr *, std::string>> functions_;
  std::map<std::pair<std::string, Value>, std::string> constants_;
};

} // namespace eltc::local
