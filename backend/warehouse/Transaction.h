#pragma once

#include "backend/formats/File.h"
#include "backend/warehouse/Root.h"

namespace eltc::warehouse {

/// Where a run stages its files, and puts those that it removes.
inline constexpr std::string_view runFolder = ".eltc/run";

/// Changes to a warehouse's files that happen together or not at all.
///
/// Nothing is deleted, only renamed, and each change is noted in a journal before it is made. Deleting the journal
/// commits them. Until then `undo` takes them back, in this run or, after a kill, in the next.
class Transaction {
public:
  /// What it removes goes into the folder `bin`.
  Transaction(const Root &root, std::string bin) : root_(root), bin_(std::move(bin)) {}

  /// With its parents, unless it is there.
  void makeFolder(std::string_view path);
  /// To a path that is free.
  void move(std::string_view from, std::string_view to);
  /// If it is there.
  void remove(std::string_view path);
  /// Puts a staged file or folder in the place of whatever is there. Others see no moment between the two.
  void replace(std::string_view staged, std::string_view place);
  /// Moves the files of a staged folder into another, and renames those that clash. Others see them come together.
  void merge(std::string_view staged, std::string_view folder);
  /// An empty one to stage files in.
  std::string newFolder();
  void commit();

  static bool isUnfinished(const Root &root);
  /// It may itself be cut short, and repeated.
  static void undo(const Root &root);

private:
  void note(std::initializer_list<std::string_view> change);
  /// False if the file system cannot.
  bool swap(std::string_view staged, std::string_view place);
  std::string newPathInBin() { return join(bin_, std::to_string(binned_++)); }

  const Root &root_;
  std::string bin_;
  size_t binned_ = 0;
  std::optional<formats::File> journal_;
};

} // namespace eltc::warehouse
