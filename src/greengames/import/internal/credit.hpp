#pragma once

#include "greengames/import/asset.hpp"
#include "greengames/import/internal/ledger.hpp"

namespace gg::import {

/// How a source relates to the file that its asset was last made from.
enum class Kinship : std::uint8_t {
  same_content,
  same_path,  ///< Its author has edited it, or someone has saved other work under its name.
  unrelated,
  first  ///< The game neither holds the asset nor remembers it.
};

/// What an import knows of the asset that it replaces.
struct Predecessor {
  Kinship kinship = Kinship::first;
  const Written* written = nullptr;  ///< Null where no import of it is remembered.
  bool is_own_work = false;          ///< Whether its file was put there or edited by hand.
};

struct CreditUpdate {
  std::string text;            ///< Of creditos.json. Empty where the game has none and needs none.
  bool changes_hands = false;  ///< Whether the old credit names another author or licence than the new asset has.
  std::uint64_t author_hash = 0, changes_hash = 0;  ///< For `Written`.
};

/// The credits after importing `asset` with the fields that the user gave. A credit for other work is removed, and
/// printed in warning GB745. An asset that is left without a credit gets warning GB742.
[[nodiscard]] CreditUpdate update_credits(std::string_view text, const Asset& asset, const Predecessor& before,
                                          game::Credit given, Diagnostics& log);

}  // namespace gg::import
