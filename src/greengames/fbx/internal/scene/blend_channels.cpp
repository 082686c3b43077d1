#include "greengames/fbx/internal/scene/blend_channels.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace gg::fbx {
namespace {

/// Maya puts the deformer's name first, as in "blendShape1.jawOpen". It stays only where the rest is taken.
std::string channel_name(const ObjectGraph& document, int deformer, int channel, std::set<std::string>& taken) {
  std::string name = document.name(channel);
  const std::string owner = document.name(deformer) + '.';
  if (!document.from_blender() && name.starts_with(owner) && !taken.contains(name.substr(owner.size()))) {
    name.erase(0, owner.size());
  }
  taken.insert(name);
  return name;
}

void add_channel(const ObjectGraph& document, int object, const std::string& name, BlendChannels& all) {
  const std::vector<int> shapes = document.sources(object, Kind::geometry, "Shape");
  document.spend(1 + shapes.size());
  if (shapes.empty()) return;
  const Record& record = document.record(object);
  const Properties properties = document.properties(object);
  const double percent = properties.states("DeformPercent") ? properties.number("DeformPercent", 0)
                                                            : record["DeformPercent"].value().number();
  BlendChannel channel{object, std::isfinite(percent) ? percent : 0, {{}}};
  // Blender has one shape in a channel, and uses `FullWeights` for its vertex group.
  const auto full = document.from_blender() ? std::vector<double>() : read_array<double>(record["FullWeights"]);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const double stop = i < full.size() && std::abs(full[i]) < 1e9 ? full[i] : 100;
    channel.stops.push_back({stop, static_cast<int>(all.targets.size())});
    all.targets.push_back({i + 1 == shapes.size() ? name : name + '_' + std::to_string(std::lround(stop))});
    all.sources.push_back({shapes[i], object});
  }
  std::ranges::stable_sort(channel.stops, {}, &BlendChannel::Stop::percent);
  all.channels.push_back(std::move(channel));
}

}  // namespace

void BlendChannel::set_weights(double at_percent, std::span<float> weights) const {
  if (at_percent == 0) return;
  const auto above = std::ranges::lower_bound(stops.begin() + 1, stops.end() - 1, at_percent, {}, &Stop::percent);
  const Stop &from = above[-1], &to = *above;
  const double fraction = to.percent > from.percent ? (at_percent - from.percent) / (to.percent - from.percent) : 1;
  if (from.target != none) weights[from.target] = static_cast<float>(1 - fraction);
  if (to.target != none) weights[to.target] = static_cast<float>(fraction);
}

BlendChannels read_blend_channels(const ObjectGraph& document, int geometry) {
  BlendChannels all;
  std::set<std::string> taken;
  for (const int deformer : document.sources(geometry, Kind::deformer, "BlendShape")) {
    for (const int channel : document.sources(deformer, Kind::deformer, "BlendShapeChannel")) {
      add_channel(document, channel, channel_name(document, deformer, channel, taken), all);
    }
  }
  std::vector<float> weights(all.targets.size());
  for (const BlendChannel& channel : all.channels) channel.set_weights(channel.percent, weights);
  for (std::size_t i = 0; i < weights.size(); ++i) all.targets[i].weight = weights[i];
  return all;
}

}  // namespace gg::fbx
