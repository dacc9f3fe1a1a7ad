#include "ir/kernels/regex/Regex.h"

#include "ir/kernels/Utf8.h"
#include "ir/kernels/regex/RegexSyntax.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace eltc {
namespace {

PCRE2_SPTR bytes(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()); }

std::string errorText(int code) {
  char message[256];
  pcre2_get_error_message(code, reinterpret_cast<PCRE2_UCHAR *>(message), sizeof message);
  return message;
}

pcre2_jit_stack *stackOfThisThread(void * /*unused*/) {
  constexpr size_t kilobyte = 1024;
  thread_local std::unique_ptr<pcre2_jit_stack, void (*)(pcre2_jit_stack *)> stack(
      pcre2_jit_stack_create(32 * kilobyte, 64 * kilobyte * kilobyte, nullptr), pcre2_jit_stack_free);
  return stack.get();
}

/// The text that a pattern spells, if it has no operator; otherwise empty.
std::string plainText(std::string_view pattern) {
  std::string text;
  for (size_t next = 0; next < pattern.size(); ++next) {
    if (pattern[next] == '\\' && next + 1 < pattern.size() && llvm::isPunct(pattern[next + 1]))
      ++next;
    else if (llvm::StringRef("\\^$.|?*+()[{").contains(pattern[next]))
      return "";
    text += pattern[next];
  }
  return isUtf8(text) ? text : "";
}

/// Java backtracks for as long as it takes. This allows a few seconds.
constexpr uint32_t matchLimit = 1'000'000'000;

} // namespace

struct Regex::Program {
  std::string source;
  TranslatedPattern pattern;
  /// Unless it is empty, a search for it takes the place of PCRE2.
  std::string plainText;
  bool isJitCompiled = false;
  std::unique_ptr<pcre2_code, void (*)(pcre2_code *)> code{nullptr, pcre2_code_free};
  std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context *)> context{pcre2_match_context_create(nullptr),
                                                                                pcre2_match_context_free};
};

struct Regex::Match {
  explicit Match(const Program &program)
      : data(pcre2_match_data_create_from_pattern(program.code.get(), nullptr), pcre2_match_data_free),
        bounds(pcre2_get_ovector_pointer(data.get())) {}

  bool run(const Program &program, std::string_view text, size_t offset) const {
    if (!program.plainText.empty()) {
      bounds[0] = program.plainText.size() == 1 ? text.find(program.plainText[0], offset)
                                                : text.find(program.plainText, offset);
      bounds[1] = bounds[0] + program.plainText.size();
      return bounds[0] != std::string_view::npos;
    }
    int outcome = (program.isJitCompiled ? pcre2_jit_match : pcre2_match)(
        program.code.get(), bytes(text), text.size(), offset, PCRE2_NO_UTF_CHECK, data.get(), program.context.get());
    if (outcome < 0 && outcome != PCRE2_ERROR_NOMATCH)
      throw Failure("matching `{}` against a text of {} bytes failed: {}", program.source, text.size(),
                    errorText(outcome))
          .help("a repetition within a repetition, such as (a+)+, can take very long");
    return outcome >= 0;
  }

  std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data *)> data;
  /// The start and the end of each group.
  size_t *bounds;
};

Regex::Regex(std::string_view pattern, RegexOptions options) {
  auto program = std::make_shared<Program>();
  program->source = pattern;
  program->pattern = translatePattern(pattern, options);
  std::string text = program->pattern.text;
  if (options.wholeText)
    text = R"(\A(?:)" + text + R"()\z)";
  int error = 0;
  size_t place = 0;
  program->code.reset(pcre2_compile(bytes(text), text.size(), PCRE2_UTF, &error, &place, nullptr));
  if (!program->code)
    throw Failure("a local run cannot match `{}`: {}", pattern, errorText(error)).onlyLocally();
  if (!options.wholeText && !options.ignoreCase)
    program->plainText = plainText(pattern);
  program->isJitCompiled = pcre2_jit_compile(program->code.get(), PCRE2_JIT_COMPLETE) == 0;
  pcre2_jit_stack_assign(program->context.get(), stackOfThisThread, nullptr);
  pcre2_set_match_limit(program->context.get(), matchLimit);
  match_ = std::make_unique<Match>(*program);
  program_ = std::move(program);
}

Regex::Regex(const Regex &other) : program_(other.program_), match_(std::make_unique<Match>(*program_)) {}

Regex::~Regex() = default;

size_t Regex::groupCount() const { return program_->pattern.groupCount; }

std::optional<size_t> Regex::groupNamed(std::string_view name) const {
  auto named = program_->pattern.groupNames.find(name);
  return named == program_->pattern.groupNames.end() ? std::nullopt : std::optional(named->second);
}

bool Regex::find(std::string_view text) {
  if (program_->pattern.wantsHalfPairs && hasPairs(text))
    throw Failure("a local run cannot match `{}` against half of a character beyond U+FFFF", program_->source)
        .help(R"(write such characters whole, as in [\\x{{10000}}-\\x{{10FFFF}}])")
        .onlyLocally();
  text_ = text;
  return match_->run(*program_, text_, 0);
}

bool Regex::findNext() {
  size_t offset = match_->bounds[1];
  // After an empty match Java moves on, without trying for a longer one in the same place.
  if (offset == match_->bounds[0]) {
    if (offset == text_.size())
      return false;
    offset += firstCharacters(text_.substr(offset), 1).size();
  }
  return match_->run(*program_, text_, offset);
}

std::string_view Regex::match() const { return text_.substr(match_->bounds[0], match_->bounds[1] - match_->bounds[0]); }

std::optional<std::string_view> Regex::group(size_t index) const {
  size_t start = match_->bounds[2 * index];
  if (start == PCRE2_UNSET)
    return std::nullopt;
  return text_.substr(start, match_->bounds[2 * index + 1] - start);
}

bool Regex::alsoMatchesInsidePair() const {
  size_t end = match_->bounds[1];
  if (end != match_->bounds[0] || end == text_.size() || !startsPair(text_[end]))
    return false;
  // Two characters for private use stand in for the halves: like those, they are in no common class.
  constexpr std::string_view halves = "\uE000\uE000";
  Match trial(*program_);
  return trial.run(*program_, halves, halves.size() / 2) && trial.bounds[1] == halves.size() / 2;
}

} // namespace eltc
