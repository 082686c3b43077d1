#pragma once

#include <optional>

#include "greengames/model/model.hpp"
#include "greengames/script/match.hpp"
#include "support/environment.hpp"

namespace gg::test {

/// A game folder that a test fills, and the match played from it.
struct TestGame {
  void add_model(const std::string& id, const Model& model);
  /// Writes the rest of the game and starts it. `members` are those of the scene's JSON object.
  void start(const std::string& members, const std::string& script = "");
  void step(int ticks, const world::Input& input = {});

  std::string actions = "{}";  ///< The manifest's, as JSON.
  Scratch folder;
  game::Game game;
  std::optional<script::Match> match;
};

}  // namespace gg::test
