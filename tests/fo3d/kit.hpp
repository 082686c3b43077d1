#pragma once

#include <string>
#include <vector>

#include "greengames/fo3d/instance.hpp"
#include "support/environment.hpp"

namespace gg::test {

using Strings = std::vector<std::string>;

/// Bones Hips (0, 1, 0) > Spine (0, 1.5, 0) > Head (0, 2, 0), Spine > Hand (1, 1.5, 0) and Hips > Leg (0, 0.5, 0),
/// numbered in that order, and nothing to draw.
[[nodiscard]] Model bones();

/// A one-second clip that slides a node between two local positions.
[[nodiscard]] Clip sliding(const std::string& name, int node, vec3 from, vec3 to);

/// What one mesh of an outfit draws.
struct Drawn {
  double area = 0;
  double volume = 0;  ///< Signed, about the origin: positive for a closed surface that faces outwards.
  Box box;
  const fo3d::Batch* batch = nullptr;  ///< Null where the mesh is not drawn.
};

/// At rest, or under `world`. An empty name takes all meshes.
[[nodiscard]] Drawn drawn(const fo3d::Outfit& outfit, std::string_view mesh = {}, std::span<const mat4> world = {});

[[nodiscard]] Strings mesh_names(const fo3d::Outfit& outfit);

[[nodiscard]] ::testing::AssertionResult near(vec3 actual, vec3 expected, float tolerance = 2e-3F);

/// A folder with:
/// - body.glb: `bones`, a unit box Torso on the origin, and a box Hair of side 0.5 on Head. Its clips: Reach slides
///   Hand from X 1 to 3; Raise holds Hand 2 higher; Step slides Leg from X 0 to 1, and holds Hand 9 higher.
/// - hat.glb: a unit box, Hat.
/// - coat.glb: Spine > Hand > Cuff, with a unit box Coat around the hand's rest position, skinned to Cuff.
/// - knife.glb: the unit boxes Upper, around (0, 0.75, 0), and Side, around (0.75, 0, 0), both scaled 2 on other axes.
/// - red.png, blue.png, glow.fofx and fx/jet.spk, of which only the names matter.
class Kit : public ::testing::Test {
 protected:
  Kit();

  void write_model(const Path& name, Model model);
  /// Loads hero.fo3d with this text, which must have no errors, into `character`.
  const fo3d::Character& load(const std::string& text);
  /// The same after a line that reads `Model body.glb`; likewise below.
  const fo3d::Outfit& wear(const std::string& text, const std::string& layers = "");
  fo3d::Instance spawn(const std::string& text, fo3d::Hooks hooks = {});
  /// The codes of what checking reports, which is kept in `log`.
  Strings check(const std::string& text);
  [[nodiscard]] fo3d::Layers layers(const std::string& text) const;

  Scratch folder;
  Diagnostics log;
  std::shared_ptr<const fo3d::Character> character;

 private:
  std::shared_ptr<const fo3d::Outfit> outfit_;
};

}  // namespace gg::test
