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

#include "greengames/world/internal/physics/prepared_hull.hpp"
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

/// A model's points, as if its box had side one and were around the origin.
Points in_unit_box(std::span<const vec3> points, const Box& bounds) {
  // Along a flat model's zero side, every point is at the centre.
  const vec3 divisor = glm::max(bounds.size(), vec3(std::numeric_limits<float>::min()));
  Points scaled;
  for (const vec3 point : points)
    scaled.push_back(to_jolt((glm::clamp(point, bounds.min, bounds.max) - bounds.centre()) / divisor));
  return scaled;
}

/// The corners of each of a piece's hulls, in that box.
std::vector<Points> unit_hulls(const Piece& piece) {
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
  } else if (piece.asset->collision.type == game::CollisionType::hull) {
    points = in_unit_box(piece.asset->collision.points, piece.asset->box);
  } else {
    std::vector<Points> parts;
    parts.reserve(piece.asset->collision.parts.size());
    for (const std::vector<vec3>& part : piece.asset->collision.parts)
      parts.push_back(in_unit_box(part, piece.asset->box));
    return parts;
  }
  return {points};
}

}  // namespace

vec3 collider_size(const Piece& piece) { return glm::max(piece.size, vec3(rules::thinnest)); }

ShapeRef Shapes::stretched_hulls(const Piece& piece, vec3 size) {
  const auto [known, is_new] = hulls_.try_emplace({piece.shape, piece.model, piece.dynamic});
  std::vector<HullRef>& hulls = known->second;
  for (const Points& points : is_new ? unit_hulls(piece) : std::vector<Points>()) {
    // Bodies in a pile sink into one another, and rounder edges keep most of them from the slow search.
    JPH::ConvexHullShapeSettings settings(points, piece.dynamic ? 0.04F : 0.01F);
    settings.mMaxErrorConvexRadius = piece.dynamic ? 0.02F : 0.005F;
    const JPH::Shape::ShapeResult hull = settings.Create();
    if (hull.IsValid()) hulls.emplace_back(static_cast<const JPH::ConvexHullShape*>(hull.Get().GetPtr()));
  }
  const auto stretched = [&](const HullRef& hull) {
    return piece.dynamic ? prepared_hull(*hull, to_jolt(size)) : ShapeRef(new JPH::ScaledShape(hull, to_jolt(size)));
  };
  if (hulls.size() <= 1) return hulls.empty() ? box(size) : stretched(hulls.front());
  JPH::StaticCompoundShapeSettings compound;
  for (const HullRef& hull : hulls) compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), stretched(hull));
  const JPH::Shape::ShapeResult whole = compound.Create();
  return whole.IsValid() ? ShapeRef(whole.Get()) : box(size);
}

ShapeRef Shapes::of(const Piece& piece) {
  const vec3 size = collider_size(piece);
  switch (piece.shape) {
    case game::Shape::sphere:
      if (size.x == size.y && size.x == size.z) return new JPH::SphereShape(size.x / 2);
      return stretched_hulls(piece, size);
    case game::Shape::cylinder:
      if (size.x == size.z) return new JPH::CylinderShape(size.y / 2, size.x / 2, rounding(size));
      return stretched_hulls(piece, size);
    case game::Shape::ramp:
      return stretched_hulls(piece, size);
    case game::Shape::model:
      if (piece.asset->collision.type == game::CollisionType::capsule) return capsule(size);
      if (piece.asset->collision.has_points()) return stretched_hulls(piece, size);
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
