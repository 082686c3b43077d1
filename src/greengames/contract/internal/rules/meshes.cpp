#include <charconv>
#include <map>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

constexpr Rule not_triangles{Code::bad_primitives, "import it, which keeps only triangles"};
constexpr std::size_t triangles_mode = 4;

/// The last four come in numbered sets.
enum class Semantic : std::uint8_t { custom, position, normal, tangent, uv, color, joints, weights };
constexpr std::array<std::string_view, 8> semantic_names{"_",         "POSITION", "NORMAL",  "TANGENT",
                                                         "TEXCOORD_", "COLOR_",   "JOINTS_", "WEIGHTS_"};

struct AttributeName {
  Semantic semantic = Semantic::custom;
  std::size_t set = 0;
};

std::optional<AttributeName> parse_name(std::string_view name) {
  const auto* known = std::ranges::find_if(semantic_names, [&](auto prefix) { return name.starts_with(prefix); });
  if (known == semantic_names.end()) return std::nullopt;
  AttributeName result{static_cast<Semantic>(known - semantic_names.begin())};
  const std::string_view rest = name.substr(known->size());
  if (result.semantic == Semantic::custom) return result;
  if (result.semantic < Semantic::uv) return rest.empty() ? std::optional(result) : std::nullopt;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), result.set);
  if (error != std::errc() || end != rest.end() || (rest.size() > 1 && rest.front() == '0')) return std::nullopt;
  return result;
}

/// Whether the accessor is of a type that the semantic takes. Also records what its values must be.
bool check_format(AttributeName name, Accessor& accessor, const Where& where, Inspection& inspection) {
  using namespace formats;
  const unsigned quantized = inspection.declares(Extension::quantization) ? ~0U : 0;
  const unsigned any_small = i8 | u8 | i16 | u16 | signed_unit | unsigned_unit;
  switch (name.semantic) {
    case Semantic::position:
      if (!accessor.has_bounds) inspection.findings.add(bad_structure, where, "its accessor needs min and max");
      return inspection.expect(accessor, Element::vec3, f32 | (any_small & quantized), where);
    case Semantic::normal:
    case Semantic::tangent:
      if (!inspection.expect(accessor, name.semantic == Semantic::normal ? Element::vec3 : Element::vec4,
                             f32 | (signed_unit & quantized), where)) {
        return false;
      }
      accessor.demands.unit_vectors = true;
      return true;
    case Semantic::uv:
      return inspection.expect(accessor, Element::vec2, f32 | unsigned_unit | (any_small & quantized), where);
    case Semantic::color:
      accessor.demands.colors |= name.set == 0 && accessor.component == Component::float32;
      return inspection.expect(accessor, accessor.shape == Element::vec3 ? Element::vec3 : Element::vec4,
                               f32 | unsigned_unit, where);
    case Semantic::joints:
      return inspection.expect(accessor, Element::vec4, u8 | u16, where);
    case Semantic::weights:
      return inspection.expect(accessor, Element::vec4, f32 | unsigned_unit, where);
    case Semantic::custom:
      if (accessor.component == Component::uint32) {
        inspection.findings.add(bad_structure, where, "an attribute cannot hold UNSIGNED_INT");
      }
  }
  return true;
}

void check_layout(std::size_t index, const Where& where, Inspection& inspection) {
  const Accessor& accessor = inspection.accessors[index];
  if (!accessor.view) return;
  View& view = inspection.views[*accessor.view];
  const bool ragged = view.stride == 0 && accessor.shape && accessor.component && accessor.element_bytes() % 4 != 0;
  if (ragged || accessor.offset % 4 != 0) {
    inspection.findings.add(bad_structure, where, "each vertex's data must start on a multiple of 4 bytes");
  }
  if (!view.first_attribute) view.first_attribute = index;
  if (view.stride == 0 && view.first_attribute != index) {
    inspection.findings.add(bad_structure, where,
                            "shares buffer view {} with another attribute, so it needs a byteStride", *accessor.view);
  }
}

struct Attributes {
  std::optional<std::uint64_t> vertex_count;
  /// Accessors by semantic and set; nothing for a faulty one.
  std::map<Semantic, std::map<std::size_t, std::optional<std::size_t>>> sets;

  [[nodiscard]] std::vector<std::size_t> accessors(Semantic semantic) {
    std::vector<std::size_t> result;
    for (const auto& [set, index] : sets[semantic]) {
      if (!index) return {};
      result.push_back(*index);
    }
    return result;
  }
};

void read_attribute(Object& primitive, const Where& where, JsonMember member, Attributes& attributes,
                    Inspection& inspection) {
  const std::optional<AttributeName> name = parse_name(member.key);
  const std::optional<std::size_t> index = primitive.checked_index(member.value, where, inspection.accessors.size());
  if (!name) return inspection.findings.add(bad_structure, where, "is not an attribute of glTF; your own start with _");
  const auto [entry, is_new] = attributes.sets[name->semantic].emplace(name->set, std::nullopt);
  if (!is_new && name->semantic != Semantic::custom) inspection.findings.add(bad_structure, where, "is given twice");

  Accessor* accessor = inspection.use_accessor(index, Use::vertices, where);
  if (accessor == nullptr) return;
  check_layout(*index, where, inspection);
  const bool fits = check_format(*name, *accessor, where, inspection);
  if (!attributes.vertex_count) attributes.vertex_count = accessor->count;
  if (accessor->count && accessor->count != attributes.vertex_count) {
    inspection.findings.add(bad_structure, where, "has {} vertices, but an earlier attribute has {}", *accessor->count,
                            *attributes.vertex_count);
  } else if (fits) {
    entry->second = index;
  }
}

Attributes read_attributes(Object& primitive, Inspection& inspection) {
  Attributes attributes;
  const Json json = primitive.take("attributes", Need::required);
  if (json.exists() && (!json.is_object() || json.size() == 0)) {
    primitive.fault("attributes", "must be an object with at least one attribute");
  }
  const Where where = primitive.where.at("attributes");
  for (const JsonMember member : json.members())
    read_attribute(primitive, where.at(member.key), member, attributes, inspection);

  for (const auto& [semantic, sets] : attributes.sets) {
    if (sets.rbegin()->first + 1 == sets.size()) continue;
    primitive.fault("attributes", "the {}n sets must be numbered from 0 without gaps",
                    semantic_names[static_cast<std::size_t>(semantic)]);
  }
  const std::size_t joints = attributes.sets[Semantic::joints].size();
  const std::size_t weights = attributes.sets[Semantic::weights].size();
  if (joints != weights) primitive.fault("attributes", "has {} JOINTS sets but {} WEIGHTS sets", joints, weights);
  return attributes;
}

void read_primitive(Object& object, Mesh& mesh, Inspection& inspection) {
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

  if (const std::uint64_t mode = object.size("mode", 0).value_or(triangles_mode); mode != triangles_mode) {
    inspection.findings.add(not_triangles, object.where, "has mode {}; only a list of triangles, mode 4, is allowed",
                            mode);
  } else {
    mesh.triangles += corners / 3;
    mesh.draws |= has_positions && corners >= 3;
  }

  const std::optional<std::size_t> material = object.index("material", inspection.uv_sets_needed.size());
  if (material && inspection.uv_sets_needed[*material] > attributes.sets[Semantic::uv].size()) {
    object.fault("material", "has a texture that needs TEXCOORD_{}, which the primitive lacks",
                 inspection.uv_sets_needed[*material] - 1);
  }
}

}  // namespace

void check_meshes(Object& root, Inspection& inspection) {
  check_each(root, "meshes", inspection.meshes, [&](Object& object, std::size_t index) {
    inspection.stats.primitives += object.length("primitives");
    object.children("primitives", Need::required, [&](Object& primitive, std::size_t) {
      read_primitive(primitive, inspection.meshes[index], inspection);
    });
  });
}

}  // namespace gg::contract
