#include "ir/text/Notation.h"

#include "ir/support/Match.h"

namespace eltc::ir {
namespace {

void values(Notation &io, PartitionValues &partition) {
  io.list(partition, [&](size_t index) { io.text(partition[index]); });
}

void partition(Notation &io, PartitionValues &partition) {
  if (io.accept("partition", !partition.empty()))
    values(io, partition);
}

/// The table that a command names, if any, and then the options that several commands share.
template <typename Node> void common(Notation &io, Node &node) {
  if constexpr (requires { node.table; })
    io.table(node.table);
  if constexpr (requires { node.overwrite; })
    io.flag("overwrite", node.overwrite);
  if constexpr (requires { node.partition; })
    partition(io, node.partition);
  if constexpr (requires { node.ifNotExists; })
    io.flag("if not exists", node.ifNotExists);
  if constexpr (requires { node.ifExists; })
    io.flag("if exists", node.ifExists);
  if constexpr (requires { node.orReplace; })
    io.flag("or replace", node.orReplace);
  if constexpr (requires { node.cascade; })
    io.flag("cascade", node.cascade);
  if constexpr (requires { node.purge; })
    io.flag("purge", node.purge);
  if constexpr (requires { node.access; }) {
    if (io.accept("group", !node.access.group.empty()))
      io.string(node.access.group);
    if (io.accept("permissions", !node.access.permissions.empty()))
      io.string(node.access.permissions);
  }
}

/// Which of a variant's types it holds, by one word for each.
template <typename... Types>
void alternative(Notation &io, std::variant<Types...> &variant,
                 const std::array<std::string_view, sizeof...(Types)> &words) {
  size_t index = io.choose(variant.index(), words);
  if (index != variant.index())
    variant = std::array{std::variant<Types...>(Types{})...}.at(index);
}

void describe(Notation &io, DropPartitions &drop) {
  common(io, drop);
  io.list(drop.tests, [&](size_t index) {
    DropPartitions::Test &test = drop.tests[index];
    std::span<const TableColumn> keys = drop.table->partitionColumns();
    std::string name = test.column < keys.size() ? keys[test.column].name : "";
    io.name(name);
    test.column = io.position(keys, name, test.column);
    auto sign = static_cast<size_t>(test.comparison) - static_cast<size_t>(Op::Equal);
    io.choice(sign, {"=", "<>", "<", "<=", ">", ">="});
    test.comparison = static_cast<Op>(sign + static_cast<size_t>(Op::Equal));
    io.text(test.value);
  });
}

void describe(Notation &io, AddPartition &add) {
  common(io, add);
  values(io, add.values);
  if (io.accept("location", add.location.has_value()))
    io.text(add.location ? *add.location : add.location.emplace());
}

void describe(Notation &io, Output &output) {
  io.blankLine();
  io.pipeline(output.query.rel);
  io.locate(output.span);
  alternative(io, output.target, {"write", "create table", "export", "print", "must be empty"});
  match(
      output.target, [&](IntoNewTable &target) { common(io, target); }, [](Print &) {},
      [&](MustBeEmpty &check) {
        if (io.accept("else", !check.message.empty()))
          io.string(check.message);
      },
      [&](auto &target) { ir::describe(io, target); });
  describeColumns(io, output.query);
  io.endLine();
}

void describe(Notation &io, Map &map) {
  for (size_t index = 0; io.hasLine(index < map.shared.size()); ++index) {
    io.blankLine();
    if (!io.accept("shared", true))
      break;
    Shared &shared = index < map.shared.size() ? map.shared[index] : map.shared.emplace_back();
    io.shared(shared.number);
    io.block([&] { io.pipeline(shared.rel); });
    io.endLine();
  }
  for (size_t index = 0; io.hasLine(index < map.outputs.size()); ++index)
    describe(io, index < map.outputs.size() ? map.outputs[index] : map.outputs.emplace_back());
}

} // namespace

void describe(Notation &io, IntoTable &target) { common(io, target); }

void describe(Notation &io, IntoDirectory &target) {
  io.flag("local", target.local);
  io.text(target.path);
  describe(io, target.storage);
}

void describe(Notation &io, Command &command) {
  alternative(io, command,
              {"create database", "drop database", "create table", "drop table", "rename", "create view", "drop view",
               "add partition", "drop partitions", "alter table", "clear", "load", "repair", "analyze", "set", "add",
               "create function", "hql"});
  match(
      command,
      [&](CreateDatabase &create) {
        io.database(create.database);
        common(io, create);
      },
      [&](DropDatabase &drop) {
        io.name(drop.name);
        common(io, drop);
      },
      [&](RenameTable &rename) {
        io.table(rename.from);
        io.expect("to");
        io.table(rename.to);
      },
      [&](CreateView &create) {
        describe(io, create.name);
        common(io, create);
        io.block([&] { io.pipeline(create.query.rel); });
        describeColumns(io, create.query);
      },
      [&](DropView &drop) {
        describe(io, drop.name);
        common(io, drop);
      },
      [&](AddPartition &add) { describe(io, add); }, [&](DropPartitions &drop) { describe(io, drop); },
      [&](Clear &clear) {
        common(io, clear);
        if (io.accept("partitions", !clear.partitions.empty()))
          io.list(clear.partitions, [&](size_t index) { values(io, clear.partitions[index]); });
      },
      [&](Load &load) {
        io.flag("local", load.local);
        io.text(load.path);
        io.expect("into");
        common(io, load);
      },
      [&](SetProperty &set) {
        io.string(set.key);
        io.expect("=");
        io.text(set.value);
      },
      [&](AddResource &add) {
        io.choice(add.kind, {"jar", "file"});
        io.text(add.path);
      },
      [&](CreateFunction &create) { io.function(create.function); }, [&](RawHiveQL &raw) { io.text(raw.text); },
      [&](auto &other) { common(io, other); });
  io.endLine();
}

void describe(Notation &io, Step &step) {
  io.locate(step.info.span);
  io.flag("try", step.info.mayFail);
  alternative(io, step.body, {"map", "do"});
  auto *map = std::get_if<Map>(&step.body);
  if (map == nullptr || io.accept("for", step.info.kind != "map"))
    io.name(step.info.kind);
  else
    step.info.kind = "map";
  if (io.accept("named", !step.info.name.empty()))
    io.string(step.info.name);
  io.block([&] {
    if (map != nullptr)
      return describe(io, *map);
    auto &commands = std::get<std::vector<Command>>(step.body);
    for (size_t index = 0; io.hasLine(index < commands.size()); ++index)
      describe(io, index < commands.size() ? commands[index] : commands.emplace_back());
  });
  io.endLine();
}

} // namespace eltc::ir
