#include "frontend/bind/Constants.h"
#include "frontend/bind/Tables.h"

namespace eltc::bind {
namespace {

constexpr std::string_view lazySerde = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

struct KnownFormat {
  ir::FileFormat format;
  std::string_view word;
  std::string_view serde;
  std::string_view inputFormat;
  std::string_view outputFormat;
};

constexpr auto knownFormats = std::to_array<KnownFormat>({
    {ir::FileFormat::Text, "textfile", lazySerde, "org.apache.hadoop.mapred.TextInputFormat",
     "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"},
    {ir::FileFormat::Orc, "orc", "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
     "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat", "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"},
    {ir::FileFormat::Parquet, "parquet", "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
     "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
     "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat"},
    {ir::FileFormat::Avro, "avro", "org.apache.hadoop.hive.serde2.avro.AvroSerDe",
     "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat",
     "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat"},
    {ir::FileFormat::RcFile, "rcfile", "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe",
     "org.apache.hadoop.hive.ql.io.RCFileInputFormat", "org.apache.hadoop.hive.ql.io.RCFileOutputFormat"},
    {ir::FileFormat::SequenceFile, "sequencefile", lazySerde, "org.apache.hadoop.mapred.SequenceFileInputFormat",
     "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat"},
});

void bindFormatWord(const Place &place, const ast::Name &word, ir::Storage &storage) {
  if (word.text == "jsonfile") {
    storage = {.serde = "org.apache.hadoop.hive.serde2.JsonSerDe"};
    return;
  }
  std::vector<std::string_view> words{"jsonfile"};
  for (const KnownFormat &known : knownFormats) {
    words.push_back(known.word);
    if (word.text == known.word || word.text == std::string(known.word) + "file") {
      storage = {.format = known.format};
      return;
    }
  }
  Diagnostic &error = place.diagnostics().error("unknown-format", word.span, "there is no format `{}`", word.text);
  if (error.suggest(word.text, words).helps.empty())
    error.help("Hive has textfile, orc, parquet, avro, jsonfile, rcfile and sequencefile");
}

void bindFormatClasses(const std::string &input, const std::string &output, ir::Storage &storage) {
  auto known = std::ranges::find_if(knownFormats, [&](const KnownFormat &format) {
    return format.inputFormat == input && format.outputFormat == output;
  });
  storage = known != knownFormats.end()
                ? ir::Storage{.format = known->format}
                : ir::Storage{.format = ir::FileFormat::Custom, .inputFormat = input, .outputFormat = output};
}

void bindDelimiters(const Place &place, const ast::Storage::Delimited &delimited, ir::Properties &properties) {
  for (auto [key, value] : {std::pair{"field.delim", &delimited.fields},
                            {"escape.delim", &delimited.escape},
                            {"collection.delim", &delimited.collectionItems},
                            {"mapkey.delim", &delimited.mapKeys},
                            {"line.delim", &delimited.lines},
                            {"serialization.null.format", &delimited.null}})
    if (std::optional<std::string> text = bindString(place, *value))
      properties[key] = *text;
  for (const std::optional<ast::String> *mark :
       {&delimited.fields, &delimited.escape, &delimited.collectionItems, &delimited.mapKeys})
    if (*mark && (*mark)->span.text().size() == std::string_view("''").size())
      place.diagnostics()
          .error("empty-delimiter", (*mark)->span, "this needs a character")
          .help("Hive's default for fields is '\\001'");
  if (delimited.lines && properties["line.delim"] != "\n" && properties["line.delim"] != "10")
    place.diagnostics()
        .error("line-delimiter", delimited.lines->span, "Hive ends lines with '\\n' only")
        .help("leave the clause out; a file with CRLF line ends is read all the same");
  if (delimited.fields && properties["field.delim"].size() > 1 &&
      properties["field.delim"].find_first_not_of("-0123456789") != std::string::npos)
    place.diagnostics()
        .warning("long-delimiter", delimited.fields->span, "Hive takes only one byte of this delimiter")
        .help("for a longer one, use `row format serde 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe' "
              "with serdeproperties ('field.delim' = ...)`");
}

/// Undoes the ways in which SHOW CREATE TABLE differs from what was declared.
void normalize(ir::Storage &storage) {
  auto known = std::ranges::find(knownFormats, storage.format, &KnownFormat::format);
  if (known != knownFormats.end() && storage.serde == known->serde)
    storage.serde.clear();
  ir::Properties &properties = storage.serdeProperties;
  if (auto misspelt = properties.extract("colelction.delim"))
    properties.try_emplace("collection.delim", misspelt.mapped());
  if (auto format = properties.extract("serialization.format"); format && format.mapped() != "1")
    properties.try_emplace(storage.serde.empty() ? "field.delim" : format.key(), format.mapped());
}

} // namespace

ir::Storage bindStorage(const Place &place, const ast::Storage &syntax, const ir::Storage &base) {
  // A row format alone means a text file, as in Hive.
  ir::Storage storage = syntax.span ? ir::Storage() : base;
  if (syntax.format)
    bindFormatWord(place, *syntax.format, storage);
  else if (syntax.inputFormat && syntax.outputFormat)
    bindFormatClasses(bindString(place, *syntax.inputFormat), bindString(place, *syntax.outputFormat), storage);
  if (syntax.handler)
    storage = {.format = ir::FileFormat::Custom, .handler = bindString(place, *syntax.handler)};
  if (syntax.serde)
    storage.serde = bindString(place, *syntax.serde);
  storage.serdeProperties.merge(bindProperties(place, syntax.serdeProperties));
  if (syntax.delimited)
    bindDelimiters(place, *syntax.delimited, storage.serdeProperties);
  normalize(storage);
  return storage;
}

} // namespace eltc::bind
