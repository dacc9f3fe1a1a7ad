#include "backend/warehouse/Lock.h"

#include <fmt/format.h>

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace eltc::warehouse {

Lock::Lock(const std::string &path, std::string_view job, const std::function<void(const std::string &)> &onWait)
    : isReadOnly_(::access(path.c_str(), W_OK) != 0 && errno != ENOENT),
      file_(path, isReadOnly_ ? O_RDONLY : O_RDWR | O_CREAT) {
  if (::flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) {
      std::string holder = formats::readFile(path);
      holder.resize(std::min(holder.find('\n'), holder.size()));
      onWait(holder.empty() ? "another run" : holder);
    }
    while (::flock(file_.descriptor(), LOCK_EX) != 0)
      if (errno != EINTR)
        formats::failOn("lock", path);
  }
  // The name is a courtesy, which a full disk must not make a reason to read nothing.
  std::string holder = fmt::format("{} (process {})\n", job, ::getpid());
  [[maybe_unused]] ssize_t written = ::pwrite(file_.descriptor(), holder.data(), holder.size(), 0);
}

} // namespace eltc::warehouse
