#include "greengames/world/internal/physics/prepared_hull.hpp"

#include <Jolt/Physics/Collision/Shape/ScaledShape.h>

#include <bit>
#include <vector>

namespace gg::world {
namespace {

/// Points, four at a time. The last group is filled with copies.
class Corners {
 public:
  Corners() = default;
  explicit Corners(const std::vector<JPH::Vec3>& points) {
    for (std::size_t first = 0; first < points.size(); first += 4) {
      const auto at = [&](std::size_t i) { return JPH::Vec4(points[std::min(first + i, points.size() - 1)], 0); };
      const JPH::Mat44 rows = JPH::Mat44(at(0), at(1), at(2), at(3)).Transposed();
      groups_.push_back({rows.GetColumn4(0), rows.GetColumn4(1), rows.GetColumn4(2)});
    }
  }

  [[nodiscard]] JPH::Vec3 farthest_along(JPH::Vec3Arg direction) const {
    const JPH::Vec4 x = direction.SplatX(), y = direction.SplatY(), z = direction.SplatZ();
    JPH::Vec4 most = JPH::Vec4::sReplicate(-FLT_MAX);
    JPH::UVec4 where = JPH::UVec4::sZero();
    for (std::uint32_t i = 0; i < groups_.size(); ++i) {
      const JPH::Vec4 along = groups_[i].x * x + groups_[i].y * y + groups_[i].z * z;
      where = JPH::UVec4::sSelect(where, JPH::UVec4::sReplicate(i), JPH::Vec4::sGreater(along, most));
      most = JPH::Vec4::sMax(along, most);
    }
    const auto lanes =
        static_cast<unsigned>(JPH::Vec4::sEquals(most, JPH::Vec4::sReplicate(most.ReduceMax())).GetTrues());
    const unsigned lane = std::countr_zero(lanes) % 4;
    const Group& group = groups_[where[lane]];
    return {group.x[lane], group.y[lane], group.z[lane]};
  }

 private:
  struct Group {
    JPH::Vec4 x, y, z;
  };

  std::vector<Group> groups_;
};

class CornerSupport final : public JPH::ConvexShape::Support {
 public:
  CornerSupport(const Corners& corners, float radius) : corners_(corners), radius_(radius) {}
  [[nodiscard]] JPH::Vec3 GetSupport(JPH::Vec3Arg direction) const override {
    return corners_.farthest_along(direction);
  }
  [[nodiscard]] float GetConvexRadius() const override { return radius_; }

 private:
  const Corners& corners_;
  float radius_;
};

/// Nothing stretches it further.
class PreparedHull final : public JPH::ConvexShape {
 public:
  PreparedHull(const JPH::ConvexHullShape& hull, JPH::Vec3 scale)
      : JPH::ConvexShape(JPH::EShapeSubType::UserConvex1), stretched_(new JPH::ScaledShape(&hull, scale)) {
    // Jolt draws each corner in by the rounding. A direction among the normals of a corner's faces asks for that one.
    std::vector<JPH::Vec3> outer(hull.GetNumPoints()), inner(outer.size(), JPH::Vec3::sZero());
    std::vector<JPH::uint> corners(outer.size());
    for (JPH::uint face = 0; face < hull.GetNumFaces(); ++face) {
      const JPH::Vec3 normal = (hull.GetPlanes()[face].GetNormal() / scale).Normalized();
      const JPH::uint count = hull.GetFaceVertices(face, corners.size(), corners.data());
      for (JPH::uint i = 0; i < count; ++i) inner[corners[i]] += normal;
    }
    SupportBuffer buffer;
    const Support& rounded = *hull.GetSupportFunction(ESupportMode::ExcludeConvexRadius, buffer, scale);
    for (JPH::uint i = 0; i < outer.size(); ++i) {
      outer[i] = hull.GetPoint(i) * scale;
      inner[i] = rounded.GetConvexRadius() > 0 ? rounded.GetSupport(inner[i]) : outer[i];
    }
    outer_ = Corners(outer);
    inner_ = Corners(inner);
    radius_ = rounded.GetConvexRadius();
  }

  const Support* GetSupportFunction(ESupportMode mode, SupportBuffer& buffer, JPH::Vec3Arg /*scale*/) const override {
    if (mode == ESupportMode::ExcludeConvexRadius) return new (&buffer) CornerSupport(inner_, radius_);
    return new (&buffer) CornerSupport(outer_, 0);
  }

  [[nodiscard]] JPH::Vec3 GetCenterOfMass() const override { return stretched_->GetCenterOfMass(); }
  [[nodiscard]] JPH::AABox GetLocalBounds() const override { return bounds_; }
  [[nodiscard]] float GetInnerRadius() const override { return stretched_->GetInnerRadius(); }
  [[nodiscard]] JPH::MassProperties GetMassProperties() const override { return stretched_->GetMassProperties(); }
  [[nodiscard]] float GetVolume() const override { return stretched_->GetVolume(); }
  [[nodiscard]] Stats GetStats() const override { return stretched_->GetStats(); }
  [[nodiscard]] JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID& part, JPH::Vec3Arg point) const override {
    return stretched_->GetSurfaceNormal(part, point);
  }
  void GetSupportingFace(const JPH::SubShapeID& part, JPH::Vec3Arg direction, JPH::Vec3Arg scale,
                         JPH::Mat44Arg transform, SupportingFace& corners) const override {
    stretched_->GetSupportingFace(part, direction, scale, transform, corners);
  }
  void CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                               const JPH::CollideSoftBodyVertexIterator& vertices, JPH::uint count,
                               int index) const override {
    stretched_->CollideSoftBodyVertices(transform, scale, vertices, count, index);
  }

 private:
  JPH::RefConst<JPH::Shape> stretched_;
  JPH::AABox bounds_ = stretched_->GetLocalBounds();
  Corners outer_;
  Corners inner_;
  float radius_ = 0;
};

}  // namespace

JPH::RefConst<JPH::Shape> prepared_hull(const JPH::ConvexHullShape& hull, JPH::Vec3 scale) {
  return new PreparedHull(hull, scale);
}

}  // namespace gg::world
