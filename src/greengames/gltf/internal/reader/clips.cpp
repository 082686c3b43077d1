#include <charconv>

#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/gltf/spellings.hpp"

namespace gg::gltf {
namespace {

constexpr std::string_view visibility_path = "extensions/KHR_node_visibility/visible";

template <class Enum>
std::optional<Enum> enum_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

/// Takes `prefix` and the number after it off the front of `text`.
std::optional<std::size_t> take_number(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return std::nullopt;
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data() + prefix.size(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

struct ChannelTarget {
  int node = none;        ///< The file's.
  std::string_view path;  ///< Within the node: "scale", "weights/2".
};

/// What a channel changes, whether it names a node or has a KHR_animation_pointer.
ChannelTarget target_of(const GltfFile& document, Json channel) {
  const Json target = channel["target"];
  const std::string_view path = target["path"].string().value_or("");
  if (path != "pointer") return {document.index(target["node"], document.nodes, "node"), path};
  std::string_view pointer = target["extensions"]["KHR_animation_pointer"]["pointer"].string().value_or("");
  const std::optional<std::size_t> node = take_number(pointer, "/nodes/");
  if (!node || *node >= document.nodes.size() || !pointer.starts_with('/')) return {};
  return {static_cast<int>(*node), pointer.substr(1)};
}

class ClipReader {
 public:
  ClipReader(const GltfFile& document, const DrawnScene& scene) : document_(document), scene_(scene) {}

  ReadClip read(Json animation) {
    const std::vector<Json> samplers = list_of(animation["samplers"]);
    Clip& clip = result_.clip;
    clip.name = clip.source = text_of(animation["name"]);
    clip.extras = document_.extras_of(animation);
    if (document_.options.clips) clip.tracks.reserve(animation["channels"].size());
    std::optional<std::int64_t> input;  // Exporters give most of a clip's samplers the same, so the last one is kept.
    for (const Json channel : animation["channels"].items()) {
      sampler_ = samplers[document_.required(channel["sampler"], samplers, "animation sampler")];
      if (!input || sampler_["input"].integer() != input)
        times_ = Accessor(document_, sampler_["input"]).read<float>(1);
      input = sampler_["input"].integer();
      if (!times_.empty()) clip.seconds = std::max(clip.seconds, times_.back());
      read_channel(target_of(document_, channel));
    }
    for (const auto& [node, by_target] : single_weights_)
      add_morph_track(node, join_weights(document_, by_target, rest_weights(node)));
    return std::move(result_);
  }

 private:
  void read_channel(const ChannelTarget& target) {
    const auto property = enum_named<Property>(property_names, target.path);
    const bool is_weights = target.path.starts_with("weights");
    if (target.node == none || !(property || is_weights || target.path == visibility_path)) {
      ++result_.lost_channels;
      return;
    }
    if (is_weights && !document_.keeps_morphs()) return;
    result_.has_effect = true;
    const int node = scene_.node_of[target.node];
    if (node == none || !document_.options.clips) return;
    if (property) {
      result_.clip.tracks.push_back(track(node, *property, *property == Property::rotation ? 4 : 3));
    } else if (is_weights) {
      read_weights(target);
    } else {
      Track& shown = result_.visibility.emplace_back(track(node, Property::scale, 1));
      for (vec4& value : shown.values) value = value.x != 0 ? vec4(1, 1, 1, 0) : vec4(0);
      if (shown.interpolation == Interpolation::linear) shown.interpolation = Interpolation::step;
    }
  }

  [[nodiscard]] Interpolation interpolation() const {
    const auto found =
        enum_named<Interpolation>(interpolation_names, sampler_["interpolation"].string().value_or("LINEAR"));
    if (!found) document_.refuse("clip \"" + result_.clip.name + "\" has an unknown interpolation");
    return *found;
  }

  [[nodiscard]] Track track(int node, Property property, int width) const {
    document_.spend(times_.size() * sizeof(float));
    return {node, property, interpolation(), times_, Accessor(document_, sampler_["output"]).read<vec4>(width)};
  }

  /// One for each target of the mesh of the file's `node`.
  [[nodiscard]] std::vector<float> rest_weights(int node) const {
    const int mesh = document_.index(document_.nodes[node]["mesh"], document_.meshes, "mesh");
    if (mesh == none) return {};
    std::vector<float> weights = morph_weights_of(document_, document_.nodes[node], mesh);
    weights.resize(count_morph_targets(document_.meshes[mesh]));
    document_.spend((weights.size() + document_.meshes[mesh]["primitives"].size()) * sizeof(float));
    return weights;
  }

  void read_weights(ChannelTarget target) {
    const std::size_t count = rest_weights(target.node).size();
    if (const std::optional<std::size_t> one = take_number(target.path, "weights/")) {
      if (*one < count && !times_.empty()) single_weights_[target.node].emplace(*one, track(none, Property::scale, 1));
    } else if (count > 0) {
      add_morph_track(target.node,
                      {none, interpolation(), times_, Accessor(document_, sampler_["output"]).read<float>(1)});
    }
  }

  /// Adds the track to each node that draws the mesh of the file's `node`.
  void add_morph_track(int node, MorphTrack keys) {
    const auto instances = scene_.instances.find(scene_.node_of[node]);
    const auto [first, count] =
        instances == scene_.instances.end() ? DrawnScene::Run{scene_.node_of[node], 1} : instances->second;
    document_.spend(std::uint64_t{keys.times.size() + keys.weights.size() + sizeof keys} * sizeof(float) * count);
    for (keys.node = first; keys.node < first + count; ++keys.node) result_.clip.morph_tracks.push_back(keys);
  }

  const GltfFile& document_;
  const DrawnScene& scene_;
  Json sampler_;
  std::vector<float> times_;
  std::map<int, std::map<std::size_t, Track>> single_weights_;  // By the file's node, then target.
  ReadClip result_;
};

}  // namespace

ReadClip read_clip(const GltfFile& document, Json animation, const DrawnScene& scene) {
  return ClipReader(document, scene).read(animation);
}

std::set<int> nodes_with_visibility_keys(const GltfFile& document) {
  std::set<int> nodes;
  for (const Json animation : document.animations) {
    for (const Json channel : animation["channels"].items()) {
      if (const ChannelTarget target = target_of(document, channel); target.path == visibility_path)
        nodes.insert(target.node);
    }
  }
  return nodes;
}

}  // namespace gg::gltf
