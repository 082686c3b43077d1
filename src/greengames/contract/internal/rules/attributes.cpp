#include "greengames/contract/internal/rules/attributes.hpp"

#include <charconv>

namespace gg::contract {
namespace {

constexpr std::array<std::string_view, 8> semantic_names{"_",         "POSITION", "NORMAL",  "TANGENT",
                                                         "TEXCOORD_", "COLOR_",   "JOINTS_", "WEIGHTS_"};

struct AttributeName {
  Semantic semantic = Semantic::custom;
  std::size_t set = 0;
};

std::optional<AttributeName> parse_name(std::string_view name) {
  const auto known = std::ranges::find_if(semantic_names, [&](auto prefix) { return name.starts_with(prefix); });
  if (known == semantic_names.end()) return std::nullopt;
  AttributeName result{static_cast<Semantic>(known - semantic_names.begin())};
  const std::string_view rest = name.substr(known->size());
  if (result.semantic == Semantic::custom) return result;
  if (result.semantic < Semantic::uv) return rest.empty() ? std::optional(result) : std::nullopt;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), result.set);
  if (error != std::errc() || end != rest.data() + rest.size() || (rest.size() > 1 && rest.front() == '0'))
    return std::nullopt;
  return result;
}

/// Whether the accessor is of a type that the semantic takes. Also records what its values must be.
bool check_format(AttributeName name, Accessor& accessor, const Where& where, Inspection& inspection) {
  using namespace formats;
  const unsigned quantized = inspection.declares(extension::quantization) ? ~0U : 0;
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

/// Offsets may be negative, and are neither of unit length nor within a colour's range.
void check_target_format(AttributeName name, Accessor& accessor, const Where& where, Inspection& inspection) {
  using namespace formats;
  const unsigned quantized = inspection.declares(extension::quantization) ? ~0U : 0;
  if (name.semantic == Semantic::position && !accessor.has_bounds)
    inspection.findings.add(bad_structure, where, "its accessor needs min and max");
  switch (name.semantic) {
    case Semantic::position:
      inspection.expect(accessor, Element::vec3, f32 | ((i8 | i16 | signed_unit) & quantized), where);
      return;
    case Semantic::normal:
    case Semantic::tangent:
      inspection.expect(accessor, Element::vec3, f32 | (signed_unit & quantized), where);
      return;
    case Semantic::uv:
      inspection.expect(accessor, Element::vec2, f32 | signed_unit | unsigned_unit | ((i8 | i16) & quantized), where);
      return;
    case Semantic::color:
      inspection.expect(accessor, accessor.shape == Element::vec3 ? Element::vec3 : Element::vec4,
                        f32 | signed_unit | unsigned_unit, where);
      return;
    case Semantic::custom:
      check_format(name, accessor, where, inspection);
      return;
    case Semantic::joints:
    case Semantic::weights:
      inspection.findings.add(bad_structure, where, "joints and weights cannot be morphed");
  }
}

void read_target(Object& primitive, Json target, const Where& place, const Attributes& base, Inspection& inspection) {
  if (!target.is_object() || target.size() == 0)
    inspection.findings.add(bad_structure, place, "must be an object with at least one attribute");
  for (const auto [key, reference] : target.members()) {
    const Where where = place.at(key);
    const std::optional<AttributeName> name = parse_name(key);
    const std::optional<std::size_t> index = primitive.checked_index(reference, where, inspection.accessors.size());
    if (!name || !base.names.contains(key)) {
      inspection.findings.add(bad_structure, where, "morphs an attribute that the primitive lacks");
      continue;
    }
    Accessor* accessor = inspection.use_accessor(index, Use::vertices, where);
    if (accessor == nullptr) continue;
    check_layout(*index, where, inspection);
    check_target_format(*name, *accessor, where, inspection);
    if (accessor->count && base.vertex_count && accessor->count != base.vertex_count) {
      inspection.findings.add(bad_structure, where, "has {} vertices, but the primitive has {}", *accessor->count,
                              *base.vertex_count);
    }
  }
}

}  // namespace

Attributes read_attributes(Object& primitive, Inspection& inspection) {
  Attributes attributes;
  const Json json = primitive.take("attributes", Need::required);
  if (json.exists() && (!json.is_object() || json.size() == 0)) {
    primitive.fault("attributes", "must be an object with at least one attribute");
  }
  const Where where = primitive.where.at("attributes");
  for (const JsonMember member : json.members()) {
    read_attribute(primitive, where.at(member.key), member, attributes, inspection);
    if (inspection.allows_morphs()) attributes.names.insert(member.key);
  }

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

std::size_t read_morph_targets(Object& primitive, const Attributes& attributes, Inspection& inspection) {
  if (inspection.allows_morphs()) {
    for (std::ptrdiff_t i = 0; const Json target : primitive.list("targets").items())
      read_target(primitive, target, primitive.where.at("targets", i++), attributes, inspection);
  }
  return primitive.length("targets");
}

}  // namespace gg::contract
