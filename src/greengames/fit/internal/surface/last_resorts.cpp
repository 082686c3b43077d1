#include "greengames/fit/internal/surface/last_resorts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

float area_of(std::span<const vec3> positions, const std::uint32_t* corners) {
  const vec3 origin = positions[corners[0]];
  return glm::length(glm::cross(positions[corners[1]] - origin, positions[corners[2]] - origin)) / 2;
}

/// The nearest pixel, in linear light where it is a colour.
vec4 pixel_at(const media::Bitmap& pixels, const Texture& texture, vec2 uv, bool is_color) {
  const std::uint8_t* pixel =
      pixels.at(wrapped_texel(std::floor(double{uv.x} * pixels.width), pixels.width, texture.wrap_u),
                wrapped_texel(std::floor(double{uv.y} * pixels.height), pixels.height, texture.wrap_v));
  const vec4 stored = vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.F;
  return is_color ? vec4(media::to_linear(pixel[0]), media::to_linear(pixel[1]), media::to_linear(pixel[2]), stored.a)
                  : stored;
}

struct Mean {
  glm::dvec4 sum{0};
  double weight = 0;

  void add(vec4 value, double share) { sum += glm::dvec4(value) * share, weight += share; }
  [[nodiscard]] vec4 value() const { return weight > 0 ? vec4(sum / weight) : vec4(1); }
};

/// Samples each triangle on a small grid. Each sample goes to `whole`, and to its corners by how near they are.
std::vector<Mean> sample_surface(const Primitive& primitive, const media::Bitmap& pixels, const Texture& texture,
                                 bool is_color, Mean& whole) {
  constexpr int rows = 4;
  constexpr double least_area = 1e-30;
  std::vector<Mean> vertices(primitive.positions.size());
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const std::uint32_t* corners = &primitive.indices[i];
    const double area = area_of(primitive.positions, corners) + least_area;
    for (int a = 0; a < rows; ++a) {
      for (int b = 0; a + b < rows; ++b) {
        const vec3 shares = (vec3(a, b, rows - 1 - a - b) + 1.F / 3) / static_cast<float>(rows);
        vec2 uv(0);
        for (int k = 0; k < 3; ++k) uv += primitive.uvs[texture.uv_set][corners[k]] * shares[k];
        const vec4 value = pixel_at(pixels, texture, uv, is_color);
        whole.add(value, area);
        for (int k = 0; k < 3; ++k) vertices[corners[k]].add(value, area * shares[k] * shares[k]);
      }
    }
  }
  return vertices;
}

/// What keeps materials apart once their colours are in vertices or on an atlas.
struct SurfaceKind {
  AlphaMode alpha_mode;
  bool unlit;
  std::array<float, 7> factors;

  explicit SurfaceKind(const Material& m)
      : alpha_mode(m.alpha_mode), unlit(m.unlit), factors{m.metallic,          m.roughness,  m.emissive.r,
                                                          m.emissive.g,        m.emissive.b, m.normal_scale,
                                                          m.occlusion_strength} {}
  auto operator<=>(const SurfaceKind&) const = default;

  [[nodiscard]] float distance_to(const SurfaceKind& other) const {
    float sum = (alpha_mode == other.alpha_mode ? 0.F : 2.F) + (unlit == other.unlit ? 0.F : 2.F);
    for (std::size_t i = 0; i < factors.size(); ++i) sum += std::min(std::abs(factors[i] - other.factors[i]), 1.F);
    return sum;
  }
};

struct KindOfMaterials {
  SurfaceKind kind;
  double area = 0;
  std::vector<int> materials;
};

/// Largest area first.
std::vector<KindOfMaterials> surface_kinds(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  std::vector<double> areas(model.materials.size());
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    const std::vector<vec3> posed = posed_positions(model, node, primitive, world);
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
      areas[primitive.material] += area_of(posed, &primitive.indices[i]);
  });
  std::map<SurfaceKind, std::size_t> numbers;
  std::vector<KindOfMaterials> kinds;
  for (int index = 0; index < std::ssize(areas); ++index) {
    const auto [entry, added] = numbers.try_emplace(SurfaceKind(model.materials[index]), kinds.size());
    if (added) kinds.push_back({entry->first});
    kinds[entry->second].area += areas[index];
    kinds[entry->second].materials.push_back(index);
  }
  std::ranges::stable_sort(kinds, std::greater(), &KindOfMaterials::area);
  return kinds;
}

/// An opaque material's alpha, which nothing read, must not begin to show.
void set_alpha_mode(Model& model, int index, AlphaMode mode, std::span<Primitive* const> users) {
  Material& material = model.materials[index];
  if (std::exchange(material.alpha_mode, mode) != AlphaMode::opaque || mode == AlphaMode::opaque) return;
  material.base_color.a = 1;
  for (Primitive* primitive : users) {
    for (vec4& color : primitive->colors) color.a = 1;
  }
  int& image = material.texture(TextureSlot::base_color).image;
  if (image == none || !info_of(model.images[image]).may_have_alpha) return;
  media::Bitmap pixels = pixels_of(model.images[image]);
  if (media::is_opaque(pixels)) return;
  make_opaque(pixels);
  model.images.push_back(raw_image(model.images[image].name, pixels));
  image = static_cast<int>(model.images.size()) - 1;
}

}  // namespace

std::size_t flatten_maps(Model& model, TextureSlot slot) {
  const auto users = primitives_by_material(model);
  std::multimap<int, std::size_t> by_image;  // So that each is decoded once.
  for (std::size_t index = 0; index < users.size(); ++index) {
    if (const int image = model.materials[index].texture(slot).image; image != none) by_image.emplace(image, index);
  }
  media::Bitmap pixels;
  int decoded = none;
  for (const auto& [image, index] : by_image) {
    Material& material = model.materials[index];
    const Texture texture = std::exchange(material.texture(slot), {});
    if (slot == TextureSlot::normal) material.normal_scale = 1;
    if (slot == TextureSlot::occlusion) material.occlusion_strength = 1;
    if (slot == TextureSlot::normal || slot == TextureSlot::occlusion) continue;
    if (std::exchange(decoded, image) != image) pixels = pixels_of(model.images[image]);
    Mean whole;
    for (Primitive* primitive : users[index]) {
      const std::vector<Mean> means =
          sample_surface(*primitive, pixels, texture, role_of(slot) == media::ImageRole::color, whole);
      if (slot != TextureSlot::base_color) continue;
      primitive->colors.resize(means.size(), vec4(1));
      for (std::size_t v = 0; v < means.size(); ++v) primitive->colors[v] *= means[v].value();
    }
    if (slot == TextureSlot::emissive) material.emissive *= vec3(whole.value());
    if (slot == TextureSlot::metallic_roughness)
      material.roughness *= whole.value().g, material.metallic *= whole.value().b;
  }
  drop_unused(model);
  return by_image.size();
}

bool merge_surface_kinds(Model& model, std::size_t wanted) {
  std::vector<KindOfMaterials> kinds = surface_kinds(model);
  if (kinds.size() < 2) return false;
  const auto users = primitives_by_material(model);
  const std::size_t merged = std::max<std::size_t>((kinds.size() - std::min(wanted, kinds.size())) / 2, 1);
  const std::span staying = std::span(kinds).first(kinds.size() - merged);
  for (const KindOfMaterials& going : std::span(kinds).last(merged)) {
    KindOfMaterials& host = *std::ranges::min_element(
        staying, {}, [&](const KindOfMaterials& other) { return going.kind.distance_to(other.kind); });
    const Material pattern = model.materials[host.materials.front()];
    // A blended material can show a cut-out, and either can show a solid, but not the other way round.
    const AlphaMode mode = std::max(pattern.alpha_mode, going.kind.alpha_mode);
    host.materials.append_range(going.materials);
    for (const int index : host.materials) {
      set_alpha_mode(model, index, mode, users[index]);
      Material& material = model.materials[index];
      material.unlit = pattern.unlit;
      material.metallic = pattern.metallic;
      material.roughness = pattern.roughness;
      material.emissive = pattern.emissive;
      material.normal_scale = pattern.normal_scale;
      material.occlusion_strength = pattern.occlusion_strength;
    }
  }
  return true;
}

}  // namespace gg::fit
