#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/fbx/internal/motion/curve.hpp"
#include "greengames/fbx/internal/scene/scene.hpp"

/// From takes to clips: each take is read, each node that it drives is sampled, and the samples become tracks.
namespace gg::fbx {

/// The gap between two samples is tested at this fraction from either end, where both a bulge and an S-bend show and no
/// whole number of turns hides. It is split until it fits, or is too short.
inline constexpr double probe_fraction = 0.2763932;
inline constexpr double shortest_split_seconds = 1e-3;

/// How a layer's values meet those of the layers below it.
struct Layer {
  /// Autodesk's additive, override and override-passthrough.
  enum class Blend : std::uint8_t { add, replace, mix };
  Blend blend = Blend::add;
  bool whole_rotations = true;  ///< Rotations are composed as such, rather than angle by angle.
  bool multiplies_scale = true;
  Curve percent{100};

  [[nodiscard]] double weight_at(double seconds) const { return std::clamp(percent.at(seconds) / 100, 0.0, 1.0); }
};

/// An `AnimationCurveNode` that drives one channel of a node in one layer.
struct Drive {
  int node = none;
  int layer = 0;
  Channel channel = Channel::translation;
  int object = none;
};

/// A curve on one number in one layer: a node's visibility, or the percentage of a blend shape's channel.
struct DialDrive {
  int target = none;  ///< The object of that node or channel.
  int layer = 0;
  int curve = none;
};

/// An animation stack. Its curves are not read yet.
struct Take {
  std::string name;
  Span span;
  std::vector<Layer> layers;     ///< From the base up, without the muted ones.
  std::vector<Drive> drives;     ///< By node, then layer.
  std::vector<DialDrive> dials;  ///< By target, then layer.

  [[nodiscard]] std::span<const Drive> drives_of(int node) const;
  [[nodiscard]] std::span<const DialDrive> dials_of(int target) const;
};

/// Which keys count beside those on transforms.
struct WantedDials {
  bool visibility = false;
  bool blend_shapes = false;
};

/// The takes that have keys that count.
[[nodiscard]] std::vector<Take> read_takes(const ObjectGraph& document, const NodeTree& scene, WantedDials wanted);

/// One target's number over the time of a take.
class Dial {
 public:
  Dial(const ObjectGraph& document, const Take& take, int target, double rest);

  [[nodiscard]] double at(double seconds) const;
  /// As `Curve::add_breaks`, for every layer.
  void add_breaks(const ObjectGraph& document, Span span, std::vector<double>& times) const;

 private:
  struct Input {
    const Layer* layer;  ///< Null for the base.
    Curve curve;
  };
  double rest_;
  std::vector<Input> inputs_;
};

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

struct Sample {
  double seconds = 0;  ///< From the start of the take.
  Local local;
};

/// The nodes in whose `Local` the take has a say.
[[nodiscard]] std::vector<int> driven_nodes(const NodeTree& scene, const Take& take);

/// Samples a node so densely that straight lines and arcs between the samples keep within the tolerances, of which
/// `distance` is the one for translation. A node that stands still gives one sample.
[[nodiscard]] std::vector<Sample> sample_node(const ObjectGraph& document, const NodeTree& scene, const Take& take,
                                              int node, double distance);

/// Gives `model`, whose nodes are the scene's, their rest transforms and a clip for each take; with `tracks` false the
/// clips are empty. A node that shears, at rest or in a clip, gets a helper above it, at the end of the list.
void add_motion(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes, bool tracks,
                Model& model, const Host& host);

/// Gives the clips their keys for the model's morph targets. `holders` has, for each node, the one that draws its mesh.
void add_morph_tracks(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes,
                      std::span<const int> holders, Model& model, const Host& host);

}  // namespace gg::fbx
