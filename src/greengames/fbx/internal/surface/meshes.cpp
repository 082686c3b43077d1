#include <algorithm>
#include <map>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fbx {
namespace {

/// One mesh of the model: a geometry as some nodes draw it. Instances differ in materials and geometric transform.
struct Variant {
  std::vector<int> nodes;
  std::vector<int> materials;  ///< The model's, by the geometry's slot; at least one.
  Mesh mesh;
  Binding binding;
};

/// All that is made of one geometry object.
struct GeometryUses {
  std::vector<Variant> variants;
  std::vector<std::string> unsound;
};

/// Converts each material when it is first needed.
class Palette {
 public:
  Palette(const ObjectGraph& document, bool images, Model& model) : document_(document) {
    if (images) textures_.emplace(document, model.images);
  }

  [[nodiscard]] std::vector<int> of_node(int object) {
    std::vector<int> materials = document_.sources(object, Kind::material);
    if (materials.empty()) materials.push_back(none);
    for (int& material : materials) {
      const auto [entry, fresh] = known_.try_emplace(material, static_cast<int>(looks.size()));
      if (fresh && material == none) looks.push_back({{.name = "default", .base_color = vec4(0.8F, 0.8F, 0.8F, 1)}});
      if (fresh && material != none) looks.push_back(read_look(document_, material, textures_ ? &*textures_ : nullptr));
      material = entry->second;
    }
    return materials;
  }

  std::vector<Look> looks;

 private:
  const ObjectGraph& document_;
  std::optional<Textures> textures_;
  std::map<int, int> known_;
};

void note_names(Diagnostics& log, const std::string& what, const std::vector<std::string>& names) {
  if (!names.empty()) log.note(what + ": " + printable(listed(names)));
}

/// By geometry object.
std::map<int, GeometryUses> plan_shapes(const ObjectGraph& document, const NodeTree& scene, Palette& palette,
                                        const std::string& file, Diagnostics& log) {
  std::map<int, GeometryUses> shapes;
  std::map<std::tuple<int, std::vector<int>, std::string_view, int>, std::size_t> known;
  std::vector<std::string> hidden, curved;
  for (int index = 0; index < std::ssize(scene.nodes()); ++index) {
    const SceneNode& node = scene.nodes()[index];
    const int geometry = document.source(node.object, Kind::geometry, "Mesh");
    if (geometry == none) {
      constexpr std::array<std::string_view, 4> surfaces{"NurbsSurface", "Nurbs", "TrimNurbsSurface", "Patch"};
      if (!node.hidden && std::ranges::contains(surfaces, document.subclass(node.object))) {
        curved.push_back(document.name(node.object));
      }
    } else if (node.hidden) {
      hidden.push_back(document.name(node.object));
    } else {
      std::vector<Variant>& variants = shapes[geometry].variants;
      std::vector<int> materials = palette.of_node(node.object);
      const int bound_node = document.source(geometry, Kind::deformer, "Skin") == none ? none : index;
      const std::string_view geometric = as_text(bytes_of(std::span(&node.geometric, 1)));
      const auto [entry, fresh] = known.try_emplace({geometry, materials, geometric, bound_node}, variants.size());
      if (fresh) variants.push_back({.materials = std::move(materials)});
      variants[entry->second].nodes.push_back(index);
    }
  }
  note_names(log, "left out hidden meshes", hidden);
  if (!curved.empty()) {
    log.warning(Code::fbx_surfaces_left_out, {file}, "left out NURBS and patch surfaces: " + printable(listed(curved)),
                "convert them to polygons and export again");
  }
  return shapes;
}

void build_variant(const ObjectGraph& document, const NodeTree& scene, int object, const Geometry& geometry,
                   const std::vector<Look>& looks, Variant& variant) {
  const SceneNode& node = scene.nodes()[variant.nodes.front()];
  document.spend(geometry.corner_points.size());
  variant.binding = read_binding(document, scene, variant.nodes.front(), object, geometry.points.size());
  variant.mesh.name = document.name(object);
  if (variant.mesh.name.empty()) variant.mesh.name = document.name(node.object);

  std::vector<std::vector<std::uint32_t>> by_slot(variant.materials.size());
  for (std::uint32_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
    const std::size_t slot = geometry.material_slots.empty() ? 0 : geometry.material_slots[polygon];
    by_slot[slot < by_slot.size() ? slot : 0].push_back(polygon);
  }
  const auto length_scale = static_cast<float>(scene.length_scale());
  for (std::size_t slot = 0; slot < by_slot.size(); ++slot) {
    if (by_slot[slot].empty()) continue;
    const int material = variant.materials[slot];
    Primitive primitive =
        make_primitive(document, geometry, by_slot[slot], looks[material].uv_sets, variant.binding.points);
    primitive.material = material;
    transform_primitive(primitive, mat4(node.geometric));
    for (vec3& position : primitive.positions) position *= length_scale;
    if (variant.binding.inside_out) flip_triangles(primitive);
    variant.mesh.primitives.push_back(std::move(primitive));
  }
}

void add_materials(std::vector<Look>& looks, const ReadOptions& options, Model& model, Diagnostics& log) {
  std::vector<SeparateMaps> maps;
  std::vector<std::string> unmerged;
  for (Look& look : looks) {
    const int opacity = look.maps.opacity.image;
    if (look.maps.roughness.image != none || look.maps.metalness.image != none || look.maps.bump.image != none ||
        (opacity != none && opacity != look.material.texture(TextureSlot::base_color).image)) {
      unmerged.push_back(look.material.name);
    }
    maps.push_back(look.maps);
    model.materials.push_back(std::move(look.material));
  }
  if (options.merge_maps) return options.merge_maps(model, maps);
  note_names(log, "left out the separate opacity, roughness, metalness or bump images of materials", unmerged);
}

}  // namespace

void add_meshes(const ObjectGraph& document, const NodeTree& scene, const ReadOptions& options, Model& model,
                Diagnostics& log, const Host& host) {
  Palette palette(document, options.images, model);
  std::map<int, GeometryUses> planned = plan_shapes(document, scene, palette, options.file, log);
  std::vector<std::pair<int, GeometryUses>> shapes(std::move_iterator(planned.begin()),
                                                   std::move_iterator(planned.end()));
  host.for_each(shapes.size(), [&](std::size_t i) {
    auto& [object, shape] = shapes[i];
    const Geometry geometry = read_geometry(document, object);
    for (Variant& variant : shape.variants) build_variant(document, scene, object, geometry, palette.looks, variant);
    shape.unsound = geometry.unsound;
    if (shape.variants.front().binding.stray_weights) shape.unsound.emplace_back("Weights");
  });

  std::vector<std::string> dual_quaternion;
  for (auto& [object, shape] : shapes) {
    if (!shape.unsound.empty()) {
      log.warning(Code::fbx_layer_mismatch, {options.file},
                  "mesh \"" + printable(shape.variants.front().mesh.name) +
                      "\" has arrays that do not fit its vertices: " + listed(shape.unsound),
                  "check how it looks; if it is wrong, export it again");
    }
    for (Variant& variant : shape.variants) {
      const bool skinned = !variant.binding.skin.joints.empty();
      for (const int node : variant.nodes) {
        model.nodes[node].mesh = static_cast<int>(model.meshes.size());
        if (skinned) model.nodes[node].skin = static_cast<int>(model.skins.size());
      }
      if (variant.binding.dual_quaternion) dual_quaternion.push_back(variant.mesh.name);
      if (skinned) model.skins.push_back(std::move(variant.binding.skin));
      model.meshes.push_back(std::move(variant.mesh));
    }
  }
  add_materials(palette.looks, options, model, log);
  note_names(log, "dual-quaternion skinning became linear, which thins twisted joints", dual_quaternion);
}

}  // namespace gg::fbx
