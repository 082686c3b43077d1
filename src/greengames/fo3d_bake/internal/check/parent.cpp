#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d_bake/internal/check/project.hpp"
#include "greengames/model/hierarchy.hpp"

namespace gg::fo3d_bake {
namespace {

using fo3d::Link;
using fo3d::Override;

/// Whether the mesh that a `Texture Parent` copies from has a texture in that slot under any layer values.
/// True for a mesh that is missing, which has an error of its own.
bool can_supply(const Model& model, const std::vector<const Link*>& links, const Override& wanted) {
  const std::vector<int> depths = Tree(model.nodes).depths();
  int source = none;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none || (source != none && depths[source] <= depths[node])) continue;
    if (wanted.source.selects(fo3d::mesh_name(model, node))) source = node;
  }
  if (source == none) return true;
  if (wanted.slot == 0 && diffuse_image(model, model.meshes[model.nodes[source].mesh].primitives.front()) != none)
    return true;
  const std::string& mesh = fo3d::mesh_name(model, source);
  return std::ranges::any_of(links, [&](const Link* link) {
    return std::ranges::any_of(
        link->overrides, [&](const Override& rule) { return rule.slot == wanted.slot && rule.mesh.selects(mesh); });
  });
}

}  // namespace

std::vector<const Link*> own_links(const fo3d::Description& description) {
  std::vector<const Link*> links{&description.root};
  for (const Link& link : description.links) {
    if (link.kind == fo3d::LinkKind::root) links.push_back(&link);
  }
  return links;
}

bool check_without_parent(Project& project, const Unit& unit, bool syntax_only, Findings& log) {
  const fo3d::Description& description = unit.description();
  const Reporter report = project.reporter(description, log);
  const std::vector<const Link*> links = own_links(description);
  bool needs_parent = false;
  for (const Link* link : links) {
    for (const Override& rule : link->overrides) {
      if (!rule.from_parent) continue;
      needs_parent = true;
      report.blaming(blame_of(description, *link))
          .error(Code::nothing_to_inherit, rule.source.origin, "Parent is used without a parent",
                 "use it after an Attach, or name a file");
    }
  }

  const ModelKey key = project.model_key(description.model.text);
  if (syntax_only || !project.cache.exists(key.first)) return needs_parent;
  const Model* model = project.cache.model(key).model.get();
  if (model == nullptr) return needs_parent;
  require_own_textures(report, description.model, *model, std::array{&description.root});
  for (const Link& link : description.links) {
    if (link.kind != fo3d::LinkKind::child) continue;
    for (const Override& rule : link.overrides) {
      if (!rule.from_parent || rule.slot == none || can_supply(*model, links, rule)) continue;
      report.blaming(blame_of(description, link))
          .error(Code::nothing_to_inherit, rule.source.origin,
                 fmt::format("the parent's mesh has no texture in slot {}", rule.slot),
                 "give it one with Texture, or copy from another mesh with Parent_ and its name");
    }
  }
  return needs_parent;
}

}  // namespace gg::fo3d_bake
