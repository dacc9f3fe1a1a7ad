#include "ir/functions/server/Server.h"
#include "ir/support/Failure.h"

namespace eltc::server {
namespace {

struct Methods {
  TypeKind result;
  /// Between blanks.
  std::string_view names;
};

/// The methods of the Java classes that hold Hive's scalars. Void stands for the type of the object itself.
constexpr auto methods = std::to_array<Methods>({
    {TypeKind::Boolean, " booleanValue contains endsWith equals equalsIgnoreCase isEmpty isInfinite isNaN matches "
                        "regionMatches startsWith "},
    {TypeKind::TinyInt, " byteValue "},
    {TypeKind::SmallInt, " shortValue "},
    {TypeKind::Int, " codePointAt codePointBefore codePointCount compareTo compareToIgnoreCase getDay getDayOfWeek "
                    "getHours getMinutes getMonth getNanos getSeconds getYear indexOf intValue lastIndexOf length "
                    "lengthOfMonth offsetByCodePoints precision scale signum toEpochDay "},
    {TypeKind::BigInt, " longValue toEpochMilli toEpochSecond "},
    {TypeKind::Float, " floatValue "},
    {TypeKind::Double, " doubleValue "},
    {TypeKind::String, " concat intern replaceAll replaceFirst substring toBinaryString toHexString toLowerCase "
                       "toOctalString toString toUpperCase trim "},
    {TypeKind::Binary, " getBytes "},
    {TypeKind::Void, " valueOf "},
});

void methodResult(std::span<const Argument> arguments, CallTypes &types) {
  const Value &method = *arguments[1].constant;
  std::string name = method.isNull() ? "NULL" : method.string();
  for (const Methods &group : methods) {
    if (group.names.find(' ' + name + ' ') != std::string_view::npos) {
      types.result = group.result == TypeKind::Void ? arguments[0].type : group.result;
      return;
    }
  }
  throw Failure("the type that the Java method `{}` returns is not known", name)
      .help("call a static method with `reflect`, which gives a string");
}

} // namespace

void addReflection(Registry &registry) {
  registry.add({.name = "reflect",
                .aliases = {"java_method"},
                .doc = "Calls a Java method, and gives its result as text.",
                .deterministic = false,
                .overloads = {{"(string as string class, string as string method, [scalar argument]...) -> string"}}});
  registry.add(
      {.name = "reflect2",
       .doc = "Calls a method of the Java object that holds the value.",
       .overloads = {{"(scalar value, const string as string method, [scalar argument]...) -> what the method returns",
                      {},
                      methodResult}}});
}

} // namespace eltc::server
