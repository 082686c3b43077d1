#include "greengames/sources/texture_finder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/parallel.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/edit.hpp"

namespace gg::sources {
namespace {

/// Empties an embedded image that does not decode, and says why.
std::string check_embedded(Image& image) {
  try {
    if (!image.bytes.empty()) media::check_image(image.bytes, image.name);
    return {};
  } catch (const Refusal& refusal) {
    image.bytes = {};
    return refusal.diagnostic.message;
  }
}

}  // namespace

void TextureFinder::Candidate::load() {
  if (!bytes.empty() || !fault.empty()) return;
  try {
    bytes = read_file(path);
    (void)media::decode_image(bytes, path.string());
  } catch (const Refusal& refusal) {
    bytes = {};
    fault = refusal.diagnostic.message;
  }
}

void TextureFinder::preload() {
  for (const Image& image : images_) {
    if (!image.bytes.empty() || image.path.empty()) continue;
    if (const auto path = area_.find(image.path, true)) candidate(*path);
  }
  std::vector<Candidate*> all;
  all.reserve(candidates_.size());
  for (auto& [path, file] : candidates_) all.push_back(&file);
  parallel_for(all.size(), [&](std::size_t i) { all[i]->load(); });
}

int TextureFinder::resolve(int index) {
  const auto [entry, added] = resolved_.try_emplace(index);
  if (added) entry->second = search(index);
  return entry->second;
}

int TextureFinder::search(int index) {
  Image& image = images_[index];
  std::string fault = check_embedded(image);
  if (!image.bytes.empty()) return index;

  const auto usable = [&](const Path& path) {
    Candidate& file = candidate(path);
    if (file.image == none) file.load();
    if (fault.empty() && !file.fault.empty()) fault = area_.relative(path) + ": " + file.fault;
    return file.fault.empty();
  };
  if (const auto written = area_.as_written(image.path); written && usable(*written)) return take(*written, index);
  for (const Path& path : image.path.empty() ? std::vector<Path>{} : area_.by_name(image.path, true)) {
    if (!usable(path)) continue;
    log_.note(fmt::format("used {} for texture \"{}\"", area_.relative(path), image.path));
    return take(path, index);
  }
  warn(image, fault);
  return none;
}

int TextureFinder::take(const Path& path, int index) {
  Candidate& file = candidate(path);
  if (file.image == none) {
    file.image = index;
    images_[index].bytes = std::move(file.bytes);
    files_.push_back(path);
  }
  return file.image;
}

void TextureFinder::warn(const Image& image, const std::string& fault) {
  const std::string& name = image.path.empty() ? image.name : image.path;
  const bool missing = fault.empty();
  const std::string message =
      missing ? fmt::format("texture \"{}\" was not found and is left out; {}", name, area_.places(name))
              : fmt::format("texture \"{}\" is left out: {}", name, fault);
  // Merging maps may have looked for it already.
  if (std::ranges::contains(log_.items(), message, &Diagnostic::message)) return;
  log_.warning(missing ? Code::texture_missing : Code::texture_undecodable, {files_.front().string()}, message,
               missing ? "put the image beside the model, and import it again"
                       : "save it as a PNG of the same name beside the model, and import it again");
}

void load_textures(Source& source, SearchArea& area, Diagnostics& log) {
  TextureFinder finder(source.model.images, source.files, area, log);
  finder.preload();
  for (Material& material : source.model.materials) {
    for (const TextureSlot slot : texture_slots) {
      Texture& texture = material.texture(slot);
      if (texture.image == none) continue;
      texture.image = finder.resolve(texture.image);
      if (texture.image != none) continue;
      texture = {};
      // These factors only scale their maps. Alone, they would make the whole surface glow or turn to metal.
      if (slot == TextureSlot::emissive) material.emissive = vec3(0);
      if (slot == TextureSlot::metallic_roughness) material.metallic = 0;
    }
  }
  drop_unused(source.model);
}

}  // namespace gg::sources
