#include "backend/warehouse/Transaction.h"

#include "backend/warehouse/Record.h"

#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace eltc::warehouse {
namespace {

constexpr std::string_view journalPath = ".eltc/journal";

struct stat statusOf(const std::string &path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0)
    formats::failOn("read", path);
  return status;
}

/// Both paths exist before a swap and after it, so only this tells whether it was made.
std::string identityOf(const std::string &path) { return std::to_string(statusOf(path).st_ino); }

bool swapPaths(const std::string &one, const std::string &other) {
  return ::renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
}

void copyAccess(const std::string &from, const std::string &to) {
  struct stat status = statusOf(from);
  // Only a member may give a file to a group.
  if (::chown(to.c_str(), -1, status.st_gid) != 0 && errno != EPERM)
    formats::failOn("write", to);
  if (::chmod(to.c_str(), status.st_mode & ALLPERMS) != 0 && errno != EPERM)
    formats::failOn("write", to);
}

void undoChange(const Root &root, const Record &change) {
  if (change[0] == "make" && change.size() == 2) {
    std::string folder = root.forWriting(change[1]);
    if (isThere(folder) && fs::is_empty(folder))
      fs::remove(folder);
  } else if (change[0] == "move" && change.size() == 3) {
    std::string from = root.forRemoving(change[1]);
    std::string to = root.forRemoving(change[2]);
    if (!isThere(from) && isThere(to))
      fs::rename(to, from);
  } else if (change[0] == "swap" && change.size() == 4) {
    std::string staged = root.forWriting(change[1]);
    std::string place = root.forWriting(change[2]);
    if (isThere(staged) && isThere(place) && identityOf(place) == change[3] && !swapPaths(staged, place))
      formats::failOn("restore", place);
  }
}

} // namespace

void Transaction::makeFolder(std::string_view path) {
  if (path.empty())
    return;
  std::string full = root_.forWriting(path);
  if (fs::is_directory(full))
    return;
  makeFolder(parentOf(path));
  if (!isThere(full))
    note({"make", path});
  fs::create_directory(full);
}

void Transaction::move(std::string_view from, std::string_view to) {
  makeFolder(parentOf(to));
  std::string source = root_.forRemoving(from);
  std::string target = root_.forWriting(to);
  note({"move", from, to});
  if (::rename(source.c_str(), target.c_str()) != 0)
    formats::failOn(isBelow(to, runFolder) ? "remove" : "write", isBelow(to, runFolder) ? source : target);
}

void Transaction::remove(std::string_view path) {
  if (isThere(root_.forRemoving(path)))
    move(path, newPathInBin());
}

void Transaction::replace(std::string_view staged, std::string_view place) {
  std::string full = root_.forWriting(place);
  if (isThere(full)) {
    if (fs::is_directory(full) == fs::is_directory(root_.forWriting(staged)))
      copyAccess(full, root_.forWriting(staged));
    if (swap(staged, place))
      return;
    remove(place);
  }
  move(staged, place);
}

void Transaction::merge(std::string_view staged, std::string_view folder) {
  std::string full = root_.forWriting(folder);
  if (!isThere(full))
    return move(staged, folder);
  std::vector<std::string> names = namesIn(root_.forReading(staged));
  // Several files arrive at once as a new folder, with hard links to the old files. If those cannot be made, they
  // come one by one.
  std::string twin = newPathInBin();
  std::error_code noLinks;
  if (names.size() > 1) {
    using enum fs::copy_options;
    fs::copy(full, root_.forWriting(twin), recursive | copy_symlinks | create_hard_links, noLinks);
  }
  bool hasTwin = names.size() > 1 && !noLinks;
  for (const std::string &name : names)
    move(join(staged, name), root_.freePathIn(hasTwin ? twin : folder, name));
  if (hasTwin)
    replace(twin, folder);
}

std::string Transaction::newFolder() {
  std::string folder = newPathInBin();
  fs::create_directory(root_.forWriting(folder));
  return folder;
}

void Transaction::commit() {
  if (!journal_)
    return;
  journal_->close();
  fs::remove(journal_->path());
}

bool Transaction::isUnfinished(const Root &root) { return isThere(root.forReading(journalPath)); }

void Transaction::undo(const Root &root) {
  if (!isUnfinished(root))
    return;
  std::string path = root.forWriting(journalPath);
  std::string text = formats::readFile(path);
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::StringRef(text).split(lines, '\n');
  // A change whose line has no end was not begun.
  lines.pop_back();
  for (llvm::StringRef line : llvm::reverse(lines)) {
    undoChange(root, parseRecord(line));
    fs::resize_file(path, line.data() - text.data());
  }
  fs::remove(path);
}

void Transaction::note(std::initializer_list<std::string_view> change) {
  if (!journal_)
    journal_.emplace(root_.forWriting(journalPath), O_WRONLY | O_CREAT | O_EXCL);
  std::string line;
  printRecord(change, line);
  journal_->write(line);
}

bool Transaction::swap(std::string_view staged, std::string_view place) {
  std::string source = root_.forWriting(staged);
  std::string target = root_.forWriting(place);
  note({"swap", staged, place, identityOf(source)});
  if (swapPaths(source, target))
    return true;
  if (errno != EINVAL && errno != ENOSYS)
    formats::failOn("write", target);
  return false;
}

} // namespace eltc::warehouse
