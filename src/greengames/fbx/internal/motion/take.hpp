#pragma once

#include <array>
#include <string>
#include <vector>

#include "greengames/fbx/internal/motion/curve.hpp"
#include "greengames/fbx/internal/scene/scene.hpp"

namespace gg::fbx {

/// How a layer's values meet those of the layers below it.
struct Layer {
  /// Autodesk's additive, override and override-passthrough.
  enum class Blend : std::uint8_t { add, replace, mix };
  Blend blend = Blend::add;
  bool whole_rotations = true;  ///< Rotations are composed as such, rather than angle by angle.
  bool multiplies_scale = true;
  Curve percent{100};
};

/// An `AnimationCurveNode` that drives one channel of a node in one layer.
struct Drive {
  int node = none;
  int layer = 0;
  Channel channel = Channel::translation;
  int object = none;
};

/// An animation stack. Its curves are not read yet.
struct Take {
  std::string name;
  Span span;
  std::vector<Layer> layers;  ///< From the base up, without the muted ones.
  std::vector<Drive> drives;  ///< By node, then layer.

  [[nodiscard]] std::span<const Drive> drives_of(int node) const;
};

/// The takes that have keys on some node's transform.
[[nodiscard]] std::vector<Take> read_takes(const ObjectGraph& document, const NodeTree& scene);

/// One node's channels over the time of a take.
class Motion {
 public:
  /// Reads the node's curves; with `scaling_only`, just those that its descendants may depend on.
  Motion(const ObjectGraph& document, const NodeTree& scene, const Take& take, int node, bool scaling_only);

  [[nodiscard]] Placement at(double seconds) const;
  /// As `Curve::add_breaks`, for every curve.
  void add_breaks(const ObjectGraph& document, Span span, std::vector<double>& times) const;
  [[nodiscard]] int node() const { return node_; }
  [[nodiscard]] std::size_t size() const { return inputs_.size(); }

 private:
  struct Input {
    Channel channel;
    const Layer* layer;
    bool is_base;    ///< The base layer has no weight.
    bool is_lowest;  ///< No layer below drives the channel.
    std::array<Curve, 3> curves;
  };
  int node_;
  const Placement* rest_;
  std::vector<Input> inputs_;
};

}  // namespace gg::fbx
