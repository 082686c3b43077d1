#include <algorithm>
#include <map>

#include "greengames/fbx/internal/motion/motion.hpp"
#include "greengames/fbx/internal/scene/blend_channels.hpp"

namespace gg::fbx {
namespace {

/// A track has keys for all of a mesh's targets at once. So they are evaluated wherever a channel's curve has a key,
/// and each gap is halved until straight lines fit: curves bend, and so do weights at an in-between shape.
class WeightSampler {
 public:
  WeightSampler(const ObjectGraph& document, const Take& take, const BlendChannels& shapes)
      : document_(document), span_(take.span), shapes_(shapes) {
    for (const BlendChannel& channel : shapes.channels)
      dials_.emplace_back(document, take, channel.object, channel.percent);
  }

  MorphTrack run() && {
    std::vector<double> breaks;
    for (const Dial& dial : dials_) dial.add_breaks(document_, span_, breaks);
    Key latest = key_at(0);
    add(latest);
    if (!breaks.empty()) breaks.push_back(span_.end);
    for (const double moment : breaks) {
      const double seconds = std::min(moment, span_.end) - span_.start;
      if (seconds < latest.seconds + jump_seconds / 4) continue;
      Key next = key_at(seconds);
      refine(latest, next);
      add(next);
      latest = std::move(next);
    }
    return std::move(track_);
  }

 private:
  struct Key {
    double seconds;
    std::vector<float> weights;
  };

  [[nodiscard]] Key key_at(double seconds) const {
    Key key{seconds, std::vector<float>(shapes_.targets.size())};
    document_.spend(1 + key.weights.size() / 16);
    for (std::size_t i = 0; i < dials_.size(); ++i) {
      shapes_.channels[i].set_weights(dials_[i].at(span_.start + seconds), key.weights);
    }
    return key;
  }

  [[nodiscard]] bool fits(const Key& from, const Key& to, double fraction) const {
    constexpr double tolerance = 1e-3;
    const Key actual = key_at(std::lerp(from.seconds, to.seconds, fraction));
    for (std::size_t i = 0; i < actual.weights.size(); ++i) {
      if (std::abs(std::lerp(from.weights[i], to.weights[i], fraction) - actual.weights[i]) > tolerance) return false;
    }
    return true;
  }

  void refine(const Key& from, const Key& to) {
    if (to.seconds - from.seconds < shortest_split_seconds) return;
    if (fits(from, to, probe_fraction) && fits(from, to, 1 - probe_fraction)) return;
    const Key middle = key_at((from.seconds + to.seconds) / 2);
    refine(from, middle);
    add(middle);
    refine(middle, to);
  }

  void add(const Key& key) {
    track_.times.push_back(static_cast<float>(key.seconds));
    track_.weights.append_range(key.weights);
  }

  const ObjectGraph& document_;
  Span span_;
  const BlendChannels& shapes_;
  std::vector<Dial> dials_;  ///< By channel.
  MorphTrack track_;
};

}  // namespace

void add_morph_tracks(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes,
                      std::span<const int> holders, Model& model, const Host& host) {
  struct Morphed {
    BlendChannels shapes;
    std::vector<int> nodes;
  };
  std::map<int, Morphed> by_geometry;
  for (std::size_t node = 0; node < holders.size(); ++node) {
    const int mesh = model.nodes[holders[node]].mesh;
    if (mesh == none || model.meshes[mesh].morph_targets.empty()) continue;
    by_geometry[geometry_of(document, scene.nodes()[node].object)].nodes.push_back(holders[node]);
  }
  std::vector<std::pair<std::size_t, const Morphed*>> jobs;  // Each with its take.
  for (auto& [geometry, morphed] : by_geometry) {
    morphed.shapes = read_blend_channels(document, geometry);
    for (std::size_t take = 0; take < takes.size(); ++take) {
      document.spend(morphed.shapes.channels.size());
      const auto is_keyed = [&](const BlendChannel& channel) { return !takes[take].dials_of(channel.object).empty(); };
      if (std::ranges::any_of(morphed.shapes.channels, is_keyed)) jobs.emplace_back(take, &morphed);
    }
  }
  std::vector<MorphTrack> tracks(jobs.size());
  host.for_each(jobs.size(), [&](std::size_t i) {
    tracks[i] = WeightSampler(document, takes[jobs[i].first], jobs[i].second->shapes).run();
  });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    for (const int node : jobs[i].second->nodes) {
      document.spend(tracks[i].weights.size() / 16);
      model.clips[jobs[i].first].morph_tracks.emplace_back(tracks[i]).node = node;
    }
  }
}

}  // namespace gg::fbx
