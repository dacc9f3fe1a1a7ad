#pragma once

#include "ir/plugin/Registry.h"

// The families of string functions, a file each.

namespace eltc::strings {

void addJoining(Registry &registry);
void addSlicing(Registry &registry);
void addRewriting(Registry &registry);
void addSearching(Registry &registry);
void addLike(Registry &registry);
void addRegularExpressions(Registry &registry);
void addPrintf(Registry &registry);
void addFormatNumber(Registry &registry);
void addSentences(Registry &registry);
void addEncodings(Registry &registry);
void addJson(Registry &registry);
void addUrls(Registry &registry);
void addXPath(Registry &registry);
void addHashes(Registry &registry);
void addMasks(Registry &registry);

} // namespace eltc::strings
