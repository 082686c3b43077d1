#include "greengames/view/render/textures.hpp"

#include <algorithm>

#include "greengames/media/image/image.hpp"
#include "greengames/platform/opengl/context.hpp"
#include "greengames/platform/opengl/gl.hpp"
#include "greengames/view/render/limits.hpp"

namespace gg::view {
namespace {

media::Bitmap decode(const Textures::Request& request, const Host& host) {
  media::Bitmap bitmap = media::decode_image(request.image->bytes, request.image->name);
  const media::Size size = media::size_within(bitmap.width, bitmap.height, largest_texture);
  if (size.width != bitmap.width || size.height != bitmap.height) {
    const bool weigh_alpha = request.encoding == Encoding::premultiplied;
    bitmap =
        resize(bitmap, size.width, size.height, weigh_alpha ? media::ImageRole::color : media::ImageRole::data, host);
  }
  if (request.encoding != Encoding::premultiplied) return bitmap;
  for (std::size_t at = 0; at < bitmap.rgba.size(); at += 4) {
    const float alpha = bitmap.rgba[at + 3] / 255.F;
    if (alpha == 1) continue;
    for (std::uint8_t& channel : std::span(&bitmap.rgba[at], 3)) {
      channel = media::to_srgb(media::to_linear(channel) * alpha);
    }
  }
  return bitmap;
}

void upload(GLuint texture, const media::Bitmap& bitmap, Encoding encoding) {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, encoding == Encoding::data ? GL_RGBA8 : GL_SRGB8_ALPHA8, bitmap.width, bitmap.height,
               0, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
}

GLint gl_wrap(Wrap wrap) {
  if (wrap == Wrap::repeat) return GL_REPEAT;
  return wrap == Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

}  // namespace

std::vector<SharedTexture> Textures::load(std::span<const Request> requests) {
  std::erase_if(by_content_, [](const auto& entry) { return entry.second.expired(); });
  std::vector<SharedTexture> textures;
  std::vector<std::size_t> missing;
  for (const Request& request : requests) {
    auto& known = by_content_[hash_bytes(request.image->bytes, static_cast<std::uint64_t>(request.encoding))];
    if (known.expired()) {
      missing.push_back(textures.size());
      known = textures.emplace_back(std::make_shared<const GlObject>(GlKind::texture));
    } else {
      textures.push_back(known.lock());
    }
  }
  // One image for each thread at a time, so that decoded pixels do not pile up.
  for (std::size_t first = 0; first < missing.size(); first += host_.concurrency()) {
    const auto group =
        std::span(missing).subspan(first, std::min<std::size_t>(host_.concurrency(), missing.size() - first));
    std::vector<media::Bitmap> bitmaps(group.size());
    host_.for_each(group.size(), [&](std::size_t i) { bitmaps[i] = decode(requests[group[i]], host_); });
    for (std::size_t i = 0; i < group.size(); ++i) upload(*textures[group[i]], bitmaps[i], requests[group[i]].encoding);
  }
  return textures;
}

unsigned Textures::sampler(const Texture& texture) {
  const auto [entry, is_new] =
      samplers_.try_emplace({texture.wrap_u, texture.wrap_v, texture.nearest}, GlKind::sampler);
  const GLuint name = entry->second;
  if (!is_new) return name;
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, gl_wrap(texture.wrap_u));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, gl_wrap(texture.wrap_v));
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  if (!texture.nearest && !is_software_gl() && has_anisotropic_filtering()) {
    glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  }
  return name;
}

}  // namespace gg::view
