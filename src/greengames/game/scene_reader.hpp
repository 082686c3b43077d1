#pragma once

#include <string_view>

#include "greengames/game/game.hpp"
#include "greengames/text/json.hpp"

namespace gg::game {

/// Where a definition stands. A script may leave out `id`, and the `material` of a model.
enum class Origin : std::uint8_t { scene, script };

/// Reads definitions from `document`, and checks the models, clips and textures that they name against `game`.
/// Every fault goes to `problems` (GB760 to GB769), and leaves the default in place of the bad value.
struct SceneReader {
  const JsonDocument& document;
  const Game& game;
  Diagnostics& problems;
  Origin origin = Origin::scene;

  /// The whole document, with the checks that span pieces: repeated ids, model pieces and triangles.
  [[nodiscard]] Scene scene() const;
  [[nodiscard]] Piece piece(Json definition) const;
  [[nodiscard]] Character actor(Json definition) const;
  /// `{ "modelo": "robot" }`, or null for none.
  [[nodiscard]] Appearance appearance(Json value) const;
  [[nodiscard]] Light light(Json definition) const;
  /// Sizes and places a model by the `origen` and `escala` of its definition, once its other keys are set.
  void place_by_origin(Piece& piece, Json definition) const;
  /// Sets one of a piece's keys, such as "material". Null clears a key that is empty by default.
  void set(Piece& piece, std::string_view key, Json value) const;
};

}  // namespace gg::game
