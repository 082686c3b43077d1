#include "greengames/fo3d_bake/internal/locator.hpp"

#include <algorithm>

namespace gg::fo3d_bake {

std::vector<Path> Locator::files_below(const Path& folder, const Path& skipped, bool (*is_wanted)(const Path&)) const {
  std::vector<Path> found;
  for (std::vector<Path> waiting{folder}; !waiting.empty();) {
    const Path current = waiting.back();
    waiting.pop_back();
    for (const FolderEntry& entry : files.entries(current)) {
      if (entry.name.starts_with('.')) continue;
      if (entry.kind != FileKind::folder) {
        if (is_wanted(entry.name)) found.push_back(current / entry.name);
      } else if (!entry.is_link && current / entry.name != skipped) {
        waiting.push_back(current / entry.name);
      }
    }
  }
  std::ranges::sort(found, {}, [](const Path& path) { return path.generic_string(); });
  return found;
}

}  // namespace gg::fo3d_bake
