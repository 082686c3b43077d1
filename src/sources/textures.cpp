#include "greengames/sources/textures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "greengames/core/parallel.hpp"
#include "greengames/media/image.hpp"
#include "greengames/model/edit.hpp"

namespace gg::sources {
namespace {

/// A file is read once, however many images name it.
struct Candidate {
  Path path;
  Bytes bytes;
  std::string fault;  ///< Empty where it decodes.
  int image = none;   ///< The first that took it.

  void load() {
    if (!bytes.empty() || !fault.empty()) return;
    try {
      bytes = read_file(path);
      (void)media::decode_image(bytes, path.string());
    } catch (const Refusal& refusal) {
      bytes = {};
      fault = refusal.diagnostic.message;
    }
  }
};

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

class Loader {
 public:
  Loader(Source& source, SearchArea& area, Diagnostics& log) : source_(source), area_(area), log_(log) {}

  /// Decodes each image's likeliest file, side by side.
  void preload() {
    for (const Image& image : source_.model.images) {
      if (!image.bytes.empty() || image.path.empty()) continue;
      if (const auto path = area_.find(image.path, true)) candidate(*path);
    }
    std::vector<Candidate*> all;
    all.reserve(candidates_.size());
    for (auto& [path, file] : candidates_) all.push_back(&file);
    parallel_for(all.size(), [&](std::size_t i) { all[i]->load(); });
  }

  /// The image that materials should use in place of `index`: itself, an earlier one of the same file, or `none`.
  int resolve(int index) {
    Image& image = source_.model.images[index];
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

    const Place place{source_.files.front().string()};
    const std::string& name = image.path.empty() ? image.name : image.path;
    if (fault.empty()) {
      log_.warning("GB847", place,
                   fmt::format("texture \"{}\" was not found and is left out; {}", name, area_.places(name)),
                   "put the image beside the model, and import it again");
    } else {
      log_.warning("GB848", place, fmt::format("texture \"{}\" is left out: {}", name, fault),
                   "save it as a PNG of the same name beside the model, and import it again");
    }
    return none;
  }

 private:
  Candidate& candidate(const Path& path) { return candidates_.try_emplace(path, Candidate{path}).first->second; }

  int take(const Path& path, int index) {
    Candidate& file = candidate(path);
    if (file.image == none) {
      file.image = index;
      source_.model.images[index].bytes = std::move(file.bytes);
      source_.files.push_back(path);
    }
    return file.image;
  }

  Source& source_;
  SearchArea& area_;
  Diagnostics& log_;
  std::map<Path, Candidate> candidates_;
};

}  // namespace

void load_textures(Source& source, SearchArea& area, Diagnostics& log) {
  Loader loader(source, area, log);
  loader.preload();
  std::vector<int> replacements(source.model.images.size());
  for (int i = 0; i < std::ssize(replacements); ++i) replacements[i] = loader.resolve(i);
  for (Material& material : source.model.materials) {
    for (const TextureSlot slot : texture_slots) {
      Texture& texture = material.texture(slot);
      if (texture.image == none) continue;
      texture.image = replacements[texture.image];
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
