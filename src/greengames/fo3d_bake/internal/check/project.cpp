#include "greengames/fo3d_bake/internal/check/project.hpp"

#include "greengames/fo3d_bake/internal/syntax/settings_file.hpp"

namespace gg::fo3d_bake {

Project::Project(Path folder, FileCache& files)
    : root(std::move(folder)), cache(files), packs(root, files), settings_files{root / settings_file_name} {
  const std::string file = settings_files.front();
  if (!cache.exists(file)) return;
  Diagnostics faults;
  try {
    SettingsFile read = parse_settings(as_text(*cache.bytes(file, limits::mebibyte)), file, cache.locator, faults);
    settings = std::move(read.settings);
    for (const Path& pack : read.roots) packs.lay_under(pack);
    settings_files.append_range(read_enum_sources(read.enum_sources, cache, settings, faults));
  } catch (const Refusal& refusal) {
    faults.add(refusal.diagnostic);
  }
  for (const Diagnostic& fault : faults.items()) settings_faults.push_back({fault});
}

Unit& Project::unit(const std::string& name) {
  Unit& unit = units_[name];
  if (unit.parsed) return unit;
  const auto read = [&](const std::string& file) {
    return as_text(*cache.bytes(packs.path_of(file, &unit.files), most_expanded_bytes));
  };
  unit.parsed = std::make_shared<Parsed>(parse(name, settings, read, packs, unit.log));
  return unit;
}

Unit* Project::child_of(const fo3d::Link& link) {
  const std::string& name = link.resource.text;
  if (link.kind != fo3d::LinkKind::child || !fo3d::is_description_name(name)) return nullptr;
  return cache.exists(path_of(name)) ? &unit(name) : nullptr;
}

}  // namespace gg::fo3d_bake
