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
  std::string text;            ///< Of creditos.json. Empty where the game has none and needs none.
  bool changes_hands = false;  ///< Whether the old credit names another author or licence than the new asset has.
};

/// The credits after importing `asset` with the fields that the user gave. A credit for other work is removed, and
/// printed in warning GB745 where that loses something that a person typed. An asset that is left without a credit gets
/// warning GB742.
[[nodiscard]] CreditUpdate update_credits(std::string_view text, const Asset& asset, Kinship kinship,
                                          game::Credit given, Diagnostics& log);

}  // namespace gg::import
