#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "greengames/fbx/internal/motion/motion.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fbx {
namespace {

constexpr double radians_tolerance = 1e-3;
constexpr double scale_tolerance = 5e-4;  ///< As a fraction of the scale.
/// Keys this close are the frames of a recording: 24 or more a second.
constexpr double frame_seconds = 1.01 / 24;

struct Pose : Sample {
  dvec3 euler{0};
};

bool is_straight(dvec3 from, dvec3 to, double fraction, dvec3 actual) {
  const dvec3 allowed = scale_tolerance * glm::max(glm::abs(from), glm::abs(to));
  return !glm::any(glm::greaterThan(glm::abs(glm::mix(from, to, fraction) - actual), allowed));
}

/// FBX animates Euler angles, pivots and inherited scale on curves, where a clip has only lines and arcs between keys.
/// So the node's whole local transform is evaluated at every moment where one of its curves has a key or a jump. Each
/// gap between two such poses is then tested, against the true pose at points within it, and split until it fits.
class Sampler {
 public:
  Sampler(const ObjectGraph& document, const NodeTree& scene, const Take& take, int node, double distance)
      : document_(document),
        scene_(scene),
        span_(take.span),
        node_(node),
        distance_(distance),
        own_(document, scene, take, node, false) {
    scene.for_each_scaling_ancestor(
        node, [&](int ancestor) { ancestors_.emplace_back(document, scene, take, ancestor, true); });
    cost_ = 1 + (own_.size() + ancestors_.size()) / 8;
    document.spend(cost_);
  }

  std::vector<Sample> run() && {
    std::vector<double> breaks;
    own_.add_breaks(document_, span_, breaks);
    for (const Motion& ancestor : ancestors_) ancestor.add_breaks(document_, span_, breaks);
    document_.spend(cost_ * breaks.size());
    Pose latest = pose_at(0);
    samples_.reserve(breaks.size() + 2);
    samples_.push_back(latest);
    if (breaks.empty()) return std::move(samples_);

    breaks.push_back(span_.end);
    for (const double moment : breaks) {
      const double seconds = std::min(moment, span_.end) - span_.start;
      if (seconds < latest.seconds + jump_seconds / 4) continue;
      const Pose next = pose_at(seconds);
      if (!is_one_frame(latest, next)) refine(latest, next);
      samples_.push_back(next);
      latest = next;
    }
    return std::move(samples_);
  }

 private:
  [[nodiscard]] Pose pose_at(double seconds) const {
    const double moment = span_.start + seconds;
    const Placement placement = own_.at(moment);
    const auto scaling_of = [&](int ancestor) {
      return std::ranges::lower_bound(ancestors_, ancestor, std::greater(), &Motion::node)
          ->at(moment)[Channel::scaling];
    };
    return {{seconds, scene_.local(node_, placement, scaling_of)}, placement[Channel::rotation]};
  }

  static double euler_degrees(const Pose& from, const Pose& to) {
    const dvec3 change = glm::abs(to.euler - from.euler);
    return change.x + change.y + change.z;
  }

  /// Whether the poses are consecutive frames of a recording, between which the curves say nothing that was authored.
  /// Blender writes only those. Elsewhere they show by Euler angles that flip to another way of saying nearly the same.
  [[nodiscard]] bool is_one_frame(const Pose& from, const Pose& to) const {
    if (to.seconds - from.seconds > frame_seconds) return false;
    if (document_.from_blender()) return true;
    const double stated = euler_degrees(from, to);
    if (stated < 170) return false;
    const double cosine = std::min(1.0, std::abs(glm::dot(from.local.rotation, to.local.rotation)));
    return glm::degrees(2 * libm::acos(cosine)) < stated / 4;
  }

  [[nodiscard]] bool fits(const Pose& from, const Pose& to, double fraction) const {
    const Local &a = from.local, &b = to.local, actual = pose_at(std::lerp(from.seconds, to.seconds, fraction)).local;
    const dquat arc =
        a.rotation == b.rotation ? a.rotation : glm::normalize(turn_towards(a.rotation, b.rotation, fraction));
    if (1 - std::abs(glm::dot(arc, actual.rotation)) > radians_tolerance * radians_tolerance / 8) return false;
    if (glm::distance(glm::mix(a.translation, b.translation, fraction), actual.translation) > distance_) return false;
    return is_straight(a.scale, b.scale, fraction, actual.scale) &&
           is_straight(a.undo, b.undo, fraction, actual.undo) &&
           is_straight(a.merged_scale(), b.merged_scale(), fraction, actual.merged_scale());
  }

  /// Adds the samples that are needed between two poses.
  void refine(const Pose& from, const Pose& to) {
    if (to.seconds - from.seconds < shortest_split_seconds) return;
    if (fits(from, to, probe_fraction) && fits(from, to, 1 - probe_fraction)) return;
    document_.spend(4 * cost_);
    const Pose middle = pose_at((from.seconds + to.seconds) / 2);
    refine(from, middle);
    samples_.push_back(middle);
    refine(middle, to);
  }

  const ObjectGraph& document_;
  const NodeTree& scene_;
  Span span_;
  int node_;
  double distance_;
  Motion own_;
  std::vector<Motion> ancestors_;  ///< Nearest first.
  std::uint64_t cost_ = 1;         ///< Of one pose.
  std::vector<Sample> samples_;
};

}  // namespace

std::vector<int> driven_nodes(const NodeTree& scene, const Take& take) {
  std::vector<int> driven;
  std::vector<bool> scaled;  // By the take, directly or through what the node inherits.
  for (int node = 0; node < std::ssize(scene.nodes()); ++node) {
    const std::span<const Drive> drives = take.drives_of(node);
    const bool inherited = scene.nodes()[node].inherit != Inherit::plain && scaled[scene.nodes()[node].parent];
    scaled.push_back(inherited || std::ranges::contains(drives, Channel::scaling, &Drive::channel));
    if (inherited || !drives.empty()) driven.push_back(node);
  }
  return driven;
}

std::vector<Sample> sample_node(const ObjectGraph& document, const NodeTree& scene, const Take& take, int node,
                                double distance) {
  return Sampler(document, scene, take, node, distance).run();
}

}  // namespace gg::fbx
