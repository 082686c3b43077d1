#include "greengames/fo3d_bake/internal/packs.hpp"

#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {

std::string Packs::path_of(const std::string& name, std::set<std::string>* looked_at) const {
  for (const std::string& prefix : prefixes_) {
    std::string path = fo3d::beside(prefix, name);
    if (looked_at != nullptr) looked_at->insert(path);
    if (prefixes_.size() == 1 || cache.exists(path)) return path;
  }
  return fo3d::beside(prefixes_.front(), name);
}

const std::string& Packs::closest_to(const std::string& name) const {
  constexpr std::size_t most_compared = 2000;
  const auto [closest, is_new] = closest_.try_emplace(name);
  if (!is_new) return closest->second;
  const std::string extension = lower_extension(name);
  const auto [listing, is_unread] = listings_.try_emplace(fo3d::beside(name, '*' + extension));
  std::vector<std::string>& names = listing->second;
  for (std::size_t pack = 0; is_unread && pack < prefixes_.size(); ++pack) {
    const Path folder = Path(fo3d::beside(prefixes_[pack], name)).parent_path();
    try {
      for (const FolderEntry& entry : cache.host.files().list(folder)) {
        if (names.size() < most_compared && lower_extension(entry.name) == extension) names.push_back(entry.name);
      }
    } catch (const Refusal&) {
      continue;  // Its folder is missing too.
    }
  }
  return closest->second = closest_name(Path(name).filename().string(), names);
}

}  // namespace gg::fo3d_bake
