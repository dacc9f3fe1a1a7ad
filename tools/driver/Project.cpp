#include "tools/driver/Project.h"

#include "ir/kernels/TimeZone.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <filesystem>

namespace eltc {
namespace {

namespace fs = std::filesystem;

class SettingsReader {
public:
  SettingsReader(const SourceFile &source, Project &project, Diagnostics &diagnostics)
      : source_(source), project_(project), diagnostics_(diagnostics) {}

  void read() {
    try {
      for (toml::table settings = toml::parse(source_.text()); const auto &[key, value] : settings)
        readSetting(key, value);
    } catch (const toml::parse_error &error) {
      llvm::StringRef cause = error.description();
      cause.consume_front("Error while ");
      Diagnostic &report =
          diagnostics_.error("toml-syntax", spanOf(error.source()), "this is not TOML: {}", cause.str());
      if (cause.contains("value type") || cause.starts_with("parsing boolean"))
        report.help(R"(text stands in quotes: `env = "dev"`)");
    }
  }

private:
  void readSetting(const toml::key &key, const toml::node &value) {
    if (key == "timezone")
      return readTimeZone(value);
    if (key == "params")
      return readParameters(value);
    // No command that reads them is supported yet, and they change nothing for the others.
    if (key == "connections" && value.is_table())
      return;
    Diagnostic &error =
        diagnostics_.error("unknown-setting", spanOf(key.source()), "there is no setting `{}`", key.str())
            .suggest(key.str(), {"timezone", "params", "connections"});
    if (error.helps.empty())
      error.help("eltc.toml holds `timezone`, and the values of parameters under `[params]`");
  }

  void readTimeZone(const toml::node &value) {
    std::optional<std::string> name = value.value_exact<std::string>();
    if (name && TimeZone::find(*name))
      project_.timeZone = *name;
    else
      diagnostics_.error("setting-value", spanOf(value.source()), "this is not the name of a time zone")
          .help(R"(write it as the tz database does, such as "Europe/Paris" or "UTC")");
  }

  void readParameters(const toml::node &table) {
    if (!table.is_table()) {
      diagnostics_.error("setting-value", spanOf(table.source()), "`params` must be a table")
          .help(R"(write `[params]`, and below it lines such as `env = "dev"`)");
      return;
    }
    for (const auto &[key, value] : *table.as_table()) {
      std::string name = llvm::StringRef(key.str()).lower();
      if (!value.is_value())
        diagnostics_.error("setting-value", spanOf(key.source()), "the parameter `{}` must have one value", name)
            .help("write a string, a number, a date, `true` or `false`");
      else if (!project_.parameters.try_emplace(name, textOf(value)).second)
        diagnostics_.error("setting-value", spanOf(key.source()), "the parameter `{}` is given twice", name)
            .help("the names of parameters ignore case");
    }
  }

  /// Taken as it is written, so that a decimal loses no digit to a double.
  std::string textOf(const toml::node &value) const {
    if (value.is_string())
      return value.as_string()->get();
    if (value.is_integer())
      return std::to_string(value.as_integer()->get());
    std::string text(spanOf(value.source()).text());
    std::erase(text, '_');
    return text;
  }

  Span spanOf(const toml::source_region &region) const {
    uint32_t begin = offsetOf(region.begin);
    return {&source_, begin, std::max(begin, offsetOf(region.end))};
  }

  uint32_t offsetOf(toml::source_position position) const {
    uint32_t lastLine = source_.position(source_.text().size()).line;
    std::string_view line = source_.line(std::clamp<uint32_t>(position.line, 1, lastLine));
    std::string_view before = firstCharacters(line, std::max<uint32_t>(position.column, 1) - 1);
    return line.data() - source_.text().data() + before.size();
  }

  const SourceFile &source_;
  Project &project_;
  Diagnostics &diagnostics_;
};

} // namespace

Project projectOf(const std::string &job, const Files &files, Arena &arena, Diagnostics &diagnostics) {
  fs::path folder = fs::path(files.absolute(job)).parent_path();
  Project project{.folder = folder.string()};
  std::error_code ignored;
  for (; !fs::exists(folder / "eltc.toml", ignored); folder = folder.parent_path())
    if (!folder.has_relative_path())
      return project;

  project.folder = folder.string();
  fs::path path = folder / "eltc.toml";
  if (fs::path(job).is_relative())
    path = fs::proximate(path, ignored);
  try {
    SettingsReader(*arena.make(SourceFile(path.string(), files.read(path.string()))), project, diagnostics).read();
  } catch (const Failure &failure) {
    diagnostics.error("unreadable-file", {}, "{}", failure.what());
  }
  return project;
}

} // namespace eltc
