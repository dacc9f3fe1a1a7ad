#pragma once

#include "ir/plugin/Registry.h"

namespace eltc {

/// Adds all of Hive's functions, through the families below. Each family is a folder.
void addBuiltInFunctions(Registry &registry);

void addOperators(Registry &registry);

void addNumberFunctions(Registry &registry);

void addStringFunctions(Registry &registry);

void addTimeFunctions(Registry &registry);

void addCollectionFunctions(Registry &registry);

void addAggregateFunctions(Registry &registry);

void addServerFunctions(Registry &registry);

} // namespace eltc
