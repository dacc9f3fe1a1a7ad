#include "ir/types/Conversion.h"

#include <gtest/gtest.h>

namespace eltc {
namespace {

Type type(std::string_view text) { return Type::parse(text).value_or(Type()); }

TEST(Type, ReadsWhatItWrites) {
  for (const char *text : {"int", "interval_day_time", "timestamp with local time zone", "decimal(38,10)",
                           "map<char(3),array<struct<a:int,b:varchar(8)>>>", "uniontype<int,string>"})
    EXPECT_EQ(type(text).str(), text);
}

TEST(Type, RefusesWhatHiveHasNot) {
  for (const char *text : {"", "integer", "decimal(39,0)", "decimal(2,3)", "char(256)", "array<int", "map<int>"})
    EXPECT_FALSE(Type::parse(text)) << text;
}

TEST(Conversion, IsLosslessOnlyIfEveryValueFits) {
  EXPECT_TRUE(convertsWithoutLoss(type("int"), type("decimal(12,2)")));
  EXPECT_FALSE(convertsWithoutLoss(type("int"), type("decimal(11,2)")));
  EXPECT_TRUE(convertsWithoutLoss(type("int"), type("double")));
  EXPECT_FALSE(convertsWithoutLoss(type("bigint"), type("double")));
  EXPECT_FALSE(convertsWithoutLoss(type("binary"), type("string")));
}

} // namespace
} // namespace eltc
