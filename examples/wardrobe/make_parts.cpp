// Models the robot's clothes from its own shapes. They have no texture: the description gives them the wearer's.
#include <algorithm>
#include <cstdio>

#include "../robot/shapes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/platform/files.hpp"

namespace gg::robot {
namespace {

Model garment(const std::string& name) {
  return {.nodes = {{.name = name, .mesh = 0}},
          .meshes = {{name, {{.material = 0}}}},
          .materials = {{.name = "Paint", .roughness = 0.5F}}};
}

void add(Model& model, Primitive shape, vec3 at, int bone = none) {
  transform_primitive(shape, to_matrix({at}));
  if (bone != none) {
    shape.joints.assign(shape.positions.size(), glm::u16vec4(bone, 0, 0, 0));
    shape.weights.assign(shape.positions.size(), vec4(1, 0, 0, 0));
  }
  append_primitive(model.meshes[0].primitives[0], shape);
}

/// Its origin is the middle of its brim.
Model hat() {
  Model model = garment("Hat");
  Primitive dome = lathe({{0.3F, 0}, {0.285F, 0.07F}, {0.23F, 0.14F}, {0.12F, 0.185F}, {0, 0.195F}}, Paint::orange);
  transform_primitive(dome, to_matrix({.scale = {1.08F, 1, 0.85F}}));
  add(model, dome, {0, 0.02F, 0});
  add(model, rounded_box({0.72F, 0.05F, 0.64F}, 0.024F, Paint::orange), {0, 0.01F, 0.04F});
  add(model, rounded_box({0.13F, 0.1F, 0.08F}, 0.03F, Paint::cream), {0, 0.11F, 0.225F});
  return model;
}

/// Its origin is its grip, and it points up.
Model mallet() {
  Model model = garment("Mallet");
  add(model, drum(0.022F, 0.46F, Paint::dark), {0, 0.12F, 0});
  add(model, rounded_box({0.13F, 0.13F, 0.24F}, 0.03F, Paint::steel), {0, 0.37F, 0});
  return model;
}

Model jacket() {
  const Model robot = build_body();
  Model model = garment("Jacket");
  model.nodes.insert(model.nodes.begin(), robot.nodes.begin(), robot.nodes.begin() + bone_count);
  model.nodes.back().skin = 0;
  model.skins = robot.skins;
  add(model, rounded_box({0.55F, 0.43F, 0.45F}, 0.1F, Paint::orange), {0, 0.935F, 0.01F}, spine);
  add(model, rounded_box({0.035F, 0.3F, 0.03F}, 0.012F, Paint::cream), {0, 0.935F, 0.232F}, spine);
  add(model, drum(0.16F, 0.06F, Paint::cream), {0, 1.15F, 0}, spine);
  const std::vector<mat4> rest = world_pose(robot);
  for (const int arm : {arm_l, arm_r}) {
    add(model, ball(0.105F, Paint::orange), vec3(rest[arm][3]), arm);
    add(model, drum(0.075F, 0.19F, Paint::orange), vec3(rest[arm][3]) - vec3(0, 0.11F, 0), arm);
  }
  return model;
}

/// The robot's texture with its green and orange paints exchanged.
Bytes amber_skin() {
  media::Bitmap bitmap = media::decode_image(paint_texture(), "robot");
  const auto middle = [&](Paint paint) { return static_cast<int>(uv_of(paint, {}).x * bitmap.width); };
  const int green = middle(Paint::green), orange = middle(Paint::orange), half = (middle(Paint::cream) - green) / 2;
  for (int y = bitmap.height / 2; y < bitmap.height; ++y) {
    std::swap_ranges(bitmap.at(green - half, y), bitmap.at(green + half, y), bitmap.at(orange - half, y));
  }
  return media::encode_png(bitmap);
}

void write_model(const Path& path, Model model) {
  Diagnostics log;
  settle(model, path.string(), log);
  write_file(path, gltf::write(model).bytes);
}

}  // namespace
}  // namespace gg::robot

int main(int argc, char** argv) try {
  using namespace gg::robot;
  if (argc != 2) {
    std::fputs("usage: make-wardrobe FOLDER\n", stderr);
    return 2;
  }
  const gg::Path folder = argv[1];
  write_model(folder / "hat.glb", hat());
  write_model(folder / "mallet.glb", mallet());
  write_model(folder / "jacket.glb", jacket());
  gg::write_file(folder / "amber.png", amber_skin());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
  return 1;
}
