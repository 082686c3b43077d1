#include "greengames/world/internal/physics/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

#include "greengames/world/internal/rules.hpp"

namespace gg::world {
namespace {

using Points = JPH::Array<JPH::Vec3>;

/// Edges are rounded by this much, which spares most contacts the slow search for overlapping shapes.
float rounding(vec3 size) { return std::min(0.03F, std::min({size.x, size.y, size.z}) / 4); }

ShapeRef box(vec3 size) { return new JPH::BoxShape(to_jolt(size / 2.0F), rounding(size)); }

ShapeRef capsule(vec3 size) {
  const float radius = std::min(std::max(size.x, size.z), size.y) / 2;
  const float half_shaft = size.y / 2 - radius;
  if (half_shaft <= 0) return new JPH::SphereShape(radius);
  return new JPH::CapsuleShape(half_shaft, radius);
}

void add_ring(Points& points, int count, float radius, float height) {
  for (int i = 0; i < count; ++i) {
    const float angle = 2 * JPH::JPH_PI * static_cast<float>(i) / static_cast<float>(count);
    points.push_back({radius * JPH::Cos(angle), height, radius * JPH::Sin(angle)});
  }
}

/// The corners of a piece's hull in a box of side one around the origin.
Points unit_hull(const Piece& piece) {
  constexpr float half = 0.5F;
  Points points;
  if (piece.shape == game::Shape::ramp) {
    for (const float x : {-half, half}) {
      for (const vec2 side : {vec2(-half, -half), vec2(-half, half), vec2(half, half)}) {
        points.push_back({x, side.x, side.y});
      }
    }
  } else if (piece.shape == game::Shape::cylinder) {
    for (const float height : {-half, half}) add_ring(points, 32, half, height);
  } else if (piece.shape == game::Shape::sphere) {
    constexpr int bands = 10;
    for (int band = 0; band <= bands; ++band) {
      const float angle = JPH::JPH_PI * static_cast<float>(band) / bands;
      add_ring(points, band % bands == 0 ? 1 : 20, half * JPH::Sin(angle), half * JPH::Cos(angle));
    }
  } else {
    const Box& bounds = piece.asset->box;
    // Along a flat model's zero side, every point is at the centre.
    const vec3 divisor = glm::max(bounds.size(), vec3(std::numeric_limits<float>::min()));
    for (const vec3 point : piece.asset->collision.points) {
      points.push_back(to_jolt((glm::clamp(point, bounds.min, bounds.max) - bounds.centre()) / divisor));
    }
  }
  return points;
}

}  // namespace

vec3 collider_size(const Piece& piece) { return glm::max(piece.size, vec3(rules::thinnest)); }

ShapeRef Shapes::stretched_hull(const Piece& piece, vec3 size) {
  const auto [known, is_new] = hulls_.try_emplace({piece.shape, piece.model});
  if (is_new) {
    JPH::ConvexHullShapeSettings settings(unit_hull(piece), 0.01F);
    settings.mMaxErrorConvexRadius = 0.005F;
    if (const JPH::Shape::ShapeResult hull = settings.Create(); hull.IsValid()) known->second = hull.Get();
  }
  if (known->second == nullptr) return box(size);
  return new JPH::ScaledShape(known->second, to_jolt(size));
}

ShapeRef Shapes::of(const Piece& piece) {
  const vec3 size = collider_size(piece);
  switch (piece.shape) {
    case game::Shape::sphere:
      if (size.x == size.y && size.x == size.z) return new JPH::SphereShape(size.x / 2);
      return stretched_hull(piece, size);
    case game::Shape::cylinder:
      if (size.x == size.z) return new JPH::CylinderShape(size.y / 2, size.x / 2, rounding(size));
      return stretched_hull(piece, size);
    case game::Shape::ramp:
      return stretched_hull(piece, size);
    case game::Shape::model:
      if (piece.asset->collision.type == game::CollisionType::capsule) return capsule(size);
      if (piece.asset->collision.type == game::CollisionType::hull) return stretched_hull(piece, size);
      break;
    case game::Shape::box:
    case game::Shape::sheet:
      break;
  }
  return box(size);
}

ShapeRef character_shape() {
  return new JPH::RotatedTranslatedShape({0, game::avatar_height / 2, 0}, JPH::Quat::sIdentity(),
                                         capsule({game::avatar_width, game::avatar_height, game::avatar_width}));
}

ShapeRef terrain_shape(std::span<const game::Block> blocks) {
  JPH::StaticCompoundShapeSettings compound;
  for (const game::Block& block : blocks) {
    const vec3 size(block.to - block.from + 1);
    // Square edges, so that neighbouring blocks leave no groove.
    compound.AddShape(to_jolt(vec3(block.from) + size / 2.0F), JPH::Quat::sIdentity(),
                      new JPH::BoxShape(to_jolt(size / 2.0F), 0));
  }
  return compound.Create().Get();
}

}  // namespace gg::world
