#include "inputs.hpp"

#include <fmt/format.h>

#include "fbx_writer/sketch.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/settle.hpp"

namespace gg::test {
namespace {

float wave(double phase) { return static_cast<float>(libm::sin(phase)); }

vec4 turn(vec3 axis, double radians) { return {glm::normalize(axis) * wave(radians / 2), libm::cos(radians / 2)}; }

/// Gradients, bands and grain.
media::Bitmap pattern(int side, int seed) {
  media::Bitmap pixels(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const unsigned grain = static_cast<unsigned>(x * 7919 + y * y * 31 + seed) * 2654435761U >> 27;
      const glm::u8vec4 color(x * 200 / side + grain, y * 200 / side + grain, 128 + (x * y / 64 + seed * 40) % 128,
                              255);
      std::memcpy(pixels.at(x, y), &color, sizeof color);
    }
  }
  return pixels;
}

/// A grid whose UVs run from 0 to `repeats`, placed by a function of the same square from 0 to 1.
Primitive grid(int columns, int rows, float repeats, const auto& place) {
  Primitive primitive{.uvs = {{}}};
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const vec2 at = vec2(column, row) / vec2(columns, rows);
      const std::uint32_t a = primitive.positions.size(), b = a + columns + 1;
      primitive.positions.push_back(place(at));
      primitive.uvs[0].push_back(at * repeats);
      if (row < rows && column < columns)
        primitive.indices.insert(primitive.indices.end(), {a, a + 1, b, b, a + 1, b + 1});
    }
  }
  return primitive;
}

Bytes glb_of(Model model) {
  Diagnostics log;
  settle(model, "input", log);
  return gltf::write(model).bytes;
}

/// Adds a square with a new material, and returns that.
Material& add_tile(Model& model, float repeats) {
  const auto number = static_cast<int>(model.nodes.size());
  model.nodes.push_back({.local = {vec3(number % 5, number / 5, 0)}, .mesh = number});
  model.meshes.emplace_back().primitives = {grid(2, 2, repeats, [](vec2 at) { return vec3(at, 0); })};
  model.meshes.back().primitives[0].material = number;
  return model.materials.emplace_back();
}

Texture add_image(Model& model, Bytes file) {
  model.images.push_back({fmt::format("map-{}", model.images.size()), std::move(file)});
  return {static_cast<int>(model.images.size()) - 1};
}

}  // namespace

Bytes creature_glb(int joints, int rings) {
  const float step = 2.F / joints;
  Model model{.skins = {{}}, .clips = {{"walk", "", 1}, {"swing", "", 1}}};
  for (int joint = 0; joint < joints; ++joint) {
    model.nodes.push_back({fmt::format("joint-{}", joint), joint - 1, {{0, joint == 0 ? 0 : step, 0}}});
    model.skins[0].joints.push_back(joint);
    model.skins[0].inverse_binds.push_back(to_matrix({{0, -step * joint, 0}}));
    Track& bend = model.clips[0].tracks.emplace_back(joint, Property::rotation);
    for (int key = 0; key <= 60; ++key) {
      bend.times.push_back(key / 60.F);
      bend.values.push_back(turn({1, joint % 3, joint % 2}, step * wave(key / 9.0 + joint)));
    }
  }
  model.clips[0].tracks.push_back(
      {.node = 0, .times = {0, 0.4F, 1}, .values = {vec4(0), {0, 0.1F, 1, 0}, {0, 0, 2, 0}}});
  model.clips[1].tracks = {
      {0, Property::rotation, Interpolation::linear, {0, 1}, {turn({1, 2, 3}, 0.2), turn({3, 1, 1}, 2.7)}},
      {1, Property::scale, Interpolation::cubic, {0, 1}, {vec4(0), vec4(1), vec4(1), vec4(0), vec4(1.2F), vec4(0)}}};

  Primitive tube = grid(24, rings, 1, [](vec2 at) {
    const double angle = at.x * 6.283185307179586, radius = 0.2 + 0.03 * wave(at.y * 40) * wave(3 * angle);
    return vec3(radius * libm::sin(angle), 2 * at.y, radius * libm::cos(angle));
  });
  for (const vec3 position : tube.positions) {
    const int lower = std::min(static_cast<int>(position.y / step), joints - 2);
    const float share = std::min(position.y / step - lower, 1.F);
    tube.joints.emplace_back(lower, lower + 1, 0, 0);
    tube.weights.emplace_back(1 - share, share, 0, 0);
    tube.normals.push_back(position * vec3(1, 0, 1));
  }
  model.meshes = {{"tube", {tube}}};
  model.nodes.push_back({.name = "tube", .mesh = 0, .skin = 0});
  return glb_of(model);
}

Bytes tiles_glb(int count) {
  Model model;
  for (int i = 0; i < count; ++i) {
    Material& material = add_tile(model, 1 + i % 3);
    material.roughness = 1 - i / 64.F;
    material.emissive = vec3(i % 4) / 4.F;
    material.texture(TextureSlot::base_color) = add_image(model, media::encode_png(pattern(70 + 2 * i, i)));
    if (i == 1) material.texture(TextureSlot::emissive) = material.texture(TextureSlot::base_color);
  }
  return glb_of(model);
}

Bytes poster_glb(int side) {
  Model model;
  Material& lit = add_tile(model, 1);
  lit.texture(TextureSlot::base_color) = add_image(model, media::encode_jpeg(pattern(side, 1), 92));
  lit.texture(TextureSlot::normal) = add_image(model, media::encode_png(pattern(side, 2)));
  media::Bitmap cut_out = pattern(side, 3);
  for (std::size_t at = 0; at < cut_out.rgba.size(); at += 4) cut_out.rgba[at + 3] = cut_out.rgba[at + 2];
  Material& clear = add_tile(model, 1);
  clear.alpha_mode = AlphaMode::blend;
  clear.texture(TextureSlot::base_color) = add_image(model, media::encode_png(cut_out));
  return glb_of(model);
}

Bytes urn_glb(int rings) {
  Primitive urn = grid(2 * rings, rings, 1, [](vec2 at) {
    const double around = 6.283 * at.x;
    const float radius = 0.4F + 0.15F * wave(5 * at.y) + 0.012F * wave(14 * around) * wave(40 * at.y);
    return vec3(radius * wave(around), at.y, radius * wave(around + 1.571));
  });
  urn.material = 0;
  make_normals(urn, 80);
  Model model{
      .nodes = {{.name = "urn", .mesh = 0}}, .meshes = {{.primitives = {urn}}}, .materials = {{.roughness = 0.5F}}};
  model.materials[0].texture(TextureSlot::base_color).image = 0;
  model.images.push_back({"glaze", media::encode_png(pattern(96, 1))});
  return glb_of(std::move(model));
}

Bytes sheet_fbx(const std::string& bone_prefix, double length, double twist) {
  constexpr int side = 8, bones = 4;
  Doubles points;
  Ints corners;
  std::vector<Ints> held(bones);
  for (int point = 0; point < (side + 1) * (side + 1); ++point) {
    const int row = point / (side + 1), column = point % (side + 1);
    points.append_range(std::array{10.0 * column, length * bones * row / side, 4 * libm::sin(row + 2.0 * column)});
    held[row * bones / (side + 1)].push_back(point);
    if (row < side && column < side)
      corners.append_range(std::array{point, point + 1, point + side + 2, ~(point + side + 1)});
  }
  Sketch sketch;
  sketch.settings = {{"UnitScaleFactor", 1}};
  const Id sheet = sketch.node("sheet", {}, 0, "Mesh");
  sketch.material(sheet, "cloth", {{"DiffuseColor", 0.8, 0.3, 0.1}, {"ShininessExponent", 37}});
  const Id skin = sketch.skin(sketch.geometry(sheet, points, corners));
  sketch.take("wave", 0, 1);
  Id parent = 0;
  for (int bone = 0; bone < bones; ++bone) {
    const double offset = length + bone * twist / 10;
    parent = sketch.node(fmt::format("{}bone{}", bone_prefix, bone),
                         {{"Lcl Translation", 0, offset, 0}, {"PreRotation", twist, 0, 7}, {"RotationActive", 1}},
                         parent, "LimbNode");
    sketch.cluster(skin, parent, held[bone], Doubles(held[bone].size(), 1), {0, -(bone + 1) * length, 0});
    const Keys x{{0, 0.4, 1}, {0, 50.F + bone, -20}, Keys::automatic}, z{{0, 0.7, 1}, {10, -95, 3}};
    sketch.animate(parent, "Lcl Rotation", {x, {}, z});
  }
  return sketch.bytes();
}

FilesByName hill_obj() {
  const Primitive hill = grid(30, 30, 2, [](vec2 at) { return vec3(at, wave(7 * at.x) * wave(11 * at.y) / 9); });
  std::string obj = "mtllib hill.mtl\nusemtl grass\ns 1\n";
  for (const vec3 point : hill.positions) obj += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
  for (const vec2 uv : hill.uvs[0]) obj += fmt::format("vt {} {}\n", uv.x, uv.y);
  for (std::size_t i = 0; i < hill.indices.size(); ++i) {
    obj += fmt::format("{0}{1}/{1}{2}", i % 3 == 0 ? "f " : " ", hill.indices[i] + 1, i % 3 == 2 ? "\n" : "");
  }
  const std::string mtl = "newmtl grass\nKd 0.5 0.8 0.3\nKe 0.1 0.2 0\nNs 90\nmap_Kd grass.png\n";
  return {{"hill.obj", Bytes(obj.begin(), obj.end())},
          {"hill.mtl", Bytes(mtl.begin(), mtl.end())},
          {"grass.png", media::encode_png(pattern(96, 4))}};
}

}  // namespace gg::test
