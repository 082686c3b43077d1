#include <fmt/format.h>

#include <atomic>

#include "greengames/core/codes.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/sources/image.hpp"
#include "greengames/sources/internal/textures.hpp"

namespace gg::sources {
namespace {

/// Empties an embedded image that does not decode, and says why.
std::string check_embedded(Image& image, const Host& host) {
  try {
    image.bytes = decodable_image(std::move(image.bytes), image.name, host);
    if (!image.bytes.empty()) media::check_image(image.bytes, image.name);
    return {};
  } catch (const Refusal& refusal) {
    image.bytes = {};
    return refusal.diagnostic.message;
  }
}

}  // namespace

void TextureFinder::Candidate::load(const Host& host) {
  if (!bytes.empty() || !fault.empty()) return;
  try {
    bytes = host.files().read(path);
    content = content_of(bytes);
    bytes = decodable_image(std::move(bytes), path.string(), host);
    // Decoding a huge image takes seconds, and fitting will do it again.
    constexpr int largest_tried_side = 2048;
    const media::ImageInfo info = media::probe_image(bytes).value_or(media::ImageInfo());
    if (std::max(info.width, info.height) > largest_tried_side) return media::check_image(bytes, path.string());
    media::check_decodes(bytes, path.string());
  } catch (const Refusal& refusal) {
    bytes = {};
    fault = refusal.diagnostic.message;
    if (refusal.diagnostic.code == Code::lfs_pointer) fault += "; " + refusal.diagnostic.fix;
  }
}

void TextureFinder::preload() {
  for (const Image& image : images_) {
    if (!image.bytes.empty() || image.path.empty()) continue;
    if (const auto path = reading_.area.find(image.path, true)) candidate(*path);
  }
  std::vector<Candidate*> all;
  all.reserve(candidates_.size());
  for (auto& [path, file] : candidates_) all.push_back(&file);
  const Host& host = reading_.host;
  std::atomic<std::uint64_t> done = 0;
  host.for_each(all.size(), [&](std::size_t i) {
    all[i]->load(host);
    host.report({Stage::reading, reading_.file, ++done, all.size()});
  });
}

int TextureFinder::resolve(int index) {
  const auto [entry, added] = resolved_.try_emplace(index);
  if (added) entry->second = search(index);
  return entry->second;
}

int TextureFinder::search(int index) {
  Image& image = images_[index];
  std::string fault = check_embedded(image, reading_.host);
  if (!image.bytes.empty()) return index;

  const auto usable = [&](const Path& path) {
    Candidate& file = candidate(path);
    if (file.image == none) file.load(reading_.host);
    if (fault.empty() && !file.fault.empty()) fault = reading_.area.relative(path) + ": " + file.fault;
    return file.fault.empty();
  };
  if (const auto written = reading_.area.as_written(image.path); written && usable(*written))
    return take(*written, index);
  for (const Path& path : image.path.empty() ? std::vector<Path>{} : reading_.area.by_name(image.path, true)) {
    if (!usable(path)) continue;
    reading_.log.note(fmt::format("used {} for texture \"{}\"", reading_.area.relative(path), image.path));
    return take(path, index);
  }
  warn(image, fault);
  return none;
}

int TextureFinder::take(const Path& path, int index) {
  Candidate& file = candidate(path);
  if (file.image == none) {
    file.image = index;
    reading_.use(path, file.content);
    images_[index].bytes = std::move(file.bytes);
  }
  return file.image;
}

void TextureFinder::warn(const Image& image, const std::string& fault) {
  const std::string& name = image.path.empty() ? image.name : image.path;
  // Merging maps may have looked for it already.
  if (!reading_.textures_left_out.emplace(name, fault).second) return;
  const bool missing = fault.empty();
  if (missing && !image.path.empty()) reading_.source.not_found.push_back(image.path);
  const std::string message =
      missing ? fmt::format("texture \"{}\" was not found and is left out; {}", name, reading_.area.places(name))
              : fmt::format("texture \"{}\" is left out: {}", name, fault);
  reading_.log.warning(missing ? Code::texture_missing : Code::texture_undecodable, {reading_.file}, message,
                       missing ? "put the image beside the model, and import it again"
                               : "save it as a PNG of the same name beside the model, and import it again");
}

void load_textures(Reading& reading) {
  Model& model = reading.source.model;
  TextureFinder finder(model.images, reading);
  finder.preload();
  for (Material& material : model.materials) {
    for_each_texture(material, [&](Texture& texture) {
      if (texture.image == none) return;
      texture.image = finder.resolve(texture.image);
      if (texture.image != none) return;
      texture = {};
      // These factors only scale their maps. Alone, they would make the whole surface glow or turn to metal.
      if (&texture == &material.texture(TextureSlot::emissive)) material.emissive = vec3(0);
      if (&texture == &material.texture(TextureSlot::metallic_roughness)) material.metallic = 0;
    });
    for (MaterialExtension& extension : material.extensions)
      std::erase_if(extension.maps, [](const ExtensionMap& map) { return map.texture.image == none; });
  }
  drop_unused(model);
}

}  // namespace gg::sources
