#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace eltc {

struct RegexOptions {
  /// Java's `matches()` rather than `find()`.
  bool wholeText = false;
  bool dotAll = false;
  bool ignoreCase = false;
};

/// One of Java's regular expressions, with its latest match.
///
/// It serves one thread. A copy is cheap: it shares the compiled pattern, and has a match of its own.
class Regex {
public:
  /// Throws a Failure if Java refuses the pattern, and a local one if only Java can run it.
  explicit Regex(std::string_view pattern, RegexOptions options = {});
  Regex(const Regex &other);
  Regex &operator=(const Regex &) = delete;
  ~Regex();

  /// Not counting group 0, the whole match.
  size_t groupCount() const;
  std::optional<size_t> groupNamed(std::string_view name) const;

  /// Looks for the first match. The text must be valid UTF-8 (see `validUtf8`), and outlive the use of the groups.
  bool find(std::string_view text);
  /// Looks for the match after the latest.
  bool findNext();
  /// The part of the text that matched.
  std::string_view match() const;
  /// A part of the text; none if the group took no part in the match.
  std::optional<std::string_view> group(size_t index) const;
  /// Whether the latest match is empty, and Java finds another between the halves of the surrogate pair after it.
  bool alsoMatchesInsidePair() const;

private:
  struct Program;
  struct Match;

  std::shared_ptr<const Program> program_;
  std::unique_ptr<Match> match_;
  std::string_view text_;
};

} // namespace eltc
