#include "greengames/sources/listings.hpp"

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/sources/internal/listing.hpp"
#include "greengames/sources/limits.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/text/uri.hpp"

namespace gg::sources {
namespace {

struct Lister {
  const FileSource& files;
  int most_levels;
  Listing listing;
  std::size_t seen = 0;

  void add_file(const Path& path, bool may_be_map) {
    const Path stem = path.stem();
    listing.files.emplace(name_key(stem.string()), path);
    if (!is_image_file(path)) return;
    // Sites that convert a model's textures add the new extension to the old: "skin.tga.png".
    if (is_image_file(stem)) listing.files.emplace(name_key(stem.stem().string()), path);
    if (!may_be_map) return;
    const MapName name(stem.string());
    if (name.is_other) return;
    listing.color_maps.emplace(name.subject, path);
    if (name.is_atlas) listing.atlases.push_back(path);
  }

  void add_folder(const Path& folder, int level, bool may_hold_maps) {
    if (seen > limits::searched_entries) return;
    std::vector<FolderEntry> entries;
    try {
      entries = files.list(folder);
    } catch (const Refusal&) {
      return;
    }
    seen += entries.size();
    for (const FolderEntry& entry : entries) {
      const Path path = folder / entry.name;
      if (entry.kind != FileKind::folder) {
        add_file(path, may_hold_maps && !entry.name.starts_with('.'));
        continue;
      }
      if (level == 0) listing.folders.emplace(name_key(entry.name), path);
      if (level == 0 && is_named_for_textures(entry.name)) listing.texture_folders.push_back(path);
      if (level < most_levels && !entry.name.starts_with('.'))
        add_folder(path, level + 1, may_hold_maps && !MapName(entry.name).is_other);
    }
  }
};

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = fold_case(percent_decoded(name));
  std::ranges::replace(key, ' ', '_');
  return key;
}

bool is_named_for_textures(std::string_view folder) { return ascii_lower(folder).starts_with("textur"); }

const Listing& Listings::of(const Path& folder, int levels, const FileSource& files) {
  std::unique_lock finding(mutex_);
  Slot& slot = slots_[{folder, levels}];
  finding.unlock();
  const std::scoped_lock filling(slot.filling);
  if (!slot.listing) {
    Lister lister{files, levels};
    lister.add_folder(folder, 0, levels > 0);
    slot.listing = std::make_shared<const Listing>(std::move(lister.listing));
  }
  return *slot.listing;
}

}  // namespace gg::sources
