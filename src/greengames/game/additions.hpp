#pragma once

#include <span>

#include "greengames/game/game.hpp"

namespace gg::game {

/// A name that our script API has and API 1.2 has not.
struct AddedName {
  std::string object;  ///< The global that has it, or empty for a member of pieces and actors.
  std::string name;    ///< Empty where the global itself is ours.
};

/// Reports, as GB789, what a valid game uses that is our own addition to API 1.2. Scripts are searched, not run: a name
/// counts where it is written out, unless the scripts also define it.
void check_contract_only(const Game& game, std::span<const AddedName> names, Diagnostics& problems);

}  // namespace gg::game
