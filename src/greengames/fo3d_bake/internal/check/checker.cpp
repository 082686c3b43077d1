#include "greengames/fo3d_bake/internal/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/syntax/settings_file.hpp"

namespace gg::fo3d_bake {
namespace {

/// Walks the descriptions that one attaches, and refuses cycles and chains that are too long.
class Gatherer {
 public:
  explicit Gatherer(Verdict& verdict) : verdict_(verdict) {}

  /// Returns the length of the longest chain of attachments below `unit`.
  int visit(Unit& unit) {
    verdict_.units.push_back(&unit);
    open_.push_back(&unit);
    Reporter report = verdict_.project->reporter(unit.description(), verdict_.log);
    int height = 0;
    for (const fo3d::Link& link : unit.description().links) {
      Unit* child = verdict_.project->child_of(link);
      if (child == nullptr) continue;
      report.blame = blame_of(unit.description(), link);
      if (const auto first = std::ranges::find(open_, child); first != open_.end()) {
        std::string cycle;
        for (const Unit* step : std::span(first, open_.end())) cycle += step->description().name() + " > ";
        report.error(Code::attachment_cycle, link.resource.origin,
                     fmt::format("attachment cycle: {}{}", cycle, link.resource.text),
                     "remove one Attach of the cycle");
        continue;
      }
      const auto known = heights_.find(child);
      if (std::ssize(open_) + (known != heights_.end() ? known->second : 0) > fo3d::most_nesting) {
        report.error(Code::description_too_large, link.resource.origin,
                     fmt::format("more than the limit of {} nested attachments", fo3d::most_nesting),
                     "attach the parts nearer to the top");
        continue;
      }
      height = std::max(height, 1 + (known != heights_.end() ? known->second : visit(*child)));
    }
    open_.pop_back();
    return heights_[&unit] = height;
  }

 private:
  Verdict& verdict_;
  std::vector<const Unit*> open_;
  std::map<const Unit*, int> heights_;
};

void add_model_files(Project& project, const fo3d::Description& description, std::set<ModelKey>& keys) {
  const auto add = [&](const fo3d::Word& file) {
    if (file.text.empty() || fo3d::is_description_name(file.text)) return;
    if (ModelKey key = project.model_key(file.text); project.cache.exists(key.first)) keys.insert(std::move(key));
  };
  add(description.model);
  for (const auto& [key, animation] : description.animations) add(animation.file);
  for (const fo3d::Cut& cut : description.root.cuts) add(cut.file);
  for (const fo3d::Link& link : description.links) {
    if (link.kind == fo3d::LinkKind::child) add(link.resource);
    for (const fo3d::Cut& cut : link.cuts) add(cut.file);
  }
}

}  // namespace

std::set<std::string> Verdict::files() const {
  std::set<std::string> all(std::from_range, project->settings_files);
  for (const Unit* unit : units) all.insert_range(unit->files);
  return all;
}

fo3d::Bundle Verdict::bundle() const {
  FileCache& cache = project->cache;
  fo3d::Bundle bundle{project->settings, units.front()->description().name()};
  for (const Unit* unit : units) {
    bundle.descriptions[unit->description().name()] = {unit->parsed, &unit->description()};
    for (const std::string& name : unit->attached_meshes) {
      bundle.descriptions[name] = std::make_shared<fo3d::Description>(fo3d::Description{{{name}}, {name}});
    }
    for (const std::string& name : unit->models) bundle.models[name] = cache.model(project->model_key(name)).model;
    for (const std::string& name : unit->cut_files) bundle.shapes[name] = cache.shapes(project->model_key(name));
    for (const std::string& name : unit->textures) {
      bundle.textures[name] = cache.bytes(project->path_of(name), limits::source_bytes);
    }
  }
  return bundle;
}

Project& Checker::project_of(const Path& description) {
  const Path folder = description.parent_path();
  Project*& project = by_folder_[folder.string()];
  if (project != nullptr) return *project;
  const auto has_settings = [&](const Path& place) { return cache.exists(place / settings_file_name); };
  Path root = folder;
  while (!has_settings(root) && root.has_relative_path()) root = root.parent_path();
  if (!has_settings(root)) root = folder;
  project = &projects_.try_emplace(root, root, cache).first->second;
  return *project;
}

std::vector<Verdict> Checker::check(std::span<const Path> descriptions) {
  std::vector<Verdict> verdicts;
  std::set<const Unit*> seen;
  std::set<ModelKey> models;
  for (const Path& path : descriptions) {
    cache.host.check_cancelled();
    Verdict& verdict = verdicts.emplace_back(path, &project_of(path));
    Project& project = *verdict.project;
    Gatherer(verdict).visit(project.unit(path.lexically_relative(project.root).string()));
    for (const Unit* unit : verdict.units) {
      if (!syntax_only_ && seen.insert(unit).second) add_model_files(project, unit->description(), models);
    }
  }
  cache.preload(models);

  std::uint64_t done = 0;
  for (Verdict& verdict : verdicts) {
    cache.host.report({Stage::checking, verdict.path.string(), done++, verdicts.size()});
    Project& project = *verdict.project;
    const Unit& own = *verdict.units.front();
    verdict.lack = check_without_parent(project, own, syntax_only_, verdict.log) ? "uses Parent" : own.parsed->lack;
    verdict.log.append_range(project.settings_faults);
    if (for_engine_ && project.settings.metres) {
      verdict.log.push_back({{Severity::warning,
                              Code::engine_format,
                              {cache.locator.shown(project.settings_files.front())},
                              "the engine keeps each file's own units and axes",
                              R"(remove "space", and export every mesh in the same units, with Y up)"}});
    }
    for (Unit* unit : verdict.units) {
      if (!syntax_only_) check_resources(project, *unit);
      if (for_engine_) check_for_engine(project, *unit);
      verdict.log.append_range(unit->log);
    }
  }
  return verdicts;
}

}  // namespace gg::fo3d_bake
