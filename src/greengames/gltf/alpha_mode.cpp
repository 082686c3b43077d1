#include "greengames/gltf/alpha_mode.hpp"

#include "greengames/media/image/image.hpp"

namespace gg::gltf {

/// A cut-out, such as a leaf, is partly transparent only along its edges. No artist means a wholly invisible material.
AlphaMode alpha_mode_of(const media::Bitmap& bitmap) {
  if (media::is_opaque(bitmap)) return AlphaMode::opaque;
  std::size_t partial = 0;
  bool shows = false;
  for (std::size_t i = 3; i < bitmap.rgba.size(); i += 4) {
    partial += bitmap.rgba[i] > 16 && bitmap.rgba[i] < 240 ? 1 : 0;
    shows |= bitmap.rgba[i] > 0;
  }
  if (!shows) return AlphaMode::opaque;
  return partial * 10 < bitmap.rgba.size() / 4 ? AlphaMode::mask : AlphaMode::blend;
}

AlphaMode alpha_mode_of_file(ByteView file, const std::string& name) {
  if (!media::probe_image(file) || media::is_surely_opaque(file)) return AlphaMode::opaque;
  return alpha_mode_of(media::decode_image(file, name));
}

}  // namespace gg::gltf
