#include "greengames/gltf/internal/reader/clips.hpp"

#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/spellings.hpp"

namespace gg::gltf {
namespace {

template <class Enum>
std::optional<Enum> enum_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

/// Exporters give most of a clip's samplers the same input, so the last one is remembered.
class Times {
 public:
  explicit Times(const GltfFile& document) : document_(document) {}

  const std::vector<float>& of(Json input) {
    if (!index_ || input.integer() != index_) times_ = Accessor(document_, input).read<float>(1);
    index_ = input.integer();
    return times_;
  }

 private:
  const GltfFile& document_;
  std::optional<std::int64_t> index_;
  std::vector<float> times_;
};

}  // namespace

std::optional<Clip> read_clip(const GltfFile& document, Json animation, std::span<const int> node_of) {
  std::vector<Json> samplers;
  samplers.reserve(animation["samplers"].size());
  for (const Json sampler : animation["samplers"].items()) samplers.push_back(sampler);

  Clip clip;
  clip.name = clip.source = text_of(animation["name"]);
  if (document.options.clips) clip.tracks.reserve(animation["channels"].size());
  Times times(document);
  bool moves_a_node = false;
  for (const Json channel : animation["channels"].items()) {
    const Json sampler = samplers[document.required(channel["sampler"], samplers, "animation sampler")];
    const std::vector<float>& keys = times.of(sampler["input"]);
    if (!keys.empty()) clip.seconds = std::max(clip.seconds, keys.back());

    const Json target = channel["target"];
    const int node = document.index(target["node"], document.nodes, "node");
    const auto property = enum_named<Property>(property_names, target["path"].string().value_or(""));
    if (node == none || !property) continue;
    moves_a_node = true;
    if (node_of[node] == none || !document.options.clips) continue;

    const auto interpolation =
        enum_named<Interpolation>(interpolation_names, sampler["interpolation"].string().value_or("LINEAR"));
    if (!interpolation) document.refuse("clip \"" + clip.name + "\" has an unknown interpolation");
    document.spend(keys.size() * sizeof(float));
    clip.tracks.push_back({node_of[node], *property, *interpolation, keys,
                           Accessor(document, sampler["output"]).read<vec4>(*property == Property::rotation ? 4 : 3)});
  }
  if (!moves_a_node) return std::nullopt;
  return clip;
}

}  // namespace gg::gltf
