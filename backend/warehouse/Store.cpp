#include "backend/warehouse/Store.h"

#include "ir/support/Failure.h"

namespace eltc::warehouse {
Store::~Store() {
  if (catalog_ || folderCount_ > 0)
    discard(runFolder);
}

void Store::note(const std::string &message) {
  if (noted_.insert(message).second)
    options_.note(message);
}

void Store::lock() {
  lock_.emplace(root_, progress(), [&](const std::string &message) { note(message); }).sign(job_);
  catalog_.reset();
  try {
    // What a newer format left unfinished is not this one's to mend.
    if (std::string path = root_.forReading(catalogPath); isThere(path))
      Catalog::requireVersion(formats::readFile(path, 64), path);
    if (Transaction::isUnfinished(root_)) {
      Transaction::undo(root_);
      note("an earlier run stopped in the middle of a step, which is now undone");
    }
    fs::remove_all(root_.forRemoving(runFolder));
  } catch (...) {
    lock_.reset();
    throw;
  }
}

void Store::create() {
  if (!lock_) {
    fs::create_directories(root_.forWriting(ownFolder));
    lock();
  }
  catalog();
}

Catalog &Store::catalog() {
  if (!lock_ && isThere(root_.forReading(ownFolder)))
    lock();
  if (!catalog_ && !lock_)
    catalog_.emplace();
  if (!catalog_) {
    Transaction::undo(root_);
    std::string path = root_.forReading(catalogPath);
    savedCatalog_ = isThere(path) ? formats::readFile(path) : Catalog().print();
    catalog_ = Catalog::parse(savedCatalog_, path);
  }
  return *catalog_;
}

StoredDatabase &Store::database(const std::string &name) {
  auto found = catalog().databases.find(name);
  if (found == catalog().databases.end())
    throw Failure("the warehouse has no database `{}`", name).help("make it first: `create database if not exists`");
  return found->second;
}

StoredTable *Store::findTable(const ir::TableName &name) {
  auto temporary = temporaries_.find({databaseOf(name), name.table});
  return temporary != temporaries_.end() ? &temporary->second : catalog().find(name);
}

StoredTable &Store::table(const ir::TableName &name) {
  StoredTable *table = findTable(name);
  if (table == nullptr)
    throw Failure("the warehouse has no table `{}`", name.str())
        .help("a declaration makes nothing: add the step `create table if not exists`, or choose another "
              "`--warehouse`");
  return *table;
}

formats::Layout Store::layoutOf(const ir::Table &table) const {
  formats::Layout layout = formats::Layout::of(table);
  layout.settings = settings_;
  layout.timeZone = options_.timeZone;
  return layout;
}

void Store::change(llvm::function_ref<void(Transaction &)> edit) {
  create();
  StagingFolder bin(*this);
  auto formerTemporaries = temporaries_;
  try {
    Transaction transaction(root_, bin.path());
    edit(transaction);
    if (std::string text = catalog().print(); text != savedCatalog_) {
      std::string staged = join(bin.path(), "catalog");
      formats::appendToFile(root_.forWriting(staged), text);
      transaction.replace(staged, catalogPath);
      savedCatalog_ = std::move(text);
    }
    transaction.commit();
  } catch (...) {
    temporaries_ = std::move(formerTemporaries);
    catalog_.reset();
    try {
      Transaction::undo(root_);
    } catch (const std::exception &) {
      note("the step could not be undone yet; the next use of the warehouse does that first");
    }
    throw;
  }
}

std::optional<std::string> Store::tableBelow(const std::string &folder) {
  for (const auto &[databaseName, database] : catalog().databases)
    for (const auto &[tableName, table] : database.tables)
      if (isBelow(table.folder, folder))
        return table.definition.name.str();
  return std::nullopt;
}

void Store::requireNoTableBelow(const std::string &folder) {
  if (std::optional<std::string> table = tableBelow(folder))
    throw Failure("the folder `{}` also holds the table `{}`, whose files would go with it", root_.forReading(folder),
                  *table)
        .help("give one of them another `location`");
}

std::string Store::newFolder() {
  create();
  std::string folder = join(runFolder, std::to_string(folderCount_++));
  fs::create_directories(root_.forWriting(folder));
  return folder;
}

void Store::discard(std::string_view folder) noexcept {
  try {
    if (lock_ && !Transaction::isUnfinished(root_))
      fs::remove_all(root_.forRemoving(folder));
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): the next run removes what is left.
  }
}

} // namespace eltc::warehouse
