#pragma once

#include <string>

#include "greengames/import/asset.hpp"

namespace gg::import {

/// How a source relates to the file that its asset was last made from.
enum class Kinship : std::uint8_t {
  same_content,
  same_path,  ///< Its author has edited it, or someone has saved other work under its name.
  unrelated,
  first  ///< The game neither holds the asset nor remembers it.
};

struct CreditUpdate {
  std::string text;      ///< Of creditos.json. Empty where the game has none and needs none.
  bool dropped = false;  ///< Whether the asset's old credit was for other work.
};

/// The credits after importing `asset` with the fields that the user gave. A credit for other work is removed and
/// printed in warning GB745. An asset that is left without a credit gets warning GB742.
[[nodiscard]] CreditUpdate update_credits(std::string_view text, const Asset& asset, Kinship kinship,
                                          game::Credit given, Diagnostics& log);

}  // namespace gg::import
