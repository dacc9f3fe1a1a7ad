#include "backend/warehouse/Lock.h"

#include <fmt/format.h>

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

namespace eltc::warehouse {
namespace {

formats::File openLock(const std::string &path) {
  bool isReadOnly = ::access(path.c_str(), W_OK) != 0 && errno != ENOENT;
  return {path, isReadOnly ? O_RDONLY : O_RDWR | O_CREAT};
}

bool tryToLock(const formats::File &file) {
  if (::flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0)
    return true;
  if (errno != EWOULDBLOCK)
    formats::failOn("lock", file.path());
  return false;
}

} // namespace

Lock::Lock(const Root &root, const formats::Progress &progress, llvm::function_ref<void(const std::string &)> note)
    : file_(openLock(root.forWriting(lockPath))) {
  if (tryToLock(file_))
    return;
  std::string holder = formats::readFile(file_.path());
  holder.resize(std::min(holder.find('\n'), holder.size()));
  note(fmt::format("waiting for {}, which is using the warehouse `{}`", holder.empty() ? "another run" : holder,
                   root.path()));
  // A blocking call would not hear Ctrl-C.
  while (!tryToLock(file_)) {
    progress.heedInterrupt();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

// The name is a courtesy, which a full disk must not make a reason to read nothing.
void Lock::sign(std::string_view job) {
  std::string holder = fmt::format("{} (process {})\n", job, ::getpid());
  isSigned_ = ::pwrite(file_.descriptor(), holder.data(), holder.size(), 0) > 0;
}

Lock::~Lock() { [[maybe_unused]] bool isErased = isSigned_ && ::ftruncate(file_.descriptor(), 0) == 0; }

} // namespace eltc::warehouse
