#include "backend/formats/DelimitedFields.h"
#include "backend/formats/File.h"
#include "backend/formats/Format.h"
#include "backend/formats/ParquetFooter.h"
#include "backend/warehouse/Bucket.h"
#include "backend/warehouse/Names.h"
#include "ir/support/Failure.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>
#include <random>
#include <unistd.h>

namespace eltc::formats {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
protected:
  Files() { fs::create_directories(folder_); }
  ~Files() override { fs::remove_all(folder_); }

  DataFile fileOf(const std::string &name, std::string_view bytes) {
    fs::remove(folder_ / name);
    appendToFile(folder_ / name, bytes);
    return {folder_ / name, bytes.size()};
  }

  /// The one column counts from 0, and a second holds noise.
  DataFile countingOrc(const Format &format, size_t batches, size_t noiseLength) {
    std::mt19937_64 random(3);
    std::string path = folder_ / "counting";
    std::unique_ptr<Writer> writer = format.write(path);
    std::vector<uint32_t> rows(batchSize);
    std::iota(rows.begin(), rows.end(), 0);
    for (size_t batch = 0; batch < batches; ++batch) {
      OwnedVector numbers(TypeKind::BigInt, batchSize), noise(TypeKind::Binary, batchSize);
      for (uint32_t row : rows) {
        numbers.set(row, static_cast<int64_t>(batch * batchSize + row));
        noise.set(row, std::string(noiseLength, static_cast<char>(random())));
      }
      const Vector *columns[] = {&numbers, &noise};
      writer->write(columns, rows);
    }
    writer->finish();
    return {path, fs::file_size(path)};
  }

  static Layout orcLayout(const char *codec) {
    return {.name = "t",
            .columns = {{"n", TypeKind::BigInt}, {"noise", TypeKind::Binary}},
            .storage = {.format = ir::FileFormat::Orc},
            .properties = {{"orc.compress", codec}}};
  }

  static std::vector<Value> firstColumn(const Layout &layout, const std::vector<Split> &splits,
                                        const std::vector<Hint> &hints = {}) {
    std::unique_ptr<Format> format = openFormat(layout);
    std::vector<Value> values;
    for (const Split &split : splits) {
      std::unique_ptr<Reader> reader = format->read(split, {{0}, hints});
      for (size_t count = 1; count > 0;) {
        OwnedVector vector(layout.columns[0].type, batchSize);
        Vector *columns[] = {&vector};
        count = reader->read(columns);
        for (size_t row = 0; row < count; ++row)
          values.push_back(vector.get<Value>(row));
      }
    }
    return values;
  }

  /// The message of the Failure that reading the whole file ends in.
  static std::string refusalOf(const Layout &layout, const DataFile &file) {
    try {
      return fmt::format("{} rows", firstColumn(layout, openFormat(layout)->split(file)).size());
    } catch (const Failure &failure) {
      return failure.what();
    }
  }

  fs::path folder_ = fs::temp_directory_path() / fmt::format("eltc-unit-{}", ::getpid());
};

TEST_F(Files, TextGivesEachLineOnceWhereverItIsSplit) {
  std::mt19937 random(5);
  for (int round = 0; round < 60; ++round) {
    size_t headerLines = round % 3;
    std::string text = round % 2 == 0 ? "\xEF\xBB\xBF" : "";
    std::vector<Value> lines;
    for (size_t line = 0; line < 8; ++line) {
      // An empty line after a CR would make a CRLF of the two ends.
      std::string content(random() % 4 + (text.ends_with('\r') ? 1 : 0), static_cast<char>('a' + line));
      text += content + std::array{"\n", "\r\n", "\r"}[random() % 3];
      if (line >= headerLines)
        lines.emplace_back(content);
    }
    Layout layout{.columns = {{"s", TypeKind::String}},
                  .properties = {{"skip.header.line.count", std::to_string(headerLines)}}};
    DataFile file = fileOf("lines", text);
    for (uint64_t cut = 4; cut < file.size; ++cut)
      EXPECT_EQ(firstColumn(layout, {{file, 0, cut}, {file, cut, file.size}}), lines) << round << " at " << cut;
  }
}

TEST_F(Files, OrcSkipsStripesAndRowGroupsByTheirStatistics) {
  constexpr int64_t rowGroup = 10'000;
  Layout layout = orcLayout("none");
  std::unique_ptr<Format> format = openFormat(layout);
  DataFile file = countingOrc(*format, 40, 512);
  std::vector<Split> splits = format->split(file);
  ASSERT_EQ(firstColumn(layout, splits).size(), 40 * batchSize);
  ASSERT_LT(firstColumn(layout, {splits[0]}).size(), 20 * batchSize) << "the file has too few stripes";

  for (auto [comparison, bound] : {std::pair{Op::Equal, 50'000}, {Op::LessEqual, 5}, {Op::GreaterEqual, 81'900}}) {
    std::vector<Value> read = firstColumn(layout, splits, {{0, comparison, bound}});
    EXPECT_LE(read.size(), rowGroup);
    EXPECT_EQ(std::ranges::count(read, Value(bound)), 1);
  }
  EXPECT_TRUE(firstColumn(layout, splits, {{0, Op::Less, 0}}).empty());
}

TEST_F(Files, OrcThatIsCutShortIsRefusedByName) {
  for (const char *codec : {"none", "zlib"}) {
    Layout layout = orcLayout(codec);
    fs::remove(folder_ / "counting");
    std::string bytes = readFile(countingOrc(*openFormat(layout), 1, 0).path);
    for (size_t length = 1; length < bytes.size(); ++length) {
      DataFile file = fileOf("cut", std::string_view(bytes).substr(0, length));
      EXPECT_NE(refusalOf(layout, file).find(file.path), std::string::npos) << length << " bytes, " << codec;
    }
  }
}

TEST_F(Files, CompressedTextThatIsCutShortIsRefusedByName) {
  using namespace std::string_view_literals;
  // Each is "a\nb\n".
  constexpr std::pair<const char *, std::string_view> samples[] = {
      {"t.gz", "\x1F\x8B\x08\x00\x00\x00\x00\x00\x02\x03\x4B\xE4\x4A\xE2\x02\x00\x97\x2A\x57\x18\x04\x00\x00\x00"sv},
      {"t.deflate", "\x78\x9C\x4B\xE4\x4A\xE2\x02\x00\x02\x74\x00\xD8"sv},
      {"t.bz2",
       "\x42\x5A\x68\x39\x31\x41\x59\x26\x53\x59\x3C\x85\x41\x12\x00\x00\x01\x41\x00\x00\x10\x30\x00\x20\x00\x30\xCC\x0C\x7A\x82\x71\x77\x24\x53\x85\x09\x03\xC8\x54\x11\x20"sv},
      {"t.zst", "\x28\xB5\x2F\xFD\x04\x58\x21\x00\x00\x61\x0A\x62\x0A\x25\x50\xB3\x23"sv},
      {"t.snappy", "\x00\x00\x00\x04\x00\x00\x00\x06\x04\x0C\x61\x0A\x62\x0A"sv},
      {"t.lz4", "\x00\x00\x00\x04\x00\x00\x00\x05\x40\x61\x0A\x62\x0A"sv},
  };
  Layout layout{.columns = {{"s", TypeKind::String}}};
  for (auto [name, bytes] : samples) {
    EXPECT_EQ(refusalOf(layout, fileOf(name, bytes)), "2 rows") << name;
    EXPECT_EQ(refusalOf(layout, fileOf(name, std::string(bytes).append(bytes))), "4 rows") << name;
    EXPECT_NE(refusalOf(layout, fileOf(name, "plain text\n")).find(name), std::string::npos) << name;
    for (size_t length = 1; length < bytes.size(); ++length)
      EXPECT_NE(refusalOf(layout, fileOf(name, bytes.substr(0, length))).find(name), std::string::npos)
          << name << " of " << length;
  }
}

TEST_F(Files, ParquetFooterThatIsCutShortOrDamagedIsReadOrRefusedByName) {
  using namespace std::string_view_literals;
  // One column of dates, and three rows in a group that has no statistics.
  constexpr std::string_view footer = "\x15\x02\x19\x2C\x48\x01s\x15\x02\x00\x15\x02\x38\x01x\x25\x0C\x00\x16\x06"
                                      "\x19\x1C\x19\x1C\x3C\x56\x06\x00\x00\x00\x00"sv;
  std::string bytes = fmt::format("PAR1{}{:c}{}", footer, static_cast<char>(footer.size()), "\0\0\0PAR1"sv);
  Layout layout{.storage = {.format = ir::FileFormat::Parquet}};
  ParquetFooter whole(layout, fileOf("whole", bytes));
  EXPECT_EQ(whole.rows, 3);
  EXPECT_TRUE(whole.clock.hasJulianDays);

  for (size_t length = 1; length < bytes.size(); ++length)
    EXPECT_THROW(ParquetFooter(layout, fileOf("cut", bytes.substr(0, length))), Failure) << length;
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    std::string damaged = bytes;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    try {
      ParquetFooter(layout, fileOf("damaged", damaged));
    } catch (const Failure &failure) {
      EXPECT_NE(std::string_view(failure.what()).find("/damaged`"), std::string::npos) << failure.what();
    }
  }
}

TEST_F(Files, RowsAreCountedInSmallFilesAndEstimatedInLarge) {
  Layout text{.columns = {{"s", TypeKind::String}}, .properties = {{"skip.header.line.count", "1"}}};
  EXPECT_EQ(estimateRows(text, std::vector{fileOf("a", "h\n1\n2"), fileOf("b", "h\n3\n")}), 3);
  std::string lines;
  for (int line = 0; line < 100'000; ++line)
    lines += "123456789\n";
  EXPECT_EQ(estimateRows(text, std::vector(100, fileOf("large", lines))), 100 * 99'999);
  Layout orc = orcLayout("zlib");
  EXPECT_EQ(estimateRows(orc, std::vector{countingOrc(*openFormat(orc), 3, 1)}), 3 * batchSize);
}

TEST(Text, FieldsAreThoseBetweenTheDelimiters) {
  std::mt19937 random(11);
  Layout layout{.columns = std::vector(40, Field{"s", TypeKind::String}), .properties = {{"field.delim", "|"}}};
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> fields(1 + random() % 80);
    for (std::string &field : fields)
      field.assign(random() % 3 == 0 ? random() % 12 : 0, "}\xFC\0a"[random() % 4]);
    std::string line = fmt::to_string(fmt::join(fields, "|"));
    fields.resize(80, "\\N");
    std::vector<size_t> columns{random() % 20 + 20, random() % 20};
    DelimitedFields split(layout, columns);
    split.split(std::vector<std::string_view>{line});
    for (size_t index = 0; index < columns.size(); ++index)
      ASSERT_EQ(split.of(index)[0], fields[columns[index]]) << line;
  }
}

TEST(Text, AColumnIsParsedAsEachOfItsValuesIs) {
  std::mt19937 random(13);
  std::vector<std::string> texts(batchSize);
  for (std::string &text : texts)
    for (size_t length = random() % 2 == 0 ? random() % 6 : random() % 22; text.size() < length;)
      text += random() % 6 == 0 ? "--...+ e"[random() % 8] : "0123456789"[random() % 10];
  std::vector<std::string_view> views(texts.begin(), texts.end());
  for (Type type : {Type(TypeKind::Int), Type(TypeKind::BigInt), Type::decimal(5, 2), Type::decimal(18, 0),
                    Type::decimal(18, 9), Type::decimal(3, 3)}) {
    ScalarText scalar(type);
    OwnedVector parsed(type, batchSize);
    scalar.parseAll(views, "7", parsed, 0);
    for (size_t row = 0; row < batchSize; ++row)
      ASSERT_EQ(parsed.get<Value>(row), texts[row] == "7" ? Value() : scalar.parse(texts[row])) << texts[row];
  }
}

TEST(Layout, BucketsAreHives) {
  auto bucket = [](Type type, const Value &value, HashVersion version = HashVersion::Murmur) {
    OwnedVector key(type, 1, value);
    const Vector *keys[] = {&key};
    return warehouse::bucketOf(keys, 0, 8, version);
  };
  EXPECT_EQ(bucket(TypeKind::Int, 1), 5);
  EXPECT_EQ(bucket(TypeKind::BigInt, 1), 4);
  EXPECT_EQ(bucket(TypeKind::String, "éa"), 6);
  EXPECT_EQ(bucket(TypeKind::String, Value()), 0);
  EXPECT_EQ(bucket(TypeKind::String, "a", HashVersion::Java), 1);
}

TEST(Layout, EveryLocationIsInsideTheWarehouseOrRefused) {
  for (const char *location : {"/a/b", "a/b/", "hdfs://host:8020/a/b", "file:/a/b", "s3a://a/b", "//a/./c/../b"})
    EXPECT_EQ(warehouse::folderOfLocation(location), "a/b");
  for (const char *location : {"", "/", "..", "/a/../..", "/a/..", "hdfs://host", "s3a://../a", "/.eltc/catalog"})
    EXPECT_THROW(warehouse::folderOfLocation(location), Failure) << location;
}

} // namespace
} // namespace eltc::formats
