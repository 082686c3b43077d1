#include <algorithm>
#include <set>

#include "greengames/game/layout.hpp"
#include "greengames/import/internal/storing.hpp"

namespace gg::import {

GameLock::GameLock(const Path& game) {
  const FileSource& disk = system_files();
  if (!disk.exists(game / game::manifest_path)) {
    const Path above = disk.resolve(game).parent_path();
    make_folders(above);
    if (!disk.is_same(above, game)) above_.emplace(above);
  }
  own_.emplace(game);
}

void Transaction::commit(const Path& game) const {
  if (!system_files().exists(game)) {
    FilesByName files;
    for (const auto& [path, content] : writes) files[path] = content;
    return write_new_folder(system_files().resolve(game), files);
  }
  std::vector<StagedFile> staged;
  std::set<Path> folders{game};
  for (const auto& [path, content] : writes) {
    staged.emplace_back(game / path, content);
    folders.insert((game / path).parent_path());
  }
  for (StagedFile& file : staged) file.commit();
  for (const std::string& path : removals) {
    // On a disk that ignores letter case, "a.PNG" names the new "a.png".
    const auto is_new = [&](const auto& write) { return system_files().is_same(game / write.first, game / path); };
    if (std::ranges::none_of(writes, is_new)) remove_file(game / path);
  }
  for (const Path& folder : folders) remove_leftovers(folder);
}

}  // namespace gg::import
