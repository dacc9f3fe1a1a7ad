#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace eltc::local {

/// Folders that one action needs, and that go with it.
class Scratch {
public:
  explicit Scratch(std::filesystem::path parent) : parent_(std::move(parent)) {}
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;

  ~Scratch() {
    // What stays goes with the run's whole scratch folder.
    std::error_code ignored;
    for (const std::filesystem::path &folder : folders_)
      std::filesystem::remove_all(folder, ignored);
  }

  std::filesystem::path newFolder() {
    folders_.push_back(parent_ / ("engine-" + std::to_string(folders_.size())));
    std::filesystem::create_directories(folders_.back());
    return folders_.back();
  }

private:
  std::filesystem::path parent_;
  std::vector<std::filesystem::path> folders_;
};

} // namespace eltc::local
