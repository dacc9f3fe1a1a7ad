#include "ir/functions/aggregates/Group.h"

#include "ir/support/Failure.h"

namespace eltc {

GroupColumn::GroupColumn(const Vector &argument, size_t group, bool isList)
    : values_(isList ? &argument.child(0) : &argument), rows_{group, 0}, stride_(isList ? 1 : 0) {
  if (isList && !argument.isNull(group))
    rows_ = argument.data<ListSlot>()[group];
}

Kernel groupKernel(const CallSite &site, std::function<Value(const Group &)> compute) {
  return [declared = site.arguments, compute = std::move(compute)](Vectors arguments, Vector &result, size_t rows) {
    std::vector<GroupColumn> columns;
    for (size_t group = 0; group < rows; ++group) {
      columns.clear();
      for (size_t index = 0; index < arguments.size(); ++index)
        columns.emplace_back(*arguments[index], group, arguments[index]->type() != declared[index].type);
      result.set(group, compute(Group(columns)));
    }
  };
}

int64_t atLeast(const Argument &argument, int least, std::string_view what) {
  if (argument.constant->isNull() || !argument.type.isInteger() || argument.constant->integer() < least)
    throw Failure("{} must be {} or more", what, least);
  return argument.constant->integer();
}

} // namespace eltc
