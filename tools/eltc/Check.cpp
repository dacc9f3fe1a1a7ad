#include "ir/plugin/Dialect.h"
#include "tools/driver/DiskFiles.h"
#include "tools/eltc/Commands.h"
#include "tools/eltc/FlagValues.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace eltc::cli {
namespace {

/// Leaves out hidden names, and links to folders, which may go in a circle.
void addJobsBelow(const std::string &folder, const Files &files, std::vector<std::string> &jobs) {
  std::optional<std::vector<std::string>> entries = files.list(folder);
  if (!entries)
    return jobs.push_back(folder); // Reading it says why it cannot be listed.
  for (const std::string &entry : *entries) {
    llvm::StringRef name = llvm::sys::path::filename(entry);
    if (name.starts_with("."))
      continue;
    if (llvm::sys::fs::get_file_type(entry, /*Follow=*/false) == llvm::sys::fs::file_type::directory_file)
      addJobsBelow(entry, files, jobs);
    else if (name.ends_with_insensitive(".elt"))
      jobs.push_back(entry);
  }
}

} // namespace

ExitStatus check(const Arguments &arguments, Registry &registry, Console &console) {
  const Dialect &dialect = dialectOf(arguments.target, registry);
  DiskFiles files;
  Diagnostics search;
  std::vector<std::string> jobs;
  for (const std::string &path : arguments.paths) {
    size_t known = jobs.size();
    addJobsBelow(path, files, jobs);
    if (jobs.size() == known)
      search.error("no-jobs", {}, "the folder `{}` holds no .elt file", path);
  }
  console.report(search);

  CompileOptions options = arguments.compile;
  options.binding.inventMissingValues = true;
  // Among several jobs, a value is for those that declare its name.
  if (jobs.size() > 1)
    std::swap(options.binding.given, options.binding.shared);

  bool failed = search.hasErrors();
  for (const std::string &job : jobs) {
    Compilation compilation(job, files, registry, options);
    compilation.plan(dialect.capabilities, {});
    console.reportOnce(compilation.diagnostics());
    failed = failed || compilation.failed();
  }
  return failed ? failure : success;
}

} // namespace eltc::cli
