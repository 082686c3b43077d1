#pragma once

#include "greengames/model/model.hpp"

namespace gg::media {
struct Bitmap;
}

namespace gg::gltf {

/// How to draw a colour map whose alpha is opacity, for formats that do not say.
[[nodiscard]] AlphaMode alpha_mode_of(const media::Bitmap& bitmap);

/// The same for an image file. Where it has to decode it, throws as `media::decode_image` does.
[[nodiscard]] AlphaMode alpha_mode_of_file(ByteView file, const std::string& name);

}  // namespace gg::gltf
