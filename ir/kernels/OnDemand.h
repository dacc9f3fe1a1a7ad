#pragma once

namespace eltc {

/// Loads the library if need be. Throws a Failure if that, or the function, is missing.
void *addressOf(const char *library, const char *function);

} // namespace eltc

/// A C function of a library that few jobs need, and that would lengthen every start if it were linked.
#define ELTC_ON_DEMAND(library, function)                                                                              \
  ([] {                                                                                                                \
    static auto *const address =                                                                                       \
        reinterpret_cast<decltype(&(function))>(::eltc::addressOf(library, ELTC_SYMBOL(function)));                    \
    return address;                                                                                                    \
  }())
/// One step later, so that ICU's macros have added their version to the name.
#define ELTC_SYMBOL(function) #function

#define ELTC_CRYPTO(function) ELTC_ON_DEMAND("libcrypto.so", function)
#define ELTC_ICU_I18N(function) ELTC_ON_DEMAND("libicui18n.so", function)
