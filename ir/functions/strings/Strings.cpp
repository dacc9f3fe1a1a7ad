#include "ir/functions/strings/Strings.h"

#include "ir/functions/BuiltIns.h"

namespace eltc {

void addStringFunctions(Registry &registry) {
  using namespace strings;
  for (auto *addFamily : {addJoining, addSlicing, addRewriting, addSearching, addLike, addRegularExpressions, addPrintf,
                          addFormatNumber, addSentences, addEncodings, addJson, addUrls, addXPath, addHashes, addMasks})
    addFamily(registry);
}

} // namespace eltc
