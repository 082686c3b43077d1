#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/gltf/spellings.hpp"

namespace gg::gltf {
namespace {

template <class Enum>
std::optional<Enum> enum_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::optional<Clip> read_clip(const GltfFile& document, Json animation, std::span<const int> node_of) {
  const std::vector<Json> samplers = list_of(animation["samplers"]);
  Clip clip;
  clip.name = clip.source = text_of(animation["name"]);
  if (document.options.clips) clip.tracks.reserve(animation["channels"].size());
  std::optional<std::int64_t> input;  // Exporters give most of a clip's samplers the same, so the last one is kept.
  std::vector<float> keys;
  bool moves_a_node = false;
  for (const Json channel : animation["channels"].items()) {
    const Json sampler = samplers[document.required(channel["sampler"], samplers, "animation sampler")];
    if (!input || sampler["input"].integer() != input) keys = Accessor(document, sampler["input"]).read<float>(1);
    input = sampler["input"].integer();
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
