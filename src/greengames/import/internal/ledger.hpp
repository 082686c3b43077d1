#pragma once

#include <map>
#include <string>
#include <vector>

#include "greengames/game/layout.hpp"
#include "greengames/import/options.hpp"

/// importaciones.json, where a game remembers its imports. Its paths are UTF-8, from the game's folder.
namespace gg::import {

/// Hashes of what an import wrote. They tell later what someone has edited by hand.
struct Written {
  std::uint64_t file = 0;
  std::uint64_t recipe = 0;    ///< Of `write_recipe`.
  std::uint64_t hull = 0;      ///< Of `write_collision`, where the import computed one.
  std::uint64_t author = 0;    ///< Of the credit's, where there was one.
  std::uint64_t changes = 0;   ///< Of the sentence made for the credit.
  std::uint64_t wardrobe = 0;  ///< Of its table and further models, where it has them.
};

struct Remembered {
  game::AssetName asset;
  std::string source;
  Options options;                            ///< But for the id and the credit, which the game holds.
  std::map<std::string, std::uint64_t> read;  ///< The hash of each file, the source among them.
  std::vector<std::string> not_found;         ///< As in `Asset`.
  Written written;
};

/// By resource name: "modelos/robot".
using Ledger = std::map<std::string, Remembered>;

/// `text` is empty where the game has no ledger yet. Throws GB868 where it is malformed or of a later format.
[[nodiscard]] Ledger read_ledger(std::string_view text);

/// In order, with a line for each file, so that a diff shows what changed.
[[nodiscard]] std::string write_ledger(const Ledger& ledger);

[[nodiscard]] inline std::uint64_t hash_of_text(std::string_view text) { return hash_bytes(bytes_of(text)); }

/// How a game at the resolved path `game` remembers a file.
[[nodiscard]] std::string remembered_path(const Path& file, const Path& game, const FileSource& from);

/// The way back. It also finds names that the disk spells in another case, composition or encoding.
[[nodiscard]] Path find_remembered(const Path& remembered, const Path& game, const FileSource& from);

}  // namespace gg::import
