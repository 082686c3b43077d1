#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

using media::ImageFormat;

constexpr Rule bad_image{Code::bad_images, "{}, which converts and scales its images"};
constexpr Rule damaged_pixels{
    Code::bad_images, "export the model again with a sound copy of the image", {}, Severity::warning};

/// In the order of `ImageFormat`.
constexpr std::array<std::string_view, 3> mime_types{"image/png", "image/jpeg", "image/webp"};

void check_pixels(ByteView bytes, const Where& where, Findings& findings) {
  try {
    media::check_image(bytes, "");
  } catch (const Refusal& refusal) {
    findings.add(damaged_pixels, where, "{}", refusal.diagnostic.message);
  }
}

/// The extension that alone may use an image of this type, or nothing for PNG and JPEG.
std::string_view extension_for(std::string_view mime_type) {
  if (mime_type == "image/webp") return extension::webp;
  if (mime_type == "image/ktx2") return extension::basisu;
  return mime_type == "image/avif" ? extension::avif : "";
}

/// Gives the MIME type of what the bytes hold, or nothing where they are no image that a GLB may have.
std::string_view check_content(ByteView bytes, const Where& where, Inspection& inspection) {
  const auto side_fits = [&](std::uint64_t width, std::uint64_t height) {
    const std::uint64_t side = std::max(width, height), most = inspection.profile[Limit::image_side];
    inspection.stats.image_side = std::max(inspection.stats.image_side, side);
    if (side > most)
      inspection.findings.add(bad_image, where, "{} x {} pixels; the limit is {} a side", width, height, most);
    return side <= most;
  };
  const std::optional<GpuImage> other = probe_gpu_image(bytes);
  if (other && inspection.reads(extension_for(other->mime_type))) {
    side_fits(other->width, other->height);
    return other->mime_type;
  }
  const std::optional<media::ImageInfo> image = media::probe_image(bytes);
  if (!image || !has_sound_header(bytes, image->format)) {
    inspection.findings.add(bad_image, where, "is not a readable PNG, grey or RGB JPEG, or WebP image");
    return {};
  }
  // WebP has no checksum, and decoding outweighs all other checks.
  if (side_fits(image->width, image->height) && image->format != ImageFormat::webp)
    check_pixels(bytes, where, inspection.findings);
  return mime_types[static_cast<std::size_t>(image->format)];
}

/// Gives the same.
std::string_view read_image(Object& object, std::size_t index, Inspection& inspection) {
  const std::optional<std::size_t> view = object.index("bufferView", inspection.views.size());
  const auto declared = object.string("mimeType", object.has("bufferView") ? Need::required : Need::optional);
  Findings& findings = inspection.findings;
  if (!object.has("bufferView") && !object.has("uri")) findings.add(bad_image, object.where, "has no data");
  if (object.has("bufferView") && object.has("uri") && inspection.profile.whole)
    object.fault("uri", "cannot be combined with a bufferView");
  ByteView bytes = read_uri(object, true, inspection);
  if (view) {
    inspection.use_view(*view, Use::image, object.where);
    bytes = inspection.views[*view].bytes;
  }
  // Decoding takes time, so it stops far past the limit on images. Views may overlap, so it also stops there.
  if (bytes.empty() || index / 4 >= inspection.profile[Limit::images]) return {};
  inspection.image_bytes += inspection.profile.whole ? bytes.size() : 0;
  if (inspection.image_bytes > inspection.most_values_read()) {
    findings.add(bad_image, object.where, "the images overlap to many times the size of the file");
    return {};
  }

  const std::string_view actual = check_content(bytes, object.where, inspection), needed = extension_for(actual);
  if (!actual.empty() && declared && declared != actual) {
    findings.add(bad_image, object.where, "is declared as {}, but holds {}", *declared, actual);
  }
  if (!needed.empty() && !inspection.declares(needed)) {
    findings.add(bad_image, object.where, "holds {}, but extensionsUsed does not list {}", actual, needed);
  }
  return actual;
}

void read_sampler(Object& object) {
  object.code("magFilter", {9728, 9729});
  object.code("minFilter", {9728, 9729, 9984, 9985, 9986, 9987});
  for (const char* key : {"wrapS", "wrapT"}) object.code(key, {33071, 33648, 10497});
}

void read_texture(Object& texture, std::span<const std::string_view> images, std::size_t samplers) {
  const auto read_source = [&](Object& object, std::string_view through) {
    const std::optional<std::size_t> source = object.index("source", images.size());
    if (!source || images[*source].empty()) return;
    if (const std::string_view needed = extension_for(images[*source]); needed != through) {
      object.fault("source", "is an image of type {}, which belongs in {}", images[*source],
                   needed.empty() ? "the texture's own source" : needed);
    }
  };
  texture.index("sampler", samplers);
  read_source(texture, "");
  for (const std::string_view name : {extension::webp, extension::basisu, extension::avif})
    texture.extension(name, [&](Object& object) { read_source(object, name); });
}

}  // namespace

void check_textures(Object& root, Inspection& inspection) {
  std::vector<std::string_view> images;
  std::vector<bool> samplers;
  std::vector<bool> textures;
  check_each(root, "images", images,
             [&](Object& object, std::size_t i) { images[i] = read_image(object, i, inspection); });
  check_each(root, "samplers", samplers, [](Object& object, std::size_t) { read_sampler(object); });
  check_each(root, "textures", textures,
             [&](Object& object, std::size_t) { read_texture(object, images, samplers.size()); });
  inspection.stats.images = images.size();
}

}  // namespace gg::contract
