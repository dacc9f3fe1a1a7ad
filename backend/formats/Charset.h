#pragma once

#include "backend/formats/Layout.h"

#include <memory>

struct UConverter;

namespace eltc::formats {

/// A table's `serialization.encoding`, for one thread. What it returns lasts until the next call.
class Charset {
public:
  /// Fails for an encoding that is unknown, or in which Hive cannot find the ends of lines.
  explicit Charset(const Layout &layout);

  const std::string &name() const { return name_; }
  bool isUtf8() const { return converter_ == nullptr; }

  /// Invalid bytes of another encoding are replaced, and those of UTF-8 are left as they are.
  std::string_view decode(std::string_view bytes) { return isUtf8() ? bytes : convertToUtf8(bytes); }
  /// None if the encoding lacks one of the characters.
  std::optional<std::string_view> encode(std::string_view text);
  bool isValid(std::string_view bytes);

private:
  struct Closer {
    void operator()(UConverter *converter) const;
  };

  std::string_view convertToUtf8(std::string_view bytes);

  std::string name_;
  std::unique_ptr<UConverter, Closer> converter_;
  std::string buffer_;
};

} // namespace eltc::formats
