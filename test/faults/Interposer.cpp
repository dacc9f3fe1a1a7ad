// Preloaded into eltc, this makes one of the file operations below a folder go wrong.
//
//   FAULT_FOLDER       the folder
//   FAULT_AT           the number of the operation, from 1; it is named on standard error when its turn comes
//   FAULT_KIND         `error`: it fails. `full`: so does each later one that needs space. `kill`: the process dies.
//   FAULT_NO_EXCHANGE  if set, two paths cannot be swapped, as on NFS

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

namespace {

enum class Space : bool { NotNeeded, Needed };

std::string_view setting(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string pathOf(int descriptor) {
  std::string path(4096, '\0');
  ssize_t length = ::readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size());
  return path.substr(0, length < 0 ? 0 : length);
}

std::string pathOf(int folder, const char *name) { return name[0] == '/' ? name : pathOf(folder) + "/" + name; }

bool fails(const char *operation, const std::string &path, Space space) {
  static std::atomic<long> count = 0;
  if (!path.starts_with(setting("FAULT_FOLDER")))
    return false;
  long sinceFault = ++count - std::strtol(setting("FAULT_AT").data(), nullptr, 10);
  std::string_view kind = setting("FAULT_KIND");
  if (sinceFault == 0)
    std::fprintf(stderr, "fault: %s %s\n", operation, path.c_str());
  if (sinceFault == 0 && kind == "kill")
    std::raise(SIGKILL);
  bool isFailed = kind == "full" ? sinceFault >= 0 && space == Space::Needed : sinceFault == 0;
  if (isFailed)
    errno = kind == "full" ? ENOSPC : EIO;
  return isFailed;
}

template <typename Function> Function *original(const char *name) {
  return reinterpret_cast<Function *>(::dlsym(RTLD_NEXT, name));
}

} // namespace

#define FORWARD(function, path, space, ...)                                                                            \
  (fails(#function, path, space) ? -1 : original<decltype(function)>(#function)(__VA_ARGS__))

extern "C" {

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  bool creates = (flags & O_CREAT) != 0;
  int mode = creates ? va_arg(rest, int) : 0;
  va_end(rest);
  return FORWARD(open, path, static_cast<Space>(creates && ::access(path, F_OK) != 0), path, flags, mode);
}

/// The standard library opens folders with it, and never creates a file.
int openat(int folder, const char *name, int flags, ...) {
  return FORWARD(openat, pathOf(folder, name), Space::NotNeeded, folder, name, flags, 0666);
}

ssize_t pread(int file, void *bytes, size_t length, off_t offset) {
  return FORWARD(pread, pathOf(file), Space::NotNeeded, file, bytes, length, offset);
}

ssize_t write(int file, const void *bytes, size_t length) {
  return FORWARD(write, pathOf(file), Space::Needed, file, bytes, length);
}

ssize_t pwrite(int file, const void *bytes, size_t length, off_t offset) {
  return FORWARD(pwrite, pathOf(file), Space::Needed, file, bytes, length, offset);
}

int close(int file) {
  bool isFailed = (::fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY && fails("close", pathOf(file), Space::NotNeeded);
  int outcome = original<decltype(close)>("close")(file);
  return isFailed ? -1 : outcome;
}

int renameat2(int fromFolder, const char *from, int toFolder, const char *to, unsigned flags) noexcept {
  if (setting("FAULT_NO_EXCHANGE").empty())
    return FORWARD(renameat2, to, Space::Needed, fromFolder, from, toFolder, to, flags);
  errno = EINVAL;
  return -1;
}

int unlinkat(int folder, const char *name, int flags) noexcept {
  return FORWARD(unlinkat, pathOf(folder, name), Space::NotNeeded, folder, name, flags);
}

int mkdir(const char *path, mode_t mode) noexcept { return FORWARD(mkdir, path, Space::Needed, path, mode); }
int rename(const char *from, const char *to) noexcept { return FORWARD(rename, to, Space::Needed, from, to); }
int link(const char *from, const char *to) noexcept { return FORWARD(link, to, Space::Needed, from, to); }
int remove(const char *path) noexcept { return FORWARD(remove, path, Space::NotNeeded, path); }
int truncate(const char *path, off_t length) noexcept {
  return FORWARD(truncate, path, Space::NotNeeded, path, length);
}
int chmod(const char *path, mode_t mode) noexcept { return FORWARD(chmod, path, Space::NotNeeded, path, mode); }
int fsync(int file) { return FORWARD(fsync, pathOf(file), Space::Needed, file); }

} // extern "C"
