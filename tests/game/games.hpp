#pragma once

#include <gmock/gmock.h>

#include "greengames/game/game.hpp"
#include "support/environment.hpp"

namespace gg::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

[[nodiscard]] Bytes to_bytes(std::string_view text);

/// A 2 x 4 x 6 box around the origin, with the clips "caminar" (1.5 s) and "quieto".
[[nodiscard]] Bytes robot_glb();
[[nodiscard]] Bytes png(int width = 2, int height = 2);
/// Silence, in a file of that size.
[[nodiscard]] Bytes wav(std::size_t bytes = 100);
/// Bytes that do not compress.
[[nodiscard]] Bytes noise(std::size_t bytes);

/// A valid game with the model "robot", the textures "ladrillo" and "cartel", and the sound "campana", all credited.
[[nodiscard]] game::Files sample_game();

struct Checked {
  game::Game game;
  std::vector<std::string> codes;   ///< Of errors and warnings.
  std::vector<std::string> errors;  ///< Their codes.
  std::string text;
};

[[nodiscard]] Checked check(game::Files files);
/// The sample game with one file replaced or added.
[[nodiscard]] Checked check_with(const std::string& path, std::string_view content);

}  // namespace gg::test
