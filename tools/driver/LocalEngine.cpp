#include "tools/driver/LocalEngine.h"

#include "ir/support/Failure.h"
#include "tools/driver/DiskFiles.h"

#include <llvm/Support/FileSystem.h>

#include <filesystem>

#include <dlfcn.h>

namespace eltc {

const ExecutorKind &loadLocalExecutor(Registry &registry) {
  std::filesystem::path program = llvm::sys::fs::getMainExecutable("eltc", nullptr);
  void *module = dlopen((program.parent_path().parent_path() / "lib/libeltc-local.so").c_str(), RTLD_LAZY);
  void *entry = module != nullptr ? dlsym(module, moduleEntryName) : nullptr;
  if (entry == nullptr)
    throw Failure("cannot load the local engine: {}", dlerror());
  reinterpret_cast<ModuleEntry *>(entry)(registry);
  return *registry.executor("local");
}

ExecutorOptions placed(ExecutorOptions options, const Compilation &compilation) {
  options.warehouse =
      DiskFiles().absolute(options.warehouse.empty() ? compilation.project().folder + "/warehouse" : options.warehouse);
  return options;
}

} // namespace eltc
