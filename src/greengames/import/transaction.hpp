#pragma once

#include <string>
#include <utility>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/platform/files.hpp"

namespace gg::import {

/// Keeps other imports out of a game, which need not exist yet. The lock is on the folder itself, so no file is left
/// behind and a killed process holds nothing.
class GameLock {
 public:
  explicit GameLock(const Path& game);
  GameLock(const GameLock&) = delete;
  GameLock& operator=(const GameLock&) = delete;
  ~GameLock();

 private:
  void lock(const Path& folder);

  std::vector<int> descriptors_;
};

/// Changes to a locked game's files, none of which shows before `commit`. Paths are relative to the game.
class Transaction {
 public:
  explicit Transaction(const Path& game);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void write(const std::string& path, ByteView content) {
    writes_.emplace_back(path, Bytes(content.begin(), content.end()));
  }
  void remove(const std::string& path) { removals_.push_back(path); }

  /// Makes all the changes within one of the game's folders show at once, where the file system has hard links and can
  /// exchange two folders.
  void change_at_once(const std::string& folder) { at_once_ = folder; }

  /// Writes everything under hidden names. Throws GB802.
  void stage();

  /// A new game appears whole. In an existing one, files move into place in the order given, and removals follow.
  void commit();

 private:
  void make_stand_in();
  /// Where a file of the game is, even while its folder is out of place.
  [[nodiscard]] Path located(const Path& path) const;
  [[nodiscard]] bool exchange_with_stand_in() const;

  Path game_;
  Path new_game_;  // The hidden folder of a game that does not exist yet, or empty.
  std::vector<std::pair<std::string, Bytes>> writes_;
  std::vector<std::string> removals_;
  std::vector<StagedFile> staged_;
  std::string at_once_;
  int at_once_descriptor_ = -1;
  Path stand_in_;  // A hidden copy of that folder, made of hard links, or empty.
};

}  // namespace gg::import
