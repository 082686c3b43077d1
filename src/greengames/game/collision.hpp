#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/model/math.hpp"

namespace gg::game {

enum class CollisionType : std::uint8_t { box, capsule, hull, none, compound };

/// "caja", "capsula", "envolvente", "ninguna" or "compuesta", and back.
[[nodiscard]] const char* name_of(CollisionType type);
[[nodiscard]] std::optional<CollisionType> collision_type_named(std::string_view name);

/// What modelos/<id>.json holds.
struct Collision {
  CollisionType type = CollisionType::box;
  std::vector<vec3> points;              ///< Of a hull, in the model file's own coordinates. They may lie in one plane.
  std::vector<std::vector<vec3>> parts;  ///< Of a compound: the points of each of its hulls.

  [[nodiscard]] bool has_points() const { return type == CollisionType::hull || type == CollisionType::compound; }
  bool operator==(const Collision&) const = default;
};

/// Faults go to `problems` (GB716 to GB718). Hull points are checked against `model_box` unless it is empty.
[[nodiscard]] Collision read_collision(std::string_view text, const std::string& file, const Box& model_box,
                                       Diagnostics& problems);

[[nodiscard]] std::string write_collision(const Collision& collision);

}  // namespace gg::game
