#include "greengames/gltf/internal/reader/vertices.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/edit.hpp"

namespace gg::gltf {
namespace {

class PrimitiveReader {
 public:
  PrimitiveReader(const GltfFile& document, Json definition, std::span<const float> morph_weights)
      : document_(document), definition_(definition), morph_weights_(morph_weights), vertices_(document, definition) {}

  Primitive read(const Surfaces& surfaces, std::size_t morph_count) {
    if (vertices_.indices.empty()) return {};
    primitive_.indices = std::move(vertices_.indices);
    const int material = primitive_.material =
        document_.index(definition_["material"], document_.materials, "material");
    read_shape(morph_count);
    if (vertices_.has("COLOR_0") && (material == none || !surfaces.ignore_vertex_colors[material]))
      primitive_.colors = morphed("COLOR_0", 3, morph_weights_, vec4(0, 0, 0, 1));
    read_variants();
    int textured = none;
    for_each_material(primitive_, [&](int one) { textured = std::max(textured, one); });
    read_uv_sets(textured == none ? UvLayouts::Layout() : surfaces.uv_layouts.of(textured));
    read_influences(document_, vertices_, primitive_);
    if (document_.is_whole()) read_named_attributes();
    return std::move(primitive_);
  }

 private:
  /// An attribute with the morph targets added at `weights`.
  template <class Element>
  [[nodiscard]] std::vector<Element> morphed(std::string_view name, int least_width, std::span<const float> weights,
                                             Element filler = Element(0)) const {
    std::vector<Element> values = vertices_.read(vertices_.attribute(name), least_width, filler);
    std::size_t index = 0;
    for (const Json target : definition_["targets"].items()) {
      if (index == weights.size()) break;
      const float weight = weights[index++];
      if (weight == 0 || !is_given(target[name])) continue;
      const std::vector<Element> offsets = vertices_.read<Element>({document_, target[name]}, least_width);
      for (std::size_t v = 0; v < values.size(); ++v) values[v] += weight * offsets[v];
    }
    return values;
  }

  /// Tangents stay as they are where a texture transform is baked into the UVs, since engines do not turn them by it.
  void read_shape(std::size_t morph_count) {
    const std::span<const float> baked = morph_count > 0 ? std::span<const float>() : morph_weights_;
    primitive_.positions = morphed<vec3>("POSITION", 3, baked);
    if (vertices_.has("NORMAL")) primitive_.normals = morphed<vec3>("NORMAL", 3, baked);
    if (vertices_.has("NORMAL") && vertices_.has("TANGENT")) {
      const Accessor tangents = vertices_.attribute("TANGENT");
      if (tangents.width() == 4 && vertices_.covers_all(tangents))
        primitive_.tangents = morphed<vec4>("TANGENT", 3, baked);
    }
    if (morph_count == 0) return;
    for (const Json target : definition_["targets"].items()) {
      const auto offsets = [&](const char* name, const auto& base) {
        if (base.empty() || !is_given(target[name])) return std::vector<vec3>();
        return vertices_.read<vec3>({document_, target[name]}, 3);
      };
      primitive_.morphs.push_back({offsets("POSITION", primitive_.positions), offsets("NORMAL", primitive_.normals),
                                   offsets("TANGENT", primitive_.tangents)});
    }
  }

  void read_variants() {
    const Json mappings = variant_mappings(document_, definition_);
    if (mappings.size() == 0) return;
    const std::vector<Json> variants = list_of(document_.root["extensions"]["KHR_materials_variants"]["variants"]);
    document_.spend(variants.size() * sizeof(Json));
    primitive_.variant_materials.assign(variants.size(), none);
    for (const Json mapping : mappings.items()) {
      for (const Json variant : mapping["variants"].items()) {
        primitive_.variant_materials[document_.required(variant, variants, "variant")] =
            document_.required(mapping["material"], document_.materials, "material");
      }
    }
  }

  void read_uv_sets(UvLayouts::Layout layout) {
    while (!layout.empty() && !layout.back()) layout.pop_back();
    const std::size_t own = document_.is_whole() ? count_uv_sets(definition_) : vertices_.has("TEXCOORD_0") ? 1 : 0;
    layout.resize(std::max(layout.size(), own));
    for (int set = 0; set < std::ssize(layout); ++set) read_uvs(layout[set].value_or(UvSource{set}));
  }

  void read_uvs(const UvSource& source) {
    const std::string name = "TEXCOORD_" + std::to_string(source.texcoord);
    document_.spend(vertices_.has(name) ? 0 : primitive_.positions.size() * sizeof(vec2));
    std::vector<vec2>& uvs =
        primitive_.uvs.emplace_back(vertices_.has(name) ? morphed<vec2>(name, 2, morph_weights_)
                                                        : std::vector(primitive_.positions.size(), vec2(0)));
    if (source == UvSource{source.texcoord}) return;
    const auto cosine = static_cast<float>(libm::cos(source.rotation)),
               sine = static_cast<float>(libm::sin(source.rotation));
    for (vec2& uv : uvs) {
      const vec2 scaled = uv * source.scale;
      uv = vec2(cosine * scaled.x + sine * scaled.y, cosine * scaled.y - sine * scaled.x) + source.offset;
    }
  }

  void read_named_attributes() {
    const auto read = [&](std::string name) {
      const int width = vertices_.attribute(name).width();
      std::vector<vec4> values = morphed<vec4>(name, 1, morph_weights_);
      for (vec4& value : values) {
        if (!std::isfinite(value.x + value.y + value.z + value.w)) value = vec4(0);
        if (name.starts_with("COLOR_")) value = glm::clamp(value, 0.F, 1.F);
      }
      primitive_.named_attributes.push_back({std::move(name), width, std::move(values)});
    };
    for (int set = 1; !primitive_.colors.empty() && vertices_.has("COLOR_" + std::to_string(set)); ++set)
      read("COLOR_" + std::to_string(set));
    std::set<std::string_view> custom;
    for (const auto [name, reference] : definition_["attributes"].members()) {
      if (name.starts_with('_') && is_given(reference) && custom.insert(name).second &&
          vertices_.attribute(name).width() <= 4)
        read(std::string(name));
    }
  }

  const GltfFile& document_;
  Json definition_;
  std::span<const float> morph_weights_;
  Vertices vertices_;
  Primitive primitive_;
};

/// Most exporters name the targets in the mesh's extras, and some in a primitive's.
std::vector<MorphTarget> read_morph_targets(Json mesh, std::span<const float> weights) {
  Json names = mesh["extras"]["targetNames"];
  for (const Json primitive : mesh["primitives"].items()) {
    if (!names.is_array()) names = primitive["extras"]["targetNames"];
  }
  const std::vector<Json> name_list = list_of(names);
  std::vector<MorphTarget> targets(count_morph_targets(mesh));
  for (std::size_t i = 0; i < targets.size(); ++i)
    targets[i] = {i < name_list.size() ? text_of(name_list[i]) : "", i < weights.size() ? weights[i] : 0};
  return targets;
}

}  // namespace

std::size_t count_morph_targets(Json mesh) {
  std::size_t count = 0;
  for (const Json primitive : mesh["primitives"].items()) count = std::max(count, primitive["targets"].size());
  return count;
}

Mesh read_mesh(const GltfFile& document, const MeshRequest& request, const Surfaces& surfaces) {
  const Json definition = document.meshes[request.mesh];
  Mesh mesh{text_of(definition["name"])};
  if (document.keeps_morphs()) mesh.morph_targets = read_morph_targets(definition, request.morph_weights);
  if (document.is_whole()) {
    mesh.extras = document.compact(definition["extras"], [](std::string_view key) { return key == "targetNames"; });
    if (mesh.extras == "{}") mesh.extras.clear();
    document.spend(mesh.extras.size());
  }
  const std::size_t morph_count = mesh.morph_targets.size();
  for (const Json primitive : definition["primitives"].items()) {
    document.spend(sizeof(Primitive) + morph_count * sizeof(Morph));
    if (!is_readable(document, primitive)) continue;
    const int corners = corners_of(primitive);
    std::vector<Primitive>& list = corners == 3 ? mesh.primitives : corners == 2 ? mesh.lines : mesh.points;
    list.push_back(PrimitiveReader(document, primitive, request.morph_weights).read(surfaces, morph_count));
    list.back().morphs.resize(morph_count);
  }
  return mesh;
}

bool is_readable(const GltfFile& document, Json primitive) {
  if (!is_given(primitive["attributes"]["POSITION"])) return false;
  return has_triangles(primitive) || (document.is_whole() && corners_of(primitive) > 0 &&
                                      !primitive["extensions"]["KHR_draco_mesh_compression"].exists());
}

}  // namespace gg::gltf
