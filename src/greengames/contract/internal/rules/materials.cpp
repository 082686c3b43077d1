#include <utility>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

using media::ImageFormat;

constexpr Rule bad_image{Code::bad_images, "import it, which converts and scales its images"};
constexpr Rule damaged_pixels{
    Code::bad_images, "export the model again with a sound copy of the image", {}, Severity::warning};

/// In the order of `ImageFormat`.
constexpr std::array<std::string_view, 3> mime_types{"image/png", "image/jpeg", "image/webp"};
constexpr std::array<std::string_view, 3> alpha_modes{"OPAQUE", "MASK", "BLEND"};

void check_pixels(ByteView bytes, const Where& where, Findings& findings) {
  try {
    media::check_image(bytes, "");
  } catch (const Refusal& refusal) {
    findings.add(damaged_pixels, where, "{}", refusal.diagnostic.message);
  }
}

std::optional<ImageFormat> read_image(Object& object, std::size_t index, Inspection& inspection) {
  const std::optional<std::size_t> view = object.index("bufferView", inspection.views.size());
  const auto declared = object.string("mimeType", object.has("bufferView") ? Need::required : Need::optional);
  Findings& findings = inspection.findings;
  if (!object.has("bufferView") && !object.has("uri")) findings.add(bad_image, object.where, "has no data");
  if (!view) return std::nullopt;
  inspection.use_view(*view, Use::image, object.where);
  const ByteView bytes = inspection.views[*view].bytes;
  // Decoding takes time, so it stops far past the limit on images.
  if (bytes.empty() || index / 4 >= inspection.profile[Limit::images]) return std::nullopt;

  const std::optional<media::ImageInfo> image = media::probe_image(bytes);
  if (!image || !has_sound_header(bytes, image->format)) {
    findings.add(bad_image, object.where, "is not a readable PNG, grey or RGB JPEG, or WebP image");
    return std::nullopt;
  }
  const int side = std::max(image->width, image->height);
  inspection.stats.image_side = std::max<std::uint64_t>(inspection.stats.image_side, side);
  if (std::cmp_greater(side, inspection.profile[Limit::image_side])) {
    findings.add(bad_image, object.where, "{} x {} pixels; the limit is {} a side", image->width, image->height,
                 inspection.profile[Limit::image_side]);
  } else if (image->format != ImageFormat::webp) {  // WebP has no checksum, and decoding outweighs all other checks.
    check_pixels(bytes, object.where, findings);
  }
  const std::string_view actual = mime_types[static_cast<std::size_t>(image->format)];
  if (declared && declared != actual) {
    findings.add(bad_image, object.where, "is declared as {}, but holds {}", *declared, actual);
  }
  if (image->format == ImageFormat::webp && !inspection.declares(Extension::webp)) {
    findings.add(bad_image, object.where, "is WebP, but extensionsUsed does not list EXT_texture_webp");
  }
  return image->format;
}

void read_sampler(Object& object) {
  object.code("magFilter", {9728, 9729});
  object.code("minFilter", {9728, 9729, 9984, 9985, 9986, 9987});
  for (const char* key : {"wrapS", "wrapT"}) object.code(key, {33071, 33648, 10497});
}

void read_texture(Object& texture, const std::vector<std::optional<ImageFormat>>& images, std::size_t samplers) {
  const auto read_source = [&](Object& object, bool webp) {
    const std::optional<std::size_t> source = object.index("source", images.size());
    if (source && images[*source] && (images[*source] == ImageFormat::webp) != webp) {
      object.fault("source", "is a {} image; it must be {}", media::name_of(*images[*source]),
                   webp ? "WebP" : "PNG or JPEG");
    }
  };
  texture.index("sampler", samplers);
  read_source(texture, false);
  texture.extension(Extension::webp, [&](Object& object) { read_source(object, true); });
}

/// Gives the number of UV sets that its textures need.
std::uint64_t read_material(Object& material, std::size_t textures) {
  std::uint64_t uv_sets = 0;
  const auto read_slot = [&](Object& slot) {
    slot.index("index", textures, Need::required);
    uv_sets = std::max(uv_sets, slot.size("texCoord", 0).value_or(0) + 1);
  };
  std::array<double, 4> color{};
  material.child("pbrMetallicRoughness", Need::optional, [&](Object& pbr) {
    pbr.numbers("baseColorFactor", color, 0, 1);
    pbr.number("metallicFactor", 0, 1);
    pbr.number("roughnessFactor", 0, 1);
    pbr.child("baseColorTexture", Need::optional, read_slot);
    pbr.child("metallicRoughnessTexture", Need::optional, read_slot);
  });
  material.child("normalTexture", Need::optional, [&](Object& slot) {
    read_slot(slot);
    slot.number("scale");
  });
  material.child("occlusionTexture", Need::optional, [&](Object& slot) {
    read_slot(slot);
    slot.number("strength", 0, 1);
  });
  material.child("emissiveTexture", Need::optional, read_slot);
  material.numbers("emissiveFactor", std::span(color).first(3), 0, 1);
  material.word("alphaMode", alpha_modes);
  material.number("alphaCutoff", 0);
  material.boolean("doubleSided");
  material.extension(Extension::unlit, [](Object&) {});
  material.extension(Extension::emissive_strength, [](Object& object) { object.number("emissiveStrength", 0); });
  return uv_sets;
}

}  // namespace

void check_materials(Object& root, Inspection& inspection) {
  std::vector<std::optional<ImageFormat>> images;
  std::vector<bool> samplers;
  std::vector<bool> textures;
  check_each(root, "images", images,
             [&](Object& object, std::size_t i) { images[i] = read_image(object, i, inspection); });
  check_each(root, "samplers", samplers, [](Object& object, std::size_t) { read_sampler(object); });
  check_each(root, "textures", textures,
             [&](Object& object, std::size_t) { read_texture(object, images, samplers.size()); });
  check_each(root, "materials", inspection.uv_sets_needed, [&](Object& object, std::size_t i) {
    inspection.uv_sets_needed[i] = read_material(object, textures.size());
  });
  inspection.stats.images = images.size();
  inspection.stats.materials = inspection.uv_sets_needed.size();
}

}  // namespace gg::contract
