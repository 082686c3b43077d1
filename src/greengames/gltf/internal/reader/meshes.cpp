#include <numeric>

#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/influences.hpp"

namespace gg::gltf {
namespace {

constexpr int triangle_list = 4, triangle_strip = 5, triangle_fan = 6;

std::int64_t mode_of(Json primitive) { return primitive["mode"].integer().value_or(triangle_list); }

std::vector<std::uint32_t> to_list(std::vector<std::uint32_t> indices, std::int64_t mode) {
  if (mode == triangle_list) {
    indices.resize(indices.size() / 3 * 3);
    return indices;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    const std::size_t odd = mode == triangle_strip ? i % 2 : 0;
    const std::uint32_t a = indices[mode == triangle_fan ? 0 : i], b = indices[i + 1 + odd], c = indices[i + 2 - odd];
    if (a != b && b != c && a != c) list.insert(list.end(), {a, b, c});
  }
  return list;
}

class PrimitiveReader {
 public:
  PrimitiveReader(const GltfFile& document, Json definition) : document_(document), definition_(definition) {}

  Primitive read(std::span<const float> morph_weights, std::span<const std::vector<UvSource>> uv_sources) {
    if (!has_triangles(definition_) || !has("POSITION")) return {};
    read_indices();
    if (primitive_.indices.empty()) return {};
    primitive_.material = document_.index(definition_["material"], document_.materials, "material");
    primitive_.positions = morphed<vec3>("POSITION", 3, morph_weights);
    if (has("NORMAL")) primitive_.normals = morphed<vec3>("NORMAL", 3, morph_weights);
    if (has("COLOR_0")) primitive_.colors = morphed("COLOR_0", 3, morph_weights, vec4(0, 0, 0, 1));

    if (primitive_.material != none) {
      for (const UvSource& source : uv_sources[primitive_.material]) read_uvs(source, morph_weights);
    }
    if (primitive_.uvs.empty() && has("TEXCOORD_0")) read_uvs({}, morph_weights);
    read_influences();
    return std::move(primitive_);
  }

 private:
  [[nodiscard]] bool has(const std::string& name) const { return definition_["attributes"][name].exists(); }

  [[nodiscard]] Accessor attribute(const std::string& name) const {
    const auto unpacked = draco_.attributes.find(name);
    return {document_, definition_["attributes"][name],
            unpacked == draco_.attributes.end() ? std::nullopt : std::optional<ByteView>(unpacked->second)};
  }

  template <class Element>
  [[nodiscard]] std::vector<Element> per_vertex(const Accessor& accessor, int least_width,
                                                Element filler = Element(0)) const {
    if (accessor.count() < vertex_count_) document_.refuse("a mesh has attributes of different lengths");
    std::vector<Element> values = accessor.read(least_width, picks_, filler);
    if (picks_.empty()) values.resize(vertex_count_);
    return values;
  }

  template <class Element>
  [[nodiscard]] std::vector<Element> morphed(const std::string& name, int least_width, std::span<const float> weights,
                                             Element filler = Element(0)) const {
    std::vector<Element> values = per_vertex(attribute(name), least_width, filler);
    std::size_t index = 0;
    for (const Json target : definition_["targets"].items()) {
      const float weight = index < weights.size() ? weights[index] : 0;
      ++index;
      if (weight == 0 || !target[name].exists()) continue;
      const std::vector<Element> offsets = per_vertex<Element>({document_, target[name]}, least_width);
      for (std::size_t v = 0; v < values.size(); ++v) values[v] += weight * offsets[v];
    }
    return values;
  }

  void read_indices() {
    std::vector<std::uint32_t>& indices = primitive_.indices;
    const Json compression = definition_["extensions"]["KHR_draco_mesh_compression"];
    if (compression.exists()) draco_ = decode_draco(document_, definition_, compression);
    vertex_count_ = attribute("POSITION").count();
    if (compression.exists()) {
      indices = std::move(draco_.indices);
    } else if (definition_["indices"].exists()) {
      indices = to_list(Accessor(document_, definition_["indices"]).read_indices(), mode_of(definition_));
    } else {
      document_.spend(std::uint64_t{vertex_count_} * sizeof(std::uint32_t) * 4);
      indices.resize(vertex_count_);
      std::iota(indices.begin(), indices.end(), 0U);
      indices = to_list(std::move(indices), mode_of(definition_));
    }

    // Primitives may share one large vertex buffer; each then reads only its own part.
    if (indices.size() >= vertex_count_) return;
    picks_ = indices;
    std::ranges::sort(picks_);
    picks_.erase(std::ranges::unique(picks_).begin(), picks_.end());
    for (std::uint32_t& index : indices) index = std::ranges::lower_bound(picks_, index) - picks_.begin();
  }

  void read_uvs(const UvSource& source, std::span<const float> morph_weights) {
    const std::string name = "TEXCOORD_" + std::to_string(source.texcoord);
    std::vector<vec2>& uvs = primitive_.uvs.emplace_back(has(name) ? morphed<vec2>(name, 2, morph_weights)
                                                                   : std::vector(primitive_.positions.size(), vec2(0)));
    if (source == UvSource{source.texcoord}) return;
    const auto cosine = static_cast<float>(libm::cos(source.rotation)),
               sine = static_cast<float>(libm::sin(source.rotation));
    for (vec2& uv : uvs) {
      const vec2 scaled = uv * source.scale;
      uv = vec2(cosine * scaled.x + sine * scaled.y, cosine * scaled.y - sine * scaled.x) + source.offset;
    }
  }

  void read_influences() {
    for (int set = 0;; ++set) {
      const std::string joints_name = "JOINTS_" + std::to_string(set), weights_name = "WEIGHTS_" + std::to_string(set);
      if (!has(joints_name) || !has(weights_name)) return;
      const std::vector<vec4> joints = per_vertex<vec4>(attribute(joints_name), 1);
      std::vector<vec4> weights = per_vertex<vec4>(attribute(weights_name), 1);
      const auto joints_of = [&](std::size_t v) {
        const bool in_range = joints[v] == glm::clamp(joints[v], 0.F, full_code<std::uint16_t>);
        if (!in_range) document_.refuse("a vertex has an impossible joint number");
        return glm::u16vec4(joints[v]);
      };
      if (set == 0) {
        primitive_.joints.resize(joints.size());
        for (std::size_t v = 0; v < joints.size(); ++v) primitive_.joints[v] = joints_of(v);
        primitive_.weights = std::move(weights);
        continue;
      }
      for (std::size_t v = 0; v < joints.size(); ++v) {
        Influences influences{primitive_.joints[v], primitive_.weights[v]};
        for (int k = 0; k < 4; ++k) influences.add(joints_of(v)[k], weights[v][k]);
        primitive_.joints[v] = influences.joints;
        primitive_.weights[v] = influences.weights;
      }
    }
  }

  const GltfFile& document_;
  Json definition_;
  DracoMesh draco_;
  std::size_t vertex_count_ = 0;
  std::vector<std::uint32_t> picks_;  // The vertices to read; empty for all.
  Primitive primitive_;
};

}  // namespace

bool has_triangles(Json primitive) { return mode_of(primitive) >= triangle_list && mode_of(primitive) <= triangle_fan; }

Mesh read_mesh(const GltfFile& document, const MeshRequest& request,
               std::span<const std::vector<UvSource>> uv_sources) {
  const Json definition = document.meshes[request.mesh];
  Mesh mesh{text_of(definition["name"])};
  for (const Json primitive : definition["primitives"].items()) {
    document.spend(sizeof(Primitive));
    mesh.primitives.push_back(PrimitiveReader(document, primitive).read(request.morph_weights, uv_sources));
  }
  return mesh;
}

}  // namespace gg::gltf
