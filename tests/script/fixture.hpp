#pragma once

#include <gmock/gmock.h>

#include <memory>

#include "greengames/script/match.hpp"
#include "support/environment.hpp"

namespace gg::script {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Extra or replaced files, as text.
using Texts = std::map<std::string, std::string>;

/// A game with these assets: the textures ladrillo and cartel, the sound campana, and the models
/// - robot: 1 x 2 x 0.5, a capsule, with quieto (2 s), caminar (1 s) and saludar (1.5 s);
/// - cubo: a unit box without clips;  cuna: a unit box whose hull rises towards +X;  humo: no collision;
/// - hoja: flat, with a flat hull;  saltarin: only saltar;  denso: 15,000 triangles;
/// - heroe: the nodes cuerpo > brazo > mano and cuerpo > capa, with quieto, caminar (1 s), golpe (0.5 s) and morir (1
/// s).
[[nodiscard]] game::Files game_files(std::string_view scene, std::string_view script, const Texts& more = {});

/// A scene with a floor whose top is at Y = 0, more pieces, and more members of its own.
[[nodiscard]] std::string on_floor(std::string_view pieces = "", std::string_view members = "");

/// A manifest with more members, for `more`.
[[nodiscard]] Texts::value_type manifest_with(std::string_view members);

/// A match of `game_files`, which must be valid, with all that it has logged.
class Played {
 public:
  explicit Played(std::string_view script, std::string_view scene = on_floor(), const Texts& more = {},
                  std::uint64_t seed = default_seed);

  /// Plays on, and expects no failure.
  Played& run(int ticks, const world::Input& input = {});
  /// Plays on until it fails, for at most a second, and describes the failure.
  [[nodiscard]] std::string failure();

  [[nodiscard]] Match& match() { return *match_; }
  [[nodiscard]] const world::Presentation& shown() const { return world().presentation(); }
  [[nodiscard]] const world::World& world() const { return match_->world(); }
  [[nodiscard]] const world::Character& player() const { return world().player(); }
  [[nodiscard]] const world::Piece& piece(std::string_view id) const;

  std::vector<std::string> log;  ///< Each line after its tick: "3: text".
  std::vector<std::string> warnings;
  std::vector<world::Sound> sounds;

 private:
  void collect();

  game::Game game_;
  std::unique_ptr<Match> match_;
};

/// Each line of script, run after `before`, must end the match with an error that names its line and holds those words.
void expect_mistakes(std::string_view before, std::initializer_list<std::pair<const char*, const char*>> mistakes,
                     const Texts& more = {});

/// What validating says of a game with this scene, and these files.
[[nodiscard]] std::string problems_of(std::string_view scene, const Texts& more = {});

// NOLINTNEXTLINE(readability-identifier-naming): it reads like GoogleTest's own matchers
MATCHER_P2(IsNear, wanted, tolerance, "") {
  *result_listener << "it is " << arg.x << ", " << arg.y << ", " << arg.z;
  return glm::distance(arg, wanted) <= tolerance;
}

inline constexpr world::Input forwards{{0, 1}};

}  // namespace gg::script
