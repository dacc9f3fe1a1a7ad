#include "tools/eltc/OutputFile.h"

#include "ir/support/Failure.h"
#include "tools/eltc/Arguments.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <filesystem>

#include <unistd.h>

namespace eltc::cli {
namespace {

namespace fs = std::filesystem;

std::error_code write(const std::string &path, std::string_view text, llvm::sys::fs::OpenFlags flags) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error, flags);
  if (error)
    return error;
  stream << text;
  stream.close();
  error = stream.error();
  stream.clear_error();
  return error;
}

std::error_code replace(const std::string &path, std::string_view text) {
  std::string draft = fmt::format("{}.{}.tmp", path, getpid());
  std::error_code ignored;
  std::error_code error = write(draft, text, llvm::sys::fs::OF_None);
  if (fs::file_status old = fs::status(path, ignored); fs::is_regular_file(old))
    fs::permissions(draft, old.permissions(), ignored);
  if (!error)
    fs::rename(draft, path, error);
  if (error)
    fs::remove(draft, ignored);
  return error;
}

} // namespace

bool isStream(const std::string &path) {
  std::error_code ignored;
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || fs::is_other(path, ignored);
}

void writeOutput(const std::string &path, std::string_view text, const DiskFiles &inputs, Console &console) {
  if (path.empty() || path == "-")
    return console.print(text);
  if (!isStream(path) && inputs.wasRead(path))
    throw WrongCall(fmt::format("`{}` is an input of the job, and would be overwritten", path));
  if (std::error_code error =
          isStream(path) ? write(path, text, llvm::sys::fs::OF_Append) : replace(inputs.absolute(path), text))
    throw Failure("cannot write `{}`: {}", path, error.message());
}

} // namespace eltc::cli
