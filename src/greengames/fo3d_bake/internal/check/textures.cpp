#include <algorithm>

#include "greengames/fo3d_bake/internal/check/project.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::fo3d_bake {

int diffuse_image(const Model& model, const Primitive& primitive) {
  return primitive.material == none ? none : model.materials[primitive.material].texture(TextureSlot::base_color).image;
}

bool keeps_own_texture(std::string_view mesh, std::span<const fo3d::Link* const> standing) {
  const auto selects = [&](const fo3d::Word& name) { return name.selects(mesh); };
  return std::ranges::none_of(standing, [&](const fo3d::Link* link) {
    return std::ranges::any_of(link->disabled_meshes, selects) ||
           std::ranges::any_of(link->overrides,
                               [&](const fo3d::Override& rule) { return rule.slot == 0 && selects(rule.mesh); });
  });
}

void require_own_textures(const Reporter& report, const fo3d::Word& file, const Model& model,
                          std::span<const fo3d::Link* const> standing) {
  const Packs& packs = report.packs;
  std::map<std::string, std::vector<std::string>> meshes_by_texture;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    const int image = diffuse_image(model, primitive);
    if (image == none || !model.images[image].bytes.empty()) return;
    const std::string name = fo3d::beside(file.text, model.images[image].path);
    const std::string& mesh = fo3d::mesh_name(model, node);
    if (!packs.cache.exists(packs.path_of(name)) && keeps_own_texture(mesh, standing))
      index_or_add(meshes_by_texture[name], mesh);
  });
  for (auto& [name, meshes] : meshes_by_texture) {
    Blame blame = report.blame;
    blame.kind = Blame::Kind::texture;
    blame.mesh_file = file.text;
    blame.meshes = std::move(meshes);
    report.blaming(std::move(blame)).missing(file.origin, "material's texture", name);
  }
}

}  // namespace gg::fo3d_bake
