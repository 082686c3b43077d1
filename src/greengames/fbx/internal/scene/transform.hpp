#pragma once

#include <array>
#include <optional>

#include "greengames/fbx/internal/scene/properties.hpp"

/// One node's transform, in the file's units and axes.
namespace gg::fbx {

/// The vectors that place a node. Takes may animate any of them.
enum class Channel : std::uint8_t {
  translation,
  rotation,
  scaling,
  pre_rotation,
  post_rotation,
  rotation_offset,
  rotation_pivot,
  scaling_offset,
  scaling_pivot
};
inline constexpr std::size_t channel_count = 9;

/// The value with which a channel does nothing.
[[nodiscard]] inline dvec3 neutral(Channel channel) { return dvec3(channel == Channel::scaling ? 1 : 0); }

/// The channel that a node's property holds, if any.
[[nodiscard]] std::optional<Channel> channel_called(std::string_view property);

/// The axes of Euler angles, in the order in which they apply.
using RotationOrder = std::array<std::uint8_t, 3>;
inline constexpr RotationOrder xyz_order{0, 1, 2};

[[nodiscard]] dquat from_euler(dvec3 degrees, RotationOrder order = xyz_order);
[[nodiscard]] dvec3 to_euler(dquat rotation, RotationOrder order);

/// Spherical interpolation the short way round, with the same bits on every machine.
[[nodiscard]] dquat turn_towards(dquat from, dquat to, double fraction);

/// `Transform` in double precision.
struct Trs {
  dvec3 translation{0};
  dquat rotation{1, 0, 0, 0};
  dvec3 scale{1};

  [[nodiscard]] dmat4 matrix() const;
};

struct Placement {
  std::array<dvec3, channel_count> channels{};
  RotationOrder order = xyz_order;
  bool oriented = true;  ///< Whether pre- and post-rotation apply.

  explicit Placement(const Properties& node);

  [[nodiscard]] dvec3& operator[](Channel channel) { return channels[static_cast<std::size_t>(channel)]; }
  [[nodiscard]] const dvec3& operator[](Channel channel) const { return channels[static_cast<std::size_t>(channel)]; }
  /// Pivots and offsets only ever add to the translation, so the whole chain is one `Trs`.
  [[nodiscard]] Trs combined() const;
};

/// What moves a node's geometry but not its children.
[[nodiscard]] dmat4 geometric_transform(const Properties& node);

}  // namespace gg::fbx
