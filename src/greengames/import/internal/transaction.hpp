#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/platform/files.hpp"

namespace gg::import {

/// Changes to a locked game's files, made in the order given. Paths are relative to the game.
class Transaction {
 public:
  void write(const std::string& path, ByteView content) {
    steps_.emplace_back(path, Bytes(content.begin(), content.end()));
  }
  void remove(const std::string& path) { steps_.emplace_back(path, std::nullopt); }

  /// Takes over the writes of `later`, each in the place of any earlier one to its path. It removes nothing.
  void absorb(Transaction later);
  /// What the steps leave at a path. Null where they write nothing there.
  [[nodiscard]] const Bytes* written(const std::string& path) const;
  [[nodiscard]] std::vector<std::string> paths() const;

  /// A new game appears whole. In an existing one every file is first written under a hidden name, so that a full disk
  /// changes nothing; then the plan is written down, and then carried out. Throws GB802.
  void commit(const Path& game) const;

 private:
  std::vector<std::pair<std::string, std::optional<Bytes>>> steps_;
};

/// Carries out the rest of a killed transaction's plan, unless someone has changed its files since, and removes
/// whatever else it left. The game is locked.
void finish_killed_transaction(const Path& game);

}  // namespace gg::import
