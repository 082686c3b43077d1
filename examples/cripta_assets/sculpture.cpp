#include "sculpture.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "../robot/shapes.hpp"
#include "assets.hpp"
#include "greengames/model/edit.hpp"

namespace gg::cripta {
namespace {

/// The metres that the masonry's picture covers.
constexpr float masonry_span = 4;
constexpr robot::Paint any_paint = robot::Paint::cream;

Material material_of(Stuff stuff) {
  const auto plain = [](const char* name, vec3 color, float roughness, float metallic = 0) {
    return Material{.name = name, .base_color = {color, 1}, .metallic = metallic, .roughness = roughness};
  };
  const std::array all{plain("masonry", vec3(1), 0.9F),
                       plain("stone", {0.33F, 0.31F, 0.3F}, 0.85F),
                       plain("steel", {0.8F, 0.83F, 0.88F}, 0.42F, 0.8F),
                       plain("iron", {0.13F, 0.13F, 0.15F}, 0.55F, 0.7F),
                       plain("gold", {1, 0.7F, 0.2F}, 0.35F, 0.8F),
                       plain("wood", {0.25F, 0.11F, 0.04F}, 0.8F),
                       plain("cloth", {0.5F, 0.03F, 0.04F}, 0.9F),
                       plain("bone", {0.82F, 0.77F, 0.62F}, 0.7F),
                       plain("shadow", vec3(0.01F), 1),
                       Material{.name = "flame", .base_color = {0, 0, 0, 1}, .emissive = {1, 0.5F, 0.1F}},
                       plain("skin", {0.75F, 0.42F, 0.28F}, 0.8F)};
  return all[std::to_underlying(stuff)];
}

/// Each face takes the picture from the axis that it looks along.
std::vector<vec2> projected_uvs(const Primitive& shape) {
  std::vector<vec2> uvs;
  for (std::size_t i = 0; i < shape.positions.size(); ++i) {
    const vec3 point = shape.positions[i] / masonry_span, facing = glm::abs(shape.normals[i]);
    uvs.push_back(facing.y > 0.7F ? vec2(point.x, point.z) : vec2(facing.x > facing.z ? point.z : point.x, -point.y));
  }
  return uvs;
}

}  // namespace

Primitive block(vec3 size) {
  Primitive shape;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.F, 1.F}) {
      const mat3 unit(1);
      const vec3 normal = unit[axis] * side, across = unit[(axis + 1) % 3] * side, up = unit[(axis + 2) % 3];
      const auto first = static_cast<std::uint32_t>(shape.positions.size());
      for (const vec3 corner : {-across - up, across - up, across + up, up - across}) {
        shape.positions.push_back((normal + corner) * size / 2.F);
        shape.normals.push_back(normal);
      }
      for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) shape.indices.push_back(first + corner);
    }
  }
  return shape;
}

Primitive pillow(vec3 size, float radius) { return robot::rounded_box(size, radius, any_paint); }

Primitive sphere(float radius) { return robot::ball(radius, any_paint); }

Primitive rod(float radius, float height) { return robot::drum(radius, height, any_paint); }

Primitive turned(const std::vector<vec2>& outline) { return robot::lathe(outline, any_paint); }

Primitive tilted(Primitive shape, vec3 degrees) {
  transform_primitive(shape, mat4(glm::mat4_cast(glm::dquat(glm::radians(glm::dvec3(degrees))))));
  return shape;
}

Sculpture::Sculpture(Model bones) : model(std::move(bones)) {}

void Sculpture::begin_part(const std::string& name, vec3 pivot) {
  model.nodes.push_back({.name = name,
                         .local = {pivot},
                         .mesh = static_cast<int>(model.meshes.size()),
                         .skin = model.skins.empty() ? none : 0});
  model.meshes.push_back({name});
}

void Sculpture::add(Primitive shape, Stuff stuff, vec3 at, int bone) {
  transform_primitive(shape, to_matrix({at}));
  shape.uvs.clear();
  Material material = material_of(stuff);
  if (stuff == Stuff::masonry) {
    shape.uvs = {projected_uvs(shape)};
    material.texture(TextureSlot::base_color).image = 0;
    if (model.images.empty()) model.images = {{"masonry", masonry_picture()}};
  }
  if (bone != none) {
    shape.joints.assign(shape.positions.size(), glm::u16vec4(bone, 0, 0, 0));
    shape.weights.assign(shape.positions.size(), {1, 0, 0, 0});
  }
  if (!std::ranges::contains(model.materials, material)) model.materials.push_back(material);
  shape.material = static_cast<int>(std::ranges::find(model.materials, material) - model.materials.begin());
  model.meshes.back().primitives.push_back(std::move(shape));
}

void Sculpture::add_pair(Primitive shape, Stuff stuff, vec3 at, int bone) {
  const vec3 mirror(-1, 1, 1);
  add(shape, stuff, at, bone);
  transform_primitive(shape, to_matrix({.scale = mirror}));
  add(std::move(shape), stuff, at * mirror, bone >= robot::arm_l ? bone + robot::limb_bones : bone);
}

}  // namespace gg::cripta
