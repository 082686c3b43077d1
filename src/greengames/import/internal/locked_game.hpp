#pragma once

#include <optional>

#include "greengames/import/internal/ledger.hpp"
#include "greengames/import/internal/transaction.hpp"

namespace gg::import {

/// Keeps other imports out of a game, which need not exist yet.
class GameLock {
 public:
  explicit GameLock(const Path& game);

 private:
  std::optional<FolderLock> above_;  // Until a game exists, the folder above it stands in for it.
  std::optional<FolderLock> own_;
};

/// A game on disk, locked, cleared of what a killed change left, and listed. Changes gather in `changes`.
class LockedGame {
 public:
  /// Throws GB860 for a file, and GB784 where the folder holds a link. It may hold no game, or not exist.
  explicit LockedGame(const Path& game);

  /// Throws GB860 unless `game` is a game's folder.
  static void require_game(const Path& game);

  /// Empty where the game has no such file.
  [[nodiscard]] Bytes read(const std::string& path) const;

  /// Those of the asset's files that exist: one, unless the game is faulty.
  [[nodiscard]] std::vector<std::string> paths_of(const game::AssetName& asset) const;

  /// Null where no import of it is remembered.
  [[nodiscard]] const Remembered* remembered(const game::AssetName& asset) const;

  /// Whether the asset's file at `path` is other than what an import wrote, and so could not be made again.
  [[nodiscard]] bool is_own_work(const std::string& path) const;

  /// Whether the model's collision file is faulty, or holds a hull that no import computed.
  [[nodiscard]] bool has_own_collision(const std::string& id) const;

  /// Copies a file into originales/, unless it is there already, and returns the copy's path.
  std::string keep_copy(const std::string& path);

  /// The same, with warning GB746, which says `why`.
  std::string set_aside(const std::string& path, const std::string& why, Diagnostics& log);

  /// Keeps `changes`, which only write, for a later `commit`. The game is then listed and read as if they were made.
  void hold_changes();

  /// Makes the changes, and writes the ledger after them where that has changed.
  void commit();

 private:
  GameLock lock_;
  Transaction held_;
  std::string ledger_text_ = write_ledger({});

 public:
  Path folder;
  game::Listing listing;
  Ledger ledger;
  Transaction changes;
};

}  // namespace gg::import
