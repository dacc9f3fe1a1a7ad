#include "backend/formats/Text.h"

#include "backend/formats/Charset.h"
#include "backend/formats/File.h"
#include "backend/formats/Lines.h"
#include "backend/formats/Magic.h"
#include "backend/formats/SerDe.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

#include <array>

namespace eltc::formats {
namespace {

struct Framing {
  size_t headerLines;
  size_t footerLines;
};

class TextReader final : public Reader {
public:
  TextReader(const Layout &layout, Framing framing, const Split &split, const Selection &selection)
      : file_(split.file), lines_(split), charset_(layout), decoder_(lineDecoder(layout, selection.columns)),
        footerLines_(framing.footerLines) {
    std::string_view line;
    if (split.begin == 0) {
      requireFormat(layout, file_.path, lines_.start());
      for (size_t count = 0; count < framing.headerLines && lines_.next(line);)
        ++count;
    } else if (framing.headerLines > 0) {
      Lines header(wholeText(file_));
      for (size_t count = 0; count < framing.headerLines && header.next(line);)
        ++count;
      while (lines_.offset() < header.offset() && lines_.next(line))
        continue;
    }
  }

  size_t read(Batch columns) override {
    // So few that they stay in the processor's cache while one column after another is parsed.
    std::array<std::string_view, 128> room;
    size_t row = 0;
    while (row < batchSize) {
      std::span lines = nextLines(std::span(room).first(std::min(room.size(), batchSize - row)));
      if (lines.empty())
        break;
      try {
        decoder_->decodeAll(lines, columns, row);
      } catch (const Failure &) {
        blameLine(lines, columns, row);
        throw;
      }
      row += lines.size();
    }
    return row;
  }

private:
  /// In UTF-8.
  std::span<std::string_view> nextLines(std::span<std::string_view> room) {
    if (footerLines_ == 0 && charset_.isUtf8())
      return room.first(lines_.next(room));
    if (!nextLine(room[0]))
      return {};
    room[0] = charset_.decode(room[0]);
    return room.first(1);
  }

  /// Fails for the first of the latest lines that fails by itself.
  void blameLine(std::span<const std::string_view> lines, Batch columns, size_t row) {
    for (size_t index = 0; index < lines.size(); ++index) {
      try {
        decoder_->decode(lines[index], columns, row + index);
      } catch (const Failure &failure) {
        throw Failure("line {} of `{}`: {}", lineNumber() + 1 + index - lines.size(), file_.path, failure.what())
            .help("{}", failure.remedy());
      }
    }
  }

  /// A line is known not to be of the footer only once as many more are read.
  bool nextLine(std::string_view &line) {
    if (footerLines_ == 0)
      return lines_.next(line);
    if (ahead_.size() > footerLines_)
      ahead_.pop_front();
    while (ahead_.size() <= footerLines_ && lines_.next(line))
      ahead_.emplace_back(line);
    if (ahead_.size() <= footerLines_)
      return false;
    line = ahead_.front();
    return true;
  }

  /// Of the latest line. A split does not know how many come before it, so this counts them.
  size_t lineNumber() const {
    Lines earlier({file_, 0, lines_.offset()});
    size_t count = 0;
    for (std::string_view line; earlier.next(line);)
      ++count;
    return count - footerLines_;
  }

  DataFile file_;
  Lines lines_;
  Charset charset_;
  std::unique_ptr<LineDecoder> decoder_;
  size_t footerLines_;
  std::deque<std::string> ahead_;
};

class TextWriter final : public Writer {
public:
  TextWriter(const Layout &layout, const std::string &path)
      : layout_(layout), file_(path), charset_(layout), encoder_(lineEncoder(layout)) {}

  void write(ConstBatch columns, std::span<const uint32_t> rows) override {
    for (uint32_t row : rows) {
      line_.clear();
      encoder_->encode(columns, row, line_);
      line_ += '\n';
      std::optional<std::string_view> bytes = charset_.encode(line_);
      if (!bytes)
        refuseCharacter(columns, row);
      file_.write(*bytes);
    }
  }

  void finish() override { file_.flush(); }

private:
  [[noreturn]] void refuseCharacter(ConstBatch columns, size_t row) {
    for (size_t column = 0; column < layout_.columns.size(); ++column) {
      std::string text;
      lineEncoder(Layout::ofScriptInput({layout_.columns[column]}))->encode(columns.subspan(column, 1), row, text);
      if (!charset_.encode(text))
        refuseValue(layout_, column, text, "has a character that " + charset_.name() + " lacks",
                    "choose another 'serialization.encoding'");
    }
    throw Failure("{} lacks the delimiters of `{}`", charset_.name(), layout_.name);
  }

  const Layout &layout_;
  FileAppender file_;
  Charset charset_;
  std::unique_ptr<LineEncoder> encoder_;
  std::string line_;
};

class TextFormat final : public Format {
public:
  explicit TextFormat(const Layout &layout)
      : layout_(layout),
        framing_{skippedLines(layout, "skip.header.line.count"), skippedLines(layout, "skip.footer.line.count")} {}

  std::vector<Split> split(const DataFile &file) const override {
    if (isCompressed(file.path) || framing_.footerLines > 0)
      return {wholeText(file)};
    return splitEvery(size_t{8} << 20, file);
  }

  std::unique_ptr<Reader> read(const Split &split, const Selection &selection) const override {
    return std::make_unique<TextReader>(layout_, framing_, split, selection);
  }

  std::unique_ptr<Writer> write(const std::string &path) const override {
    return std::make_unique<TextWriter>(layout_, path);
  }

  uint64_t countRows(const DataFile &file) const override {
    constexpr uint64_t bytesCounted = uint64_t{250} << 10;
    constexpr uint64_t usualCompression = 4;
    Lines lines(wholeText(file));
    uint64_t count = 0;
    for (std::string_view line; lines.offset() < bytesCounted && lines.next(line);)
      ++count;
    if (lines.offset() >= bytesCounted)
      count = std::max(
          count, extrapolate(count, lines.offset(), file.size * (isCompressed(file.path) ? usualCompression : 1)));
    return count - std::min(count, framing_.headerLines + framing_.footerLines);
  }

private:
  Layout layout_;
  Framing framing_;
};

} // namespace

size_t skippedLines(const Layout &layout, std::string_view property) {
  std::string text = layout.property(property).value_or("0");
  uint32_t count = 0;
  if (llvm::StringRef(text).getAsInteger(10, count))
    throw Failure("the property `{}` of `{}` is {}, which is not a count", property, layout.name, spelled(text));
  return count;
}

std::unique_ptr<Format> textFormat(const Layout &layout) {
  if (layout.property("textinputformat.record.delimiter"))
    throw Failure("a local run cannot honour the 'textinputformat.record.delimiter' of `{}`", layout.name)
        .onlyLocally();
  // What is wrong with the declaration shows now, even if the table has no file.
  lineDecoder(layout, {});
  [[maybe_unused]] Charset known(layout);
  return std::make_unique<TextFormat>(layout);
}

} // namespace eltc::formats
