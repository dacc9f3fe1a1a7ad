#include "backend/formats/Charset.h"

#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <unicode/ucnv.h>

namespace eltc::formats {
namespace {

/// No encoding takes more than four bytes for what another says in one, but for those that shift between states.
int32_t makeRoom(std::string &buffer, std::string_view source) {
  buffer.resize(4 * source.size() + 16);
  return static_cast<int32_t>(buffer.size());
}

} // namespace

void Charset::Closer::operator()(UConverter *converter) const { ucnv_close(converter); }

Charset::Charset(const Layout &layout) : name_(layout.property("serialization.encoding").value_or("UTF-8")) {
  if (ucnv_compareNames(name_.c_str(), "UTF-8") == 0)
    return;
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(name_.c_str(), &status));
  if (U_FAILURE(status) || name_.empty())
    throw Failure("`{}` has the unknown encoding `{}`", layout.name, name_)
        .help("'serialization.encoding' takes a name such as 'windows-1252', 'ISO-8859-1' or 'GBK'");
  ucnv_setFromUCallBack(converter_.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (encode("\n") != "\n")
    throw Failure("`{}` has the encoding `{}`, in which Hive cannot find the ends of lines", layout.name, name_)
        .help("convert its files to UTF-8");
}

std::string_view Charset::convertToUtf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t room = makeRoom(buffer_, bytes);
  int32_t length = ucnv_toAlgorithmic(UCNV_UTF8, converter_.get(), buffer_.data(), room, bytes.data(),
                                      static_cast<int32_t>(bytes.size()), &status);
  return std::string_view(buffer_).substr(0, length);
}

std::optional<std::string_view> Charset::encode(std::string_view text) {
  if (isUtf8() || text.empty())
    return text;
  UErrorCode status = U_ZERO_ERROR;
  int32_t room = makeRoom(buffer_, text);
  int32_t length = ucnv_fromAlgorithmic(converter_.get(), UCNV_UTF8, buffer_.data(), room, text.data(),
                                        static_cast<int32_t>(text.size()), &status);
  return U_FAILURE(status) ? std::nullopt : std::optional(std::string_view(buffer_).substr(0, length));
}

bool Charset::isValid(std::string_view bytes) {
  if (isUtf8())
    return validUtf8(bytes, buffer_).data() == bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  UConverterToUCallback former = nullptr;
  const void *context = nullptr;
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, &former, &context, &status);
  UErrorCode measured = U_ZERO_ERROR;
  ucnv_toUChars(converter_.get(), nullptr, 0, bytes.data(), static_cast<int32_t>(bytes.size()), &measured);
  ucnv_setToUCallBack(converter_.get(), former, context, nullptr, nullptr, &status);
  return U_SUCCESS(measured) || measured == U_BUFFER_OVERFLOW_ERROR;
}

} // namespace eltc::formats
