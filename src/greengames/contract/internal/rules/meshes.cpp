#include "greengames/contract/internal/rules/attributes.hpp"
#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

constexpr Rule not_triangles{Code::bad_primitives, "{}, which keeps only triangles"};
constexpr std::size_t triangles_mode = 4, last_mode = 6;

void check_needs(std::optional<std::size_t> material, Attributes& attributes, Object& object,
                 const Inspection& inspection) {
  if (!material) return;
  const MaterialNeeds needs = inspection.materials[*material];
  if (needs.uv_sets > attributes.sets[Semantic::uv].size())
    object.fault("material", "has a texture that needs TEXCOORD_{}, which the primitive lacks", needs.uv_sets - 1);
  if (needs.tangents && (attributes.sets[Semantic::normal].empty() || attributes.sets[Semantic::tangent].empty()))
    object.fault("material", "needs NORMAL and TANGENT, since it has no normal map to derive tangents from");
}

void read_mappings(Object& data, Attributes& attributes, const Inspection& inspection) {
  std::set<std::size_t> mapped;
  data.children("mappings", Need::required, [&](Object& mapping, std::size_t) {
    mapping.string("name");
    check_needs(mapping.index("material", inspection.materials.size(), Need::required), attributes, mapping,
                inspection);
    for (const std::size_t variant : mapping.indices("variants", inspection.variants, Need::required)) {
      if (!mapped.insert(variant).second) mapping.fault("variants", "variant {} already has a material", variant);
    }
  });
}

/// The compressed data is not decoded: the accessors state its counts.
void read_draco(Object& data, Inspection& inspection) {
  data.index("bufferView", inspection.views.size(), Need::required);
  const Json ids = data.take("attributes", Need::required);
  if (ids.exists() && !ids.is_object()) data.fault("attributes", "must be an object");
}

/// Gives its number of morph targets.
std::size_t read_primitive(Object& object, Mesh& mesh, Inspection& inspection) {
  Attributes attributes = read_attributes(object, inspection);
  mesh.primitives.push_back({attributes.accessors(Semantic::joints), attributes.accessors(Semantic::weights)});
  mesh.has_rigid_part |= attributes.sets[Semantic::joints].empty();

  const bool has_positions = !attributes.sets[Semantic::position].empty();
  std::uint64_t corners = has_positions ? attributes.vertex_count.value_or(0) : 0;
  const Where where = object.where.at("indices");
  if (Accessor* indices =
          inspection.use_accessor(object.index("indices", inspection.accessors.size()), Use::indices, where)) {
    corners = indices->count.value_or(0);
    std::optional<std::uint64_t>& bound = indices->demands.vertex_count;
    if (inspection.expect(*indices, Element::scalar, formats::u8 | formats::u16 | formats::u32, where) &&
        attributes.vertex_count) {
      bound = std::min(bound.value_or(UINT64_MAX), *attributes.vertex_count);
    }
  }

  const std::uint64_t mode = object.size("mode", 0).value_or(triangles_mode);
  if (mode != triangles_mode && !inspection.profile.whole) {
    inspection.findings.add(not_triangles, object.where, "has mode {}; only a list of triangles, mode 4, is allowed",
                            mode);
  } else if (mode > last_mode) {
    object.fault("mode", "is {}; the most allowed is {}", mode, last_mode);
  } else {
    if (mode >= triangles_mode && corners >= 3) mesh.triangles += mode == triangles_mode ? corners / 3 : corners - 2;
    mesh.draws |= has_positions && corners >= (mode >= triangles_mode ? 3 : 1);
  }

  check_needs(object.index("material", inspection.materials.size()), attributes, object, inspection);
  object.extension(extension::variants, [&](Object& data) { read_mappings(data, attributes, inspection); });
  object.extension(extension::draco, [&](Object& data) { read_draco(data, inspection); });
  return read_morph_targets(object, attributes, inspection);
}

}  // namespace

void check_morph_weights(Object& object, std::size_t targets, const Inspection& inspection) {
  if (!inspection.allows_morphs() || !object.has("weights")) return;
  std::vector<double> weights(std::min(targets, object.length("weights")));
  if (weights.size() == targets) {
    object.numbers("weights", weights);
  } else if (object.list("weights").exists()) {
    object.fault("weights", "has {} entries; it must have {}", weights.size(), targets);
  }
}

void check_meshes(Object& root, Inspection& inspection) {
  check_each(root, "meshes", inspection.meshes, [&](Object& object, std::size_t index) {
    inspection.stats.primitives += object.length("primitives");
    Mesh& mesh = inspection.meshes[index];
    object.children("primitives", Need::required, [&](Object& primitive, std::size_t position) {
      const std::size_t targets = read_primitive(primitive, mesh, inspection);
      if (position > 0 && targets != mesh.morph_targets && inspection.allows_morphs())
        primitive.fault("targets", "are {}, but an earlier primitive has {}", targets, mesh.morph_targets);
      mesh.morph_targets = std::max(mesh.morph_targets, targets);
    });
    check_morph_weights(object, mesh.morph_targets, inspection);
    inspection.stats.morphs = std::max<std::uint64_t>(inspection.stats.morphs, mesh.morph_targets);
  });
}

}  // namespace gg::contract
