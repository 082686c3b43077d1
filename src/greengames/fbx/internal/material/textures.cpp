#include "greengames/fbx/internal/material/textures.hpp"

#include <algorithm>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/material/placement.hpp"
#include "greengames/text/base64.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fbx {
namespace {

constexpr int most_nested_textures = 32;
constexpr std::int64_t max_vertex_color_class = 0x0934851;

std::string_view path_of(const Record& record) {
  for (const std::string_view field : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view path = record[field].value().text(); !path.empty()) return path;
  }
  const std::string_view property = file_property(record);
  return property.empty() ? "" : Properties(record).text(property);
}

bool has_content(const Record& video) { return !video["Content"].value().text().empty(); }

/// Raw bytes in a binary file; in an ASCII one, base64 in one or more strings. What is not base64 stays as it is,
/// to be found damaged as any other image is, and looked for on disk.
Bytes content_of(const ObjectGraph& document, int video) {
  Bytes content;
  Values parts = document.record(video)["Content"].values();
  for (Value part = parts.next(); part; part = parts.next()) {
    if (part.encoding->text.empty()) {
      append(content, part.payload);
    } else if (const std::optional<Bytes> decoded = decode_base64(part.text())) {
      append(content, *decoded);
    } else {
      return {part.payload.begin(), part.payload.end()};
    }
  }
  return content;
}

bool is_texture(Kind kind) { return kind == Kind::texture || kind == Kind::layered_texture; }

/// The textures that feed another, the likeliest to be its picture first: the lowest layer that covers rather than
/// tints, and any input before one that only masks or mixes.
std::vector<int> inputs_by_rank(const ObjectGraph& document, int texture) {
  constexpr std::array covering_modes{0, 4, 5};  // Translucent, over and normal.
  const std::vector<std::int32_t> modes = read_array<std::int32_t>(document.record(texture)["BlendModes"]);
  std::vector<int> first, later;
  for (const Link& link : document.links(texture)) {
    if (!is_texture(document.kind(link.source))) continue;
    const std::string input = ascii_lower(link.property.substr(link.property.rfind('|') + 1));
    const std::size_t layer = first.size() + later.size();
    const bool tints = layer < modes.size() && !std::ranges::contains(covering_modes, modes[layer]);
    const bool masks = input.contains("mask") || input.starts_with("mix") || input.contains("amount");
    (tints || masks ? later : first).push_back(link.source);
  }
  first.append_range(later);
  return first;
}

/// Which output of an OSL bitmap a selector takes: its colour, one of four channels, or a mean of them.
MapChannel selected_channel(const Properties& texture, MapChannel otherwise) {
  const std::int64_t output = texture.integer("3dsMax|parameters|outputChannelIndex", 0);
  return output > 0 ? static_cast<MapChannel>(std::min<std::int64_t>(output, 5)) : otherwise;
}

}  // namespace

Textures::Textures(const ObjectGraph& document, std::vector<Image>& images) : document_(document), images_(images) {
  for (const int video : document.all(Kind::video)) {
    if (has_content(document.record(video))) videos_with_content_.emplace(path_of(document.record(video)), video);
  }
  for (const int geometry : document.all(Kind::geometry)) {
    bool later = false;
    for (const Record& layer : document.record(geometry)) {
      if (layer.name() == "LayerElementUV" && std::exchange(later, true)) {
        later_uv_sets_.insert(layer["Name"].value().text());
      }
    }
  }
}

FileTexture Textures::on(int owner, std::string_view property) {
  FileTexture found;
  std::set<int> visited;
  document_.spend(document_.links(owner).size() / 16);
  for (const Link& link : document_.links(owner)) {
    if (link.property != property || !is_texture(document_.kind(link.source))) continue;
    search(link.source, MapChannel::usual, 0, visited, found);
  }
  return found;
}

void Textures::search(int texture, MapChannel channel, int depth, std::set<int>& visited, FileTexture& found) {
  if (depth > most_nested_textures || !visited.insert(texture).second) return;
  document_.spend(16);
  const Properties properties = document_.properties(texture);
  found.reads_vertex_colors |= properties.integer("3dsMax|ClassIDa", 0) == max_vertex_color_class;
  const int image = image_of(texture);
  if (image == none) {
    for (const int input : inputs_by_rank(document_, texture)) {
      search(input, selected_channel(properties, channel), depth + 1, visited, found);
    }
  } else if (found.image != none) {
    found.has_other_images |= image != found.image;
  } else {
    const auto wrap = [&](std::string_view name) { return properties.flag(name, false) ? Wrap::clamp : Wrap::repeat; };
    const std::string_view set = properties.text("UVSet");
    found.image = image;
    found.uvs = {later_uv_sets_.contains(set) ? set : "", uv_placement(document_, texture)};
    found.wrap_u = wrap("WrapModeU");
    found.wrap_v = wrap("WrapModeV");
    found.channel = channel;
  }
}

int Textures::image_of(int texture) {
  const int video = document_.source(texture, Kind::video);
  const std::string_view video_path = video == none ? "" : path_of(document_.record(video));
  const std::string_view own_path = path_of(document_.record(texture)), path = own_path.empty() ? video_path : own_path;
  int holder = video != none && has_content(document_.record(video)) ? video : none;
  for (const std::string_view candidate : {video_path, own_path}) {
    const auto found = videos_with_content_.find(candidate);
    if (holder == none && !candidate.empty() && found != videos_with_content_.end()) holder = found->second;
  }
  if (holder == none && path.empty()) return none;

  const auto [entry, fresh] =
      known_.try_emplace({holder, holder == none ? path : ""}, static_cast<int>(images_.size()));
  if (fresh) {
    const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
    images_.push_back({.name = file.empty() ? document_.name(texture) : as_utf8(file.substr(0, file.rfind('.'))),
                       .bytes = holder == none ? Bytes() : content_of(document_, holder),
                       .path = as_utf8(path)});
  }
  return entry->second;
}

}  // namespace gg::fbx
