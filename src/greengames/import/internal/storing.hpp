#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "greengames/import/asset.hpp"
#include "greengames/platform/files.hpp"

/// What storing an asset takes: the ledger of past imports, its credit, and a change to the game that is all or none.
namespace gg::import {

/// The file that an asset was last made from.
struct Provenance {
  std::string path;  ///< From the game's folder, with forward slashes.
  std::string hash;  ///< Of its content, in hexadecimal.
};

/// By resource name: "modelos/robot".
using Ledger = std::map<std::string, Provenance>;

/// `text` is empty where the game has no ledger yet. Throws GB868 where it is malformed or of a later format.
[[nodiscard]] Ledger read_ledger(std::string_view text);

/// One line for each asset, in order, so that an import changes one line.
[[nodiscard]] std::string write_ledger(const Ledger& ledger);

/// How a source relates to the file that its asset was last made from.
enum class Kinship : std::uint8_t {
  same_content,
  same_path,  ///< Its author has edited it, or someone has saved other work under its name.
  unrelated,
  first  ///< The game neither holds the asset nor remembers it.
};

struct CreditUpdate {
  std::string text;            ///< Of creditos.json. Empty where the game has none and needs none.
  bool changes_hands = false;  ///< Whether the old credit names another author or licence than the new asset has.
};

/// The credits after importing `asset` with the fields that the user gave. A credit for other work is removed, and
/// printed in warning GB745 where that loses something that a person typed. An asset that is left without a credit gets
/// warning GB742.
[[nodiscard]] CreditUpdate update_credits(std::string_view text, const Asset& asset, Kinship kinship,
                                          game::Credit given, Diagnostics& log);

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
