#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "greengames/gltf/alpha_mode.hpp"
#include "greengames/sources/internal/relief.hpp"
#include "greengames/sources/internal/textures.hpp"

namespace gg::sources {
namespace {

using media::Channel;

/// Leaves the map's number in one channel of each pixel, and returns that channel.
Channel apply_scale(media::Bitmap& bitmap, MapScale scale, Channel usual) {
  const bool named = scale.channel != MapChannel::usual && scale.channel != MapChannel::brightness;
  const Channel channel = named ? static_cast<Channel>(std::to_underlying(scale.channel) - 1) : usual;
  std::array<std::uint8_t, 256> scaled{};
  for (std::size_t level = 0; level < scaled.size(); ++level) {
    const float value = 255 * scale.base + scale.gain * static_cast<float>(level);
    scaled[level] = value > 0 ? static_cast<std::uint8_t>(std::lround(std::min(value, 255.F))) : 0;
  }
  for (std::size_t at = 0; at < bitmap.rgba.size(); at += 4) {
    std::uint8_t* pixel = &bitmap.rgba[at];
    std::uint8_t& value = pixel[std::to_underlying(channel)];
    value = scaled[scale.channel == MapChannel::brightness ? (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256
                                                           : value];
  }
  return channel;
}

/// Whether the scale reads just what glTF would.
bool is_plain(MapScale scale, MapChannel in_gltf) { return scale == MapScale() || scale == MapScale{in_gltf}; }

/// Each function does nothing for a texture without an image.
class MapMerger {
 public:
  MapMerger(std::vector<Image>& images, Reading& reading)
      : images_(images),
        finder_(images, reading),
        open_files_(reading.options.images),
        most_made_side_(reading.options.made_image_side),
        log_(reading.log),
        host_(reading.host) {}

  /// Makes the map's alpha, or else its brightness, the alpha of the colour map. The pixels choose the alpha mode,
  /// unless the material is stated to be cut out.
  void add_opacity(Material& material, Texture opacity, MapScale scale) {
    Texture& color = material.texture(TextureSlot::base_color);
    if (opacity.image == none) return;
    const bool stated = material.alpha_mode == AlphaMode::mask;
    if (!open_files_) {
      if (opacity.image == color.image && material.alpha_mode == AlphaMode::opaque)
        material.alpha_mode = AlphaMode::mask;
      return;
    }
    AlphaMode mode = AlphaMode::opaque;
    if (find(opacity)) {
      const bool painted = find(color);
      const auto [entry, added] = cutouts_.try_emplace({color.image, opacity.image, scale});
      if (added) entry->second = cut_out(color.image, opacity.image, scale);
      if (!painted && entry->second.image != none) color = opacity;
      color.image = entry->second.image;
      mode = entry->second.mode;
    }
    if (!stated) material.alpha_mode = material.base_color.a < 1 ? AlphaMode::blend : mode;
  }

  /// Each map replaces its factor.
  void add_finish(Material& material, SeparateMaps maps) {
    if (maps.metalness.image != none) material.metallic = 0;  // Without its map, the factor would make it all metal.
    const bool has_roughness = find(maps.roughness), has_metalness = find(maps.metalness);
    if (!has_roughness && !has_metalness) return;
    // Roughness is read from green and metalness from blue, so one image may serve as it is.
    const bool serves = has_roughness && is_plain(maps.roughness_scale, MapChannel::green) &&
                        (has_metalness ? maps.metalness.image == maps.roughness.image &&
                                             is_plain(maps.metalness_scale, MapChannel::blue)
                                       : material.metallic == 0);
    if (!serves && !open_files_) return;

    Texture packed = has_roughness ? maps.roughness : maps.metalness;
    if (!serves) {
      const auto [entry, added] = finishes_.try_emplace(
          {maps.roughness.image, maps.metalness.image, maps.roughness_scale, maps.metalness_scale});
      if (added) entry->second = pack_finish(maps);
      packed.image = entry->second;
    }
    material.texture(TextureSlot::metallic_roughness) = packed;
    if (has_roughness) material.roughness = 1;
    if (has_metalness) material.metallic = 1;
  }

  /// Makes it the normal map, unless there is one already.
  void add_bump(Material& material, Texture bump, MapChannel channel) {
    Texture& normal = material.texture(TextureSlot::normal);
    if (normal.image != none || !find(bump)) return;
    const bool tiles = bump.wrap_u == Wrap::repeat && bump.wrap_v == Wrap::repeat;
    const auto [entry, added] = normal_maps_.try_emplace({bump.image, channel, tiles}, bump.image);
    if (added && open_files_) entry->second = as_normal_map(bump.image, channel, tiles);
    normal = bump;
    normal.image = entry->second;
  }

  /// Two of glTF's extension maps are read from alpha, where other formats have a grey image.
  void move_to_alpha(ExtensionMap& map) {
    if (!open_files_ || (map.key != "specularTexture" && map.key != "sheenRoughnessTexture")) return;
    if (!find(map.texture)) return;
    const auto [entry, added] = in_alpha_.try_emplace(map.texture.image, map.texture.image);
    if (const media::Bitmap grey = added ? pixels_of(entry->first) : media::Bitmap(); added && media::is_opaque(grey)) {
      media::Bitmap moved = media::white_pixel();
      media::copy_channel(grey, Channel::green, moved, Channel::alpha, host_);
      entry->second = add_image(entry->first, moved);
    }
    map.texture.image = entry->second;
  }

 private:
  struct Cutout {
    int image = none;
    AlphaMode mode = AlphaMode::opaque;
  };

  /// Loads its image, or empties it. Returns whether it has one.
  bool find(Texture& texture) {
    if (texture.image != none && open_files_) texture.image = finder_.resolve(texture.image);
    return texture.image != none;
  }

  /// White for `none`.
  [[nodiscard]] media::Bitmap pixels_of(int image) const {
    return image == none ? media::white_pixel() : media::decode_image(images_[image].bytes, images_[image].path);
  }

  [[nodiscard]] Cutout cut_out(int color, int opacity, MapScale scale) {
    if (color == opacity && is_plain(scale, MapChannel::alpha)) {
      return {color, gltf::alpha_mode_of_file(images_[color].bytes, images_[color].path)};
    }
    media::Bitmap mask = pixels_of(opacity), merged = pixels_of(color);
    const Channel channel = apply_scale(mask, scale, media::is_opaque(mask) ? Channel::green : Channel::alpha);
    media::copy_channel(mask, channel, merged, Channel::alpha, host_);
    const AlphaMode mode = gltf::alpha_mode_of(merged);
    return {mode == AlphaMode::opaque ? color : add_image(color == none ? opacity : color, merged), mode};
  }

  [[nodiscard]] int pack_finish(const SeparateMaps& maps) {
    media::Bitmap packed = media::white_pixel();
    const auto pack = [&](int image, MapScale scale, Channel to) {
      if (image == none) return;
      media::Bitmap pixels = pixels_of(image);
      const Channel from = apply_scale(pixels, scale, to);
      media::copy_channel(pixels, from, packed, to, host_);
    };
    pack(maps.roughness.image, maps.roughness_scale, Channel::green);
    pack(maps.metalness.image, maps.metalness_scale, Channel::blue);
    return add_image(maps.roughness.image == none ? maps.metalness.image : maps.roughness.image, packed);
  }

  /// The image itself, one made from it, or `none`.
  [[nodiscard]] int as_normal_map(int image, MapChannel channel, bool tiles) {
    media::Bitmap pixels = pixels_of(image);
    const Relief relief = relief_of(pixels);
    if (relief == Relief::tangent_normals) return image;
    const std::string name = images_[image].path.empty() ? images_[image].name : images_[image].path;
    if (relief == Relief::object_normals && channel == MapChannel::usual) {
      log_.note(fmt::format("dropped normal map \"{}\", which is not in tangent space", name));
      return none;
    }
    const Channel heights =
        apply_scale(pixels, {channel == MapChannel::usual ? MapChannel::brightness : channel}, Channel::green);
    if (const auto [width, height] = media::size_within(pixels.width, pixels.height, most_made_side_);
        width < pixels.width || height < pixels.height) {
      pixels = media::resize(pixels, width, height, media::ImageRole::data, host_);
    }
    const media::Bitmap normals = normals_of_heights(pixels, heights, tiles);
    if (normals.rgba.empty()) return none;
    log_.note(fmt::format("turned height map \"{}\" into a normal map", name));
    return add_image(image, normals);
  }

  [[nodiscard]] int add_image(int named_after, const media::Bitmap& pixels) {
    images_.push_back({images_[named_after].name, media::encode_png(pixels), images_[named_after].path});
    return static_cast<int>(images_.size()) - 1;
  }

  std::vector<Image>& images_;
  TextureFinder finder_;
  bool open_files_;  // Without it, only what needs no pixels is done.
  int most_made_side_;
  Diagnostics& log_;
  const Host& host_;
  // Many materials may share their maps.
  std::map<std::tuple<int, int, MapScale>, Cutout> cutouts_;
  std::map<std::tuple<int, int, MapScale, MapScale>, int> finishes_;
  std::map<std::tuple<int, MapChannel, bool>, int> normal_maps_;
  std::map<int, int> in_alpha_;
};

}  // namespace

void merge_maps(Model& model, std::span<const SeparateMaps> maps, Reading& reading) {
  MapMerger merger(model.images, reading);
  for (std::size_t i = 0; i < maps.size(); ++i) {
    reading.host.check_cancelled();
    Material& material = model.materials.at(i);
    merger.add_bump(material, maps[i].bump, maps[i].height_channel);
    merger.add_finish(material, maps[i]);
    merger.add_opacity(material, maps[i].opacity, maps[i].opacity_scale);
    for (MaterialExtension& extension : material.extensions) {
      for (ExtensionMap& map : extension.maps) merger.move_to_alpha(map);
    }
  }
}

}  // namespace gg::sources
