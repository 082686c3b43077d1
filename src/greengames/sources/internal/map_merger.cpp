#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>

#include "greengames/gltf/alpha_mode.hpp"
#include "greengames/media/image/channels.hpp"
#include "greengames/sources/internal/textures.hpp"

namespace gg::sources {
namespace {

using media::Channel;

/// Exporters put both normal maps and grey height maps in the bump slot. Only the first are mostly blue.
bool looks_like_normal_map(const media::Bitmap& bitmap, const Host& host) {
  const Bytes mean = media::resize(bitmap, 1, 1, media::ImageRole::data, host).rgba;
  return mean[2] > 180 && std::abs(mean[0] - 128) < 40 && std::abs(mean[1] - 128) < 40;
}

/// Each function does nothing for a texture without an image.
class MapMerger {
 public:
  MapMerger(std::vector<Image>& images, Reading& reading)
      : images_(images),
        finder_(images, reading),
        open_files_(reading.options.images),
        log_(reading.log),
        host_(reading.host) {}

  /// Makes the map's alpha, or else its brightness, the alpha of the colour map, and chooses the alpha mode from it.
  void add_opacity(Material& material, Texture opacity) {
    Texture& color = material.texture(TextureSlot::base_color);
    if (opacity.image == none) return;
    if (!open_files_) {
      if (opacity.image == color.image && material.alpha_mode == AlphaMode::opaque)
        material.alpha_mode = AlphaMode::mask;
      return;
    }
    material.alpha_mode = AlphaMode::opaque;
    if (!find(opacity)) return;
    const bool painted = find(color);
    const auto [entry, added] = cutouts_.try_emplace({color.image, opacity.image});
    if (added) entry->second = cut_out(color.image, opacity.image);
    if (!painted && entry->second.image != none) color = opacity;
    color.image = entry->second.image;
    material.alpha_mode = entry->second.mode;
  }

  /// Each map replaces its factor. With `glossy`, the first holds the complement of roughness.
  void add_finish(Material& material, Texture roughness, Texture metalness, bool glossy) {
    if (metalness.image != none) material.metallic = 0;  // Without its map, the factor would make it all metal.
    const bool has_roughness = find(roughness), has_metalness = find(metalness);
    if (!has_roughness && !has_metalness) return;
    // Roughness is read from green and metalness from blue, so one image may serve as it is.
    const bool serves =
        has_roughness && !glossy && (has_metalness ? metalness.image == roughness.image : material.metallic == 0);
    if (!serves && !open_files_) return;

    Texture packed = has_roughness ? roughness : metalness;
    if (!serves) {
      const auto [entry, added] = finishes_.try_emplace({roughness.image, metalness.image, glossy ? 1 : 0});
      if (added) entry->second = pack_finish(roughness.image, metalness.image, glossy);
      packed.image = entry->second;
    }
    material.texture(TextureSlot::metallic_roughness) = packed;
    if (has_roughness) material.roughness = 1;
    if (has_metalness) material.metallic = 1;
  }

  /// Takes it as the normal map, unless there is one already or it holds heights.
  void add_bump(Material& material, Texture bump) {
    if (material.texture(TextureSlot::normal).image != none || !find(bump)) return;
    const auto [entry, added] = holds_normals_.try_emplace(bump.image, true);
    if (added && open_files_ && !looks_like_normal_map(pixels_of(bump.image), host_)) {
      entry->second = false;
      log_.note(fmt::format("dropped height map \"{}\"", images_[bump.image].path));
    }
    if (entry->second) material.texture(TextureSlot::normal) = bump;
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

  [[nodiscard]] Cutout cut_out(int color, int opacity) {
    if (color == opacity) return {color, gltf::alpha_mode_of_file(images_[color].bytes, images_[color].path)};
    const media::Bitmap mask = pixels_of(opacity);
    media::Bitmap merged = pixels_of(color);
    media::copy_channel(mask, media::is_opaque(mask) ? Channel::green : Channel::alpha, merged, Channel::alpha, host_);
    const AlphaMode mode = gltf::alpha_mode_of(merged);
    return {mode == AlphaMode::opaque ? color : add_image(color == none ? opacity : color, merged), mode};
  }

  [[nodiscard]] int pack_finish(int roughness, int metalness, bool glossy) {
    media::Bitmap packed = media::white_pixel();
    media::copy_channel(pixels_of(roughness), Channel::green, packed, Channel::green, host_);
    media::copy_channel(pixels_of(metalness), Channel::blue, packed, Channel::blue, host_);
    if (glossy && roughness != none) {
      for (std::size_t at = 1; at < packed.rgba.size(); at += 4) packed.rgba[at] = 255 - packed.rgba[at];
    }
    return add_image(roughness == none ? metalness : roughness, packed);
  }

  [[nodiscard]] int add_image(int named_after, const media::Bitmap& pixels) {
    images_.push_back({images_[named_after].name, media::encode_png(pixels), images_[named_after].path});
    return static_cast<int>(images_.size()) - 1;
  }

  std::vector<Image>& images_;
  TextureFinder finder_;
  bool open_files_;  // Without it, only what needs no pixels is done.
  Diagnostics& log_;
  const Host& host_;
  // Many materials may share their maps.
  std::map<std::array<int, 2>, Cutout> cutouts_;
  std::map<std::array<int, 3>, int> finishes_;
  std::map<int, bool> holds_normals_;
};

}  // namespace

void merge_maps(Model& model, std::span<const SeparateMaps> maps, Reading& reading) {
  MapMerger merger(model.images, reading);
  for (std::size_t i = 0; i < maps.size(); ++i) {
    reading.host.check_cancelled();
    Material& material = model.materials.at(i);
    merger.add_bump(material, maps[i].bump);
    merger.add_finish(material, maps[i].roughness, maps[i].metalness, maps[i].glossy);
    merger.add_opacity(material, maps[i].opacity);
    if (maps[i].opacity.image != none && material.base_color.a < 1) material.alpha_mode = AlphaMode::blend;
  }
}

}  // namespace gg::sources
