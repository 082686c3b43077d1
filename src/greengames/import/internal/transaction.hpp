#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "greengames/platform/files.hpp"

namespace gg::import {

/// Keeps other imports out of a game, which need not exist yet.
class GameLock {
 public:
  explicit GameLock(const Path& game);

 private:
  std::optional<FolderLock> above_;  // Until a game exists, the folder above it stands in for it.
  std::optional<FolderLock> own_;
};

/// Changes to a locked game's files. Paths are relative to the game.
struct Transaction {
  std::vector<std::pair<std::string, Bytes>> writes;
  std::vector<std::string> removals;

  void write(const std::string& path, ByteView content) {
    writes.emplace_back(path, Bytes(content.begin(), content.end()));
  }

  /// A new game appears whole. In an existing one every file is first written under a hidden name, so that a full disk
  /// changes nothing; they then move into place in the order given, and removals follow. Throws GB802.
  void commit(const Path& game) const;
};

}  // namespace gg::import
