#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/gltf/write.hpp"
#include "greengames/model/settle.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::bench {

/// Writes body.glb, a ball of that many triangles skinned to 40 joints, with two clips; hat.glb, of 400 triangles;
/// and box.glb and ball.glb (of 1,024 triangles), shapes that each take about a sixth of the body.
inline void write_meshes(test::Scratch& folder, std::int64_t triangles) {
  const auto write = [&](const char* name, Model model) {
    Diagnostics log;
    settle(model, name, log);
    folder.write(name, as_text(gltf::write(model).bytes));
  };
  constexpr int joints = 40;
  Model body = test::bending_tube(joints, 2);
  Primitive& skin = body.meshes[0].primitives[0] =
      test::sphere_primitive(static_cast<int>(std::sqrt(triangles / 4.0)) + 1);
  for (const vec3 position : skin.positions) {
    const float along = std::clamp((position.y + 1) / 2, 0.F, 0.999F) * (joints - 1), upper = along - std::floor(along);
    skin.joints.emplace_back(along, along + 1, 0, 0);
    skin.weights.emplace_back(1 - upper, upper, 0, 0);
  }
  write("body.glb", body);
  write("hat.glb", test::model_of(test::sphere_primitive(10)));
  for (const bool round : {false, true}) {
    Model shape = test::model_of(round ? test::sphere_primitive(16) : test::box_primitive(vec3(1.6F)));
    shape.nodes[0].local =
        round ? Transform{.translation = {0.6F, 0.8F, 0}, .scale = vec3(0.8F)} : Transform{{0.8F, 0.9F, 0}};
    write(round ? "ball.glb" : "box.glb", shape);
  }
}

/// Each value of layer 1 is a hat with a cut.
inline std::string hats(int values, std::string_view cut_file) {
  std::string text = "Anim 1 1 ModelFile clip-0\nAnim 1 3 ModelFile clip-1\nLayer 1\n";
  for (int value = 1; value <= values; ++value) {
    text += fmt::format("  Value {0} Attach hat.glb Link joint-39 RotY {0} Cut {1} 0 All - - -\n", value, cut_file);
  }
  return text;
}

}  // namespace gg::bench
