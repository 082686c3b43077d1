#include "greengames/fo3d_bake/internal/check/project.hpp"

namespace gg::fo3d_bake {

Project::Project(Path folder, FileCache& files) : root(std::move(folder)), cache(files), prefix_((root / "").string()) {
  const std::string file = path_of(std::string(settings_file_name));
  if (!cache.exists(file)) return;
  Diagnostics faults;
  try {
    settings = parse_settings(as_text(*cache.bytes(file, limits::mebibyte)), cache.locator.shown(file), faults);
  } catch (const Refusal& refusal) {
    faults.add(refusal.diagnostic);
  }
  for (const Diagnostic& fault : faults.items()) settings_faults.push_back({fault});
}

Unit& Project::unit(const std::string& name) {
  Unit& unit = units_[name];
  if (unit.parsed) return unit;
  unit.files.insert(path_of(std::string(settings_file_name)));
  const auto read = [&](const std::string& file) {
    return as_text(*cache.bytes(*unit.files.insert(path_of(file)).first, most_expanded_bytes));
  };
  unit.parsed = std::make_shared<Parsed>(parse(name, settings, read, cache.locator, root, unit.log));
  return unit;
}

Unit* Project::child_of(const fo3d::Link& link) {
  const std::string& name = link.resource.text;
  if (link.kind != fo3d::LinkKind::child || !fo3d::is_description_name(name)) return nullptr;
  return cache.exists(path_of(name)) ? &unit(name) : nullptr;
}

}  // namespace gg::fo3d_bake
