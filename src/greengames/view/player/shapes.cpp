#include "greengames/view/player/shapes.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <numbers>

#include "greengames/media/image/image.hpp"
#include "greengames/model/edit.hpp"

namespace gg::view {
namespace {

constexpr int segments = 32;
constexpr int rings = 16;
constexpr float pi = std::numbers::pi_v<float>;

void add_vertex(Primitive& primitive, vec3 position, vec3 normal, vec2 uv) {
  primitive.positions.push_back(position);
  primitive.normals.push_back(normal);
  primitive.uvs.resize(1);
  primitive.uvs[0].push_back(uv);
}

/// A flat convex face with anticlockwise corners. The texture spans `right` and `up` around `centre`.
void add_face(Primitive& primitive, vec3 centre, vec3 right, vec3 up, const std::vector<vec2>& corners) {
  const auto first = static_cast<std::uint32_t>(primitive.positions.size());
  for (const vec2 at : corners) {
    add_vertex(primitive, centre + right * at.x + up * at.y, glm::normalize(glm::cross(right, up)),
               {0.5F + at.x, 0.5F - at.y});
  }
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    primitive.indices.insert(primitive.indices.end(), {first, first + i - 1, first + i});
  }
}

void add_square(Primitive& primitive, vec3 centre, vec3 right, vec3 up) {
  add_face(primitive, centre, right, up, {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}});
}

/// A point of an outline, as radius and height.
struct Outline {
  vec2 at;
  vec2 normal;
};

/// Turns an outline, listed from the top down, about Y. The middle of the texture faces +Z.
Primitive revolve(const std::vector<Outline>& outline) {
  Primitive primitive;
  for (std::uint32_t row = 0; row < outline.size(); ++row) {
    for (std::uint32_t column = 0; column <= segments; ++column) {
      const vec2 uv(static_cast<float>(column) / segments, static_cast<float>(row) / (outline.size() - 1));
      const vec3 out(-std::sin(2 * pi * uv.x), 0, -std::cos(2 * pi * uv.x));
      const auto turned = [&](vec2 flat) { return out * flat.x + vec3(0, flat.y, 0); };
      add_vertex(primitive, turned(outline[row].at), turned(outline[row].normal), uv);
      if (row == 0 || column == 0) continue;
      const std::uint32_t here = row * (segments + 1) + column, above = here - segments - 1;
      primitive.indices.insert(primitive.indices.end(), {above - 1, here - 1, here, above - 1, here, above});
    }
  }
  return primitive;
}

/// Two half spheres, `gap` apart.
Primitive capsule(float radius, float gap) {
  std::vector<Outline> outline;
  for (int ring = 0; ring <= rings; ++ring) {
    const vec2 normal(std::sin(pi * ring / rings), std::cos(pi * ring / rings));
    if (ring <= rings / 2 && gap > 0) outline.push_back({normal * radius + vec2(0, gap / 2), normal});
    if (ring >= rings / 2 || gap == 0) outline.push_back({normal * radius - vec2(0, gap / 2), normal});
  }
  return revolve(outline);
}

Primitive cylinder() {
  Primitive primitive = revolve({{{0.5F, 0.5F}, {1, 0}}, {{0.5F, -0.5F}, {1, 0}}});
  std::vector<vec2> circle(segments);
  for (int i = 0; i < segments; ++i) {
    circle[i] = vec2(std::cos(2 * pi * i / segments), std::sin(2 * pi * i / segments)) / 2.F;
  }
  for (const float side : {1.F, -1.F}) add_face(primitive, {0, side / 2, 0}, {1, 0, 0}, {0, 0, -side}, circle);
  return primitive;
}

Primitive box() {
  Primitive primitive;
  for (const float side : {1.F, -1.F}) {
    add_square(primitive, {0, 0, side / 2}, {side, 0, 0}, {0, 1, 0});
    add_square(primitive, {side / 2, 0, 0}, {0, 0, -side}, {0, 1, 0});
    add_square(primitive, {0, side / 2, 0}, {1, 0, 0}, {0, 0, -side});
  }
  return primitive;
}

Primitive ramp() {
  Primitive primitive;
  add_square(primitive, vec3(0), {-1, 0, 0}, {0, 1, 1});
  add_square(primitive, {0, 0, 0.5F}, {1, 0, 0}, {0, 1, 0});
  add_square(primitive, {0, -0.5F, 0}, {1, 0, 0}, {0, 0, 1});
  for (const float side : {1.F, -1.F}) {
    add_face(primitive, {side / 2, 0, 0}, {0, 0, -side}, {0, 1, 0}, {{-0.5F, -0.5F}, {0.5F, -0.5F}, {-side / 2, 0.5F}});
  }
  return primitive;
}

}  // namespace

Primitive shape_primitive(game::Shape shape) {
  if (shape == game::Shape::sphere) return capsule(0.5F, 0);
  if (shape == game::Shape::cylinder) return cylinder();
  if (shape == game::Shape::ramp) return ramp();
  if (shape == game::Shape::box) return box();
  Primitive sheet;
  add_square(sheet, vec3(0), {1, 0, 0}, {0, 1, 0});
  return sheet;
}

Model model_with(Primitive primitive, const Material& material) {
  Model model{.nodes = {{.mesh = 0}}, .materials = {material}};
  primitive.material = 0;
  model.meshes.emplace_back().primitives.push_back(std::move(primitive));
  return model;
}

Model plain_character() {
  constexpr float radius = game::avatar_width / 2, height = game::avatar_height;
  Primitive body = capsule(radius, height - 2 * radius), visor = capsule(0.5F, 0);
  transform_primitive(body, glm::translate(mat4(1), {0, height / 2, 0}));
  transform_primitive(visor,
                      to_matrix({.translation = {0, height - radius, radius * 0.6F}, .scale = {0.56F, 0.26F, 0.4F}}));
  visor.colors.assign(visor.positions.size(), {0.02F, 0.02F, 0.03F, 1});
  append_primitive(body, visor);
  return model_with(std::move(body), {.roughness = 0.5F});
}

vec3 to_linear(game::Color color) {
  return {media::to_linear(color.red), media::to_linear(color.green), media::to_linear(color.blue)};
}

}  // namespace gg::view
