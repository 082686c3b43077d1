#include <algorithm>
#include <map>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/material/palette.hpp"
#include "greengames/fbx/internal/report.hpp"
#include "greengames/fbx/internal/scene/user_properties.hpp"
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
  bool unused_colors = false;
};

/// All that is made of one geometry object.
struct GeometryUses {
  int object = none;
  std::vector<int> nodes;
  Points points;
  std::vector<Variant> variants;
  std::vector<std::string> unsound;
};

/// The geometries that are drawn, in file order, each with its nodes.
std::vector<GeometryUses> find_drawn(const ObjectGraph& document, const NodeTree& scene, const Visibility& visibility,
                                     const ReadOptions& options, Diagnostics& log) {
  constexpr std::array<std::string_view, 4> surfaces{"NurbsSurface", "Nurbs", "TrimNurbsSurface", "Patch"};
  std::map<int, std::vector<int>> nodes_by_geometry;
  std::vector<std::string> hidden, curved, curves;
  for (int node = 0; node < std::ssize(scene.nodes()); ++node) {
    const int object = scene.nodes()[node].object, geometry = geometry_of(document, object);
    const bool seen = visibility.is_ever_seen(node);
    if (geometry == none) {
      if (seen && std::ranges::contains(surfaces, document.subclass(object))) curved.push_back(document.name(object));
      if (seen && document.subclass(object) == "NurbsCurve") curves.push_back(document.name(object));
    } else if (options.profile.whole || document.subclass(geometry) == "Mesh") {
      if (seen) nodes_by_geometry[geometry].push_back(node);
      if (!seen) hidden.push_back(document.name(object));
    }
  }
  note_names(log, "left out hidden meshes", hidden);
  if (options.profile.whole) note_names(log, "left out NURBS curves", curves);
  if (!curved.empty()) {
    log.warning(Code::fbx_surfaces_left_out, {options.file},
                "left out NURBS and patch surfaces: " + printable(listed(curved)),
                "convert them to polygons and export again");
  }
  std::vector<GeometryUses> drawn;
  drawn.reserve(nodes_by_geometry.size());
  for (auto& [geometry, nodes] : nodes_by_geometry) drawn.push_back({geometry, std::move(nodes)});
  return drawn;
}

std::vector<DrawnPoint> box_corners(std::span<const GeometryUses> drawn) {
  std::vector<DrawnPoint> corners;
  for (const GeometryUses& uses : drawn) {
    for (int corner = 0; corner < 8 && !uses.points.near_origin.empty(); ++corner) {
      const dvec3 point = glm::mix(uses.points.low, uses.points.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
      for (const int node : uses.nodes) corners.push_back({node, point});
    }
  }
  return corners;
}

void plan_variants(const ObjectGraph& document, const NodeTree& scene, Palette& palette, GeometryUses& uses) {
  const bool skinned = document.source(uses.object, Kind::deformer, "Skin") != none;
  std::map<std::tuple<std::vector<int>, std::string_view, int>, std::size_t> known;
  for (const int index : uses.nodes) {
    const SceneNode& node = scene.nodes()[index];
    std::vector<int> materials = palette.of_node(node.object);
    const std::string_view geometric = as_text(bytes_of(std::span(&node.geometric, 1)));
    const auto [entry, fresh] = known.try_emplace({materials, geometric, skinned ? index : none}, uses.variants.size());
    if (fresh) uses.variants.push_back({.materials = std::move(materials)});
    uses.variants[entry->second].nodes.push_back(index);
  }
}

std::vector<Part> make_parts(const ObjectGraph& document, const Geometry& geometry, const Palette& palette, bool whole,
                             Variant& variant) {
  std::map<std::pair<std::size_t, bool>, std::vector<std::uint32_t>> polygons;  // By slot, and whether they are lines.
  auto latest = polygons.end();
  for (std::uint32_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
    const std::size_t slot = geometry.material_slots.empty() ? 0 : geometry.material_slots[polygon];
    const std::pair key(slot < variant.materials.size() ? slot : 0, whole && geometry.is_line(polygon));
    if (latest == polygons.end() || latest->first != key) latest = polygons.try_emplace(key).first;
    latest->second.push_back(polygon);
  }
  std::vector<Part> parts;
  for (const auto& [key, listed_polygons] : polygons) {
    const int material = variant.materials[key.first];
    const Look& look = palette.look(material);
    parts.push_back(make_part(document, geometry, listed_polygons, key.second, look, variant.binding, whole));
    parts.back().primitive.material = material;
    variant.unused_colors |= geometry.is_painted() && !look.uses_vertex_colors;
  }
  return parts;
}

void build_variant(const ObjectGraph& document, const NodeTree& scene, int object, const Geometry& geometry,
                   const Palette& palette, const profile::Profile& profile, Variant& variant) {
  const SceneNode& node = scene.nodes()[variant.nodes.front()];
  document.spend(geometry.corner_points.size());
  variant.binding = read_binding(document, scene, variant.nodes.front(), object, geometry.points.size(), profile.whole);
  Mesh& mesh = variant.mesh;
  mesh.name = document.name(object);
  if (mesh.name.empty()) mesh.name = document.name(node.object);
  if (profile.whole) mesh.extras = user_properties(document.record(object));

  std::vector<Part> parts = make_parts(document, geometry, palette, profile.whole, variant);
  mesh.morph_targets = add_blend_shapes(document, object, geometry, profile[profile::Limit::morphs] > 0, parts);
  const mat4 into_node(node.geometric * Trs{geometry.origin}.matrix());
  const auto length_scale = static_cast<float>(scene.length_scale());
  for (Part& part : parts) {
    Primitive& primitive = part.primitive;
    (part.lines ? transform_vertices : transform_primitive)(primitive, into_node);
    for (vec3& position : primitive.positions) position *= length_scale;
    for (Morph& morph : primitive.morphs) {
      for (vec3& offset : morph.positions) offset *= length_scale;
    }
    if (!variant.binding.dual_shares.empty()) match_dual_quaternions(scene, geometry, variant.binding, part);
    if (variant.binding.inside_out && !part.lines) flip_triangles(primitive);
    (part.lines ? mesh.lines : mesh.primitives).push_back(std::move(primitive));
  }
}

void add_variants(std::vector<GeometryUses>& drawn, const ReadOptions& options, Model& model, Diagnostics& log) {
  std::vector<std::string> dual_quaternion, masked;
  for (GeometryUses& uses : drawn) {
    if (!uses.unsound.empty()) {
      log.warning(Code::fbx_layer_mismatch, {options.file},
                  "mesh \"" + printable(uses.variants.front().mesh.name) +
                      "\" has arrays that do not fit its vertices: " + listed(uses.unsound),
                  "check how it looks; if it is wrong, export it again");
    }
    for (Variant& variant : uses.variants) {
      const bool skinned = !variant.binding.skin.joints.empty();
      for (const int node : variant.nodes) {
        model.nodes[node].mesh = static_cast<int>(model.meshes.size());
        if (skinned) model.nodes[node].skin = static_cast<int>(model.skins.size());
      }
      if (!variant.binding.dual_shares.empty()) dual_quaternion.push_back(variant.mesh.name);
      if (variant.unused_colors) masked.push_back(variant.mesh.name);
      if (skinned) model.skins.push_back(std::move(variant.binding.skin));
      model.meshes.push_back(std::move(variant.mesh));
    }
  }
  note_names(log, "dual-quaternion skinning became linear, which thins twisted joints", dual_quaternion);
  note_names(log, "vertex colours do not tint meshes whose material has its own colour or map", masked);
}

}  // namespace

void add_meshes(const ObjectGraph& document, NodeTree& scene, const Visibility& visibility, const ReadOptions& options,
                Model& model, Diagnostics& log, const Host& host) {
  std::vector<GeometryUses> drawn = find_drawn(document, scene, visibility, options, log);
  host.for_each(drawn.size(), [&](std::size_t i) { drawn[i].points = read_points(document, drawn[i].object); });
  if (!options.own_space) model.removed_offset = scene.centre_on(box_corners(drawn));

  Palette palette(document, options, model);
  for (GeometryUses& uses : drawn) plan_variants(document, scene, palette, uses);
  host.for_each(drawn.size(), [&](std::size_t i) {
    GeometryUses& uses = drawn[i];
    const auto has_relief = [&](const Variant& variant) {
      return std::ranges::any_of(variant.materials, [&](int at) { return palette.look(at).relief().image != none; });
    };
    const bool tangents = options.profile.whole || std::ranges::any_of(uses.variants, has_relief);
    const Geometry geometry = read_geometry(document, uses.object, std::move(uses.points),
                                            {.tangents = tangents, .all_colors = options.profile.whole});
    for (Variant& variant : uses.variants) {
      build_variant(document, scene, uses.object, geometry, palette, options.profile, variant);
    }
    uses.unsound = geometry.unsound;
    if (uses.variants.front().binding.stray_weights) uses.unsound.emplace_back("Weights");
  });
  add_variants(drawn, options, model, log);
  std::move(palette).add_materials(log);
}

}  // namespace gg::fbx
