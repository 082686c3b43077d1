#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/text/base64.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fbx {
namespace {

constexpr int most_nested_textures = 4;

std::string_view path_of(const Record& record) {
  for (const std::string_view field : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view path = record[field].value().text(); !path.empty()) return path;
  }
  // 3ds Max's OSL bitmaps keep it in a property named after their shader, as in "3dsMax|OSLBitmap3|Filename".
  for (const Record& property : record["Properties70"]) {
    if (property.value().text().ends_with("|Filename")) return property.values().skip(4).next().text();
  }
  return {};
}

bool has_content(const Record& video) { return !video["Content"].value().text().empty(); }

/// Raw bytes in a binary file; in an ASCII one, base64 in one or more strings.
Bytes content_of(const ObjectGraph& document, int video) {
  Bytes content;
  Values parts = document.record(video)["Content"].values();
  for (Value part = parts.next(); part; part = parts.next()) {
    if (part.encoding->text.empty()) {
      append(content, part.payload);
    } else if (const std::optional<Bytes> decoded = decode_base64(part.text())) {
      append(content, *decoded);
    } else {
      refuse_damaged("the embedded image \"" + printable(document.name(video)) + "\" is not base64");
    }
  }
  return content;
}

mat3 uv_placement(const Properties& texture) {
  const dvec3 turn_about = texture.vector("TextureRotationPivot", dvec3(0));
  const dvec3 scale_about = texture.vector("TextureScalingPivot", dvec3(0));
  const dvec3 scale = texture.vector("Scaling", dvec3(1));
  const dquat turn = from_euler(texture.vector("Rotation", dvec3(0)));
  const dvec3 shift =
      texture.vector("Translation", dvec3(0)) + turn_about + turn * (scale_about * (1.0 - scale) - turn_about);
  const dmat4 m = Trs{shift, turn, scale}.matrix();
  const int u = texture.flag("UVSwap", false) ? 1 : 0;
  return {vec3(m[u].x, m[u].y, 0), vec3(m[1 - u].x, m[1 - u].y, 0), vec3(m[3].x, m[3].y, 1)};
}

bool is_texture(Kind kind) { return kind == Kind::texture || kind == Kind::layered_texture; }

}  // namespace

Textures::Textures(const ObjectGraph& document, std::vector<Image>& images) : document_(document), images_(images) {
  for (const int video : document.all(Kind::video)) {
    if (has_content(document.record(video))) videos_with_content_.emplace(path_of(document.record(video)), video);
  }
}

FileTexture Textures::on(int material, std::string_view property) {
  for (const Link& link : document_.links(material)) {
    if (link.property != property || !is_texture(document_.kind(link.source))) continue;
    if (const FileTexture found = read(link.source, 0); found.image != none) return found;
  }
  return {};
}

FileTexture Textures::read(int texture, int depth) {
  document_.spend(16);
  if (const int image = image_of(texture); image != none) {
    const Properties properties = document_.properties(texture);
    const auto wrap = [&](std::string_view name) { return properties.flag(name, false) ? Wrap::clamp : Wrap::repeat; };
    return {image, {properties.text("UVSet"), uv_placement(properties)}, wrap("WrapModeU"), wrap("WrapModeV")};
  }
  for (const Link& link : document_.links(texture)) {
    if (depth == most_nested_textures || !is_texture(document_.kind(link.source))) continue;
    if (const FileTexture found = read(link.source, depth + 1); found.image != none) return found;
  }
  return {};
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
    images_.push_back({.name = file.empty() ? document_.name(texture) : valid_utf8(file.substr(0, file.rfind('.'))),
                       .bytes = holder == none ? Bytes() : content_of(document_, holder),
                       .path = std::string(path)});
  }
  return entry->second;
}

}  // namespace gg::fbx
