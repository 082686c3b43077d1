// The stripped triangles are first probed, to learn where the original has fine detail. They are cut into charts, which
// get pixels by how much they show and by that detail, and the charts are packed on pages. Each primitive is split by
// page, with normals that are smooth within a chart, and with stated tangents, so that every engine reads the normal
// map in the frames that it was painted in. Last, the pages are painted; a map that comes out flat becomes a factor.

#include "greengames/fit/internal/bake/bake.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "greengames/fit/internal/bake/charts.hpp"
#include "greengames/fit/internal/bake/page_painter.hpp"
#include "greengames/fit/internal/looks/attention.hpp"
#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/tangents.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

using enum TextureSlot;

/// Which maps the baked materials of a model call for. All call for a normal map.
struct Needs {
  bool color = false, surface = false;
  float brightest = 0;
};

Needs needs_of(const Model& model, const std::vector<bool>& baked) {
  Needs needs;
  const Material* first = nullptr;
  for_each_drawn(model, [&](int, const Primitive& primitive) {
    if (primitive.material >= std::ssize(baked) || !baked[primitive.material]) return;
    const Material& material = model.materials[primitive.material];
    if (first == nullptr) first = &material;
    const auto has = [&](TextureSlot slot) { return material.texture(slot).image != none; };
    needs.color |= has(base_color) || !primitive.colors.empty() || material.base_color != first->base_color;
    needs.surface |= has(metallic_roughness) || has(occlusion) || material.metallic != first->metallic ||
                     material.roughness != first->roughness;
    needs.brightest = std::max({needs.brightest, material.emissive.r, material.emissive.g, material.emissive.b});
  });
  return needs;
}

/// By triangle, the pixels that it wants along a metre, in proportion.
std::vector<float> densities_of(const Figure& figure, int first_stripped, const Transfer& transfer, float pixel,
                                const Host& host) {
  constexpr std::array probes{vec3(0.6F, 0.2F, 0.2F), vec3(0.2F, 0.6F, 0.2F), vec3(0.2F, 0.2F, 0.6F)};
  std::vector<vec2> found(figure.triangles.size());  // How much it is seen, and its detail.
  for_each_block(found.size(), host, [&](std::uint32_t triangle) {
    const Figure::Part& part = figure.part_of(triangle);
    if (part.primitive->material < first_stripped) return;
    float detail = 0;
    for (const vec3 shares : probes) {
      const Spot spot{triangle, shares};
      const vec3 point = figure.position_at(spot),
                 aside = normalize_or(figure.position_at({triangle}) - point, vec3(0)) * (2 * pixel);
      const Look one = transfer.look_at(spot, pixel), other = transfer.look_at(spot, pixel, aside);
      constexpr float plain_change = 0.04F;
      const float change =
          glm::distance(glm::sqrt(one.color), glm::sqrt(other.color)) + glm::distance(one.normal, other.normal) / 3;
      detail += change / (change + plain_change) / probes.size();
    }
    found[triangle] = {to_attention(figure.value_at(marks_of(*part.primitive), {triangle})).seen, detail};
  });
  // Neighbours share what was found, since three probes are few.
  const std::vector<std::uint32_t> places = first_at_position(figure.positions);
  std::vector<vec3> sums(places.size(), vec3(0));
  for (std::uint32_t triangle = 0; triangle < found.size(); ++triangle) {
    for (int k = 0; k < 3; ++k)
      sums[places[figure.triangles[triangle][k]]] += vec3(found[triangle], 1) * figure.area_of(triangle);
  }
  std::vector<float> densities;
  for (const glm::uvec3 t : figure.triangles) {
    const vec3 sum = sums[places[t.x]] + sums[places[t.y]] + sums[places[t.z]];
    const vec2 mean = sum.z > 0 ? vec2(sum) / sum.z : vec2(0);
    constexpr float least_seen = 0.01F, least_detail = 0.15F, contrast = 0.45F;
    const float worth = (least_seen + std::min(mean.x, 1.F)) * (least_detail + mean.y);
    densities.push_back(static_cast<float>(libm::pow(worth, contrast)));
  }
  return densities;
}

/// For each corner of a primitive, the mean of the faces at its place that are in its chart or face nearly as those do.
std::vector<vec3> chart_normals(const Primitive& primitive, std::span<const std::uint32_t> chart_of) {
  constexpr std::size_t most_averaged = 64;
  constexpr double crease_cosine = 0.6;
  const std::vector<std::uint32_t> places = first_at_position(primitive.positions);
  const CornerFans fans(primitive.indices.size(), places.size(),
                        [&](std::uint32_t corner) { return places[primitive.indices[corner]]; });
  const auto span_at = [&](std::uint32_t corner) {
    const auto point = [&](std::uint32_t k) {
      return glm::dvec3(primitive.positions[primitive.indices[corner / 3 * 3 + k]]);
    };
    return glm::cross(point(1) - point(0), point(2) - point(0));
  };
  std::vector<vec3> normals;
  for (std::uint32_t corner = 0; corner < primitive.indices.size(); ++corner) {
    std::span<const std::uint32_t> around = fans.at(places[primitive.indices[corner]]);
    around = around.first(std::min(around.size(), most_averaged));
    const auto in_chart = [&](std::uint32_t other) { return chart_of[other / 3] == chart_of[corner / 3]; };
    const vec3 own = mean_normal(
        around, [&](std::uint32_t other) { return in_chart(other) ? span_at(other) : glm::dvec3(0); }, {0, 1, 0});
    normals.push_back(mean_normal(
        around,
        [&](std::uint32_t other) {
          const glm::dvec3 span = span_at(other);
          return in_chart(other) || glm::dot(span, glm::dvec3(own)) > crease_cosine * glm::length(span) ? span
                                                                                                        : glm::dvec3(0);
        },
        own));
  }
  return normals;
}

/// A part's triangles on each page, with their UVs, normals and tangents.
std::vector<Primitive> unwrapped(const Figure& figure, const Figure::Part& part, std::span<const Chart> charts,
                                 Pages pages) {
  const Primitive& whole = *part.primitive;
  std::vector<std::uint32_t> chart_of(whole.indices.size() / 3);
  std::vector<vec2> uvs(whole.indices.size());
  for (std::uint32_t number = 0; number < charts.size(); ++number) {
    for (const auto& [triangle, flat] : std::views::zip(charts[number].triangles, charts[number].corners)) {
      const std::size_t face = triangle - part.first_triangle;
      chart_of[face] = number;
      // The figure has turned a mirrored triangle round.
      const bool turned = figure.triangles[triangle].y - part.first_vertex != whole.indices[3 * face + 1];
      for (int k = 0; k < 3; ++k) uvs[3 * face + (turned ? (3 - k) % 3 : k)] = flat[k] / static_cast<float>(pages.side);
    }
  }
  const std::vector<vec3> normals = chart_normals(whole, chart_of);
  std::vector<Primitive> split(pages.count, whole);
  for (int page = 0; page < pages.count; ++page) {
    Primitive& primitive = split[page];
    primitive.normals.clear();
    gather_vertices(primitive, whole.indices);
    primitive.normals = normals;
    primitive.uvs = {uvs};
    primitive.indices.clear();
    for (std::uint32_t corner = 0; corner < whole.indices.size(); ++corner) {
      if (charts[chart_of[corner / 3]].page == page) primitive.indices.push_back(corner);
    }
    weld(primitive);
    if (!primitive.indices.empty()) make_tangents(primitive, 0);
  }
  return split;
}

/// The middle of a channel's values, where they hardly differ.
std::optional<std::uint8_t> flat_value(const media::Bitmap& pixels, int channel) {
  constexpr int unseen_spread = 4;
  std::uint8_t least = 255, most = 0;
  for (std::size_t at = channel; at < pixels.rgba.size(); at += 4)
    least = std::min(least, pixels.rgba[at]), most = std::max(most, pixels.rgba[at]);
  return most - least <= unseen_spread ? std::optional<std::uint8_t>((least + most) / 2) : std::nullopt;
}

/// Gives the material of a page's maps, which are added to the model. `plain` has the factors of what needs no map.
Material store_maps(PageMaps maps, const Material& plain, const Needs& needs, int page, Model& model) {
  Material material{.base_color = plain.base_color, .metallic = plain.metallic, .roughness = plain.roughness};
  const auto store = [&](const media::Bitmap& pixels, const char* name) {
    model.images.push_back(
        raw_image("baked-" + std::string(name) + (page == 0 ? "" : '-' + std::to_string(page + 1)), pixels));
    return Texture{.image = static_cast<int>(model.images.size()) - 1, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
  };
  if (needs.color) material.base_color = vec4(1), material.texture(base_color) = store(maps.color, "color");
  material.texture(normal) = store(maps.normal, "normal");
  if (needs.brightest > 0)
    material.emissive = vec3(needs.brightest), material.texture(emissive) = store(maps.emissive, "emissive");
  if (!needs.surface) return material;

  const std::array flats{flat_value(maps.surface, 0), flat_value(maps.surface, 1), flat_value(maps.surface, 2)};
  const bool occludes = !flats[0], varies = !flats[1] || !flats[2];
  material.roughness = varies ? 1 : static_cast<float>(*flats[1]) / 255;
  material.metallic = !flats[2] || (varies && *flats[2] > 1) ? 1 : static_cast<float>(*flats[2]) / 255;
  if (varies && material.metallic < 1) material.metallic = 0;
  if (!occludes && !varies) return material;
  // Channels that nothing reads copy one that is read, since grey compresses best.
  const std::array read{occludes, varies, varies && material.metallic > 0};
  for (std::size_t at = 0; at < maps.surface.rgba.size(); at += 4) {
    for (int k = 0; k < 3; ++k) maps.surface.rgba[at + k] = maps.surface.rgba[at + (read[k] ? k : varies ? 1 : 0)];
  }
  const Texture map = store(maps.surface, "surface");
  if (occludes) material.texture(occlusion) = map;
  if (varies) material.texture(metallic_roughness) = map;
  return material;
}

/// `look` drawn in the way of `state`.
Material drawn_as(Material look, const Material& state) {
  look.name = state.name;
  look.alpha_mode = state.alpha_mode, look.alpha_cutoff = state.alpha_cutoff;
  look.double_sided = state.double_sided, look.unlit = state.unlit;
  return look;
}

}  // namespace

void strip_for_baking(Model& model, const std::vector<bool>& baked) {
  std::vector<Material> states;
  for (Mesh& mesh : model.meshes) {
    std::map<int, Primitive> joined;
    for (Primitive& primitive : mesh.primitives) {
      if (!baked[primitive.material]) continue;
      Material state = drawn_as({}, model.materials[primitive.material]);
      state.name = "baked";
      if (state.alpha_mode != AlphaMode::mask) state.alpha_cutoff = Material().alpha_cutoff;
      Primitive bare{.positions = std::move(primitive.positions),
                     .joints = std::move(primitive.joints),
                     .weights = std::move(primitive.weights),
                     .indices = std::exchange(primitive.indices, {}),
                     .material = static_cast<int>(baked.size() + index_or_add(states, state)),
                     .named_attributes = std::move(primitive.named_attributes)};
      if (const auto [entry, added] = joined.try_emplace(bare.material, bare); !added)
        append_primitive(entry->second, bare);
    }
    std::erase_if(mesh.primitives, [](const Primitive& primitive) { return primitive.indices.empty(); });
    for (auto& [material, primitive] : joined) weld(mesh.primitives.emplace_back(std::move(primitive)));
  }
  model.materials.append_range(states);
}

int count_baked_maps(const Model& model, const std::vector<bool>& baked) {
  const Needs needs = needs_of(model, baked);
  return 1 + (needs.color ? 1 : 0) + (needs.surface ? 1 : 0) + (needs.brightest > 0 ? 1 : 0);
}

bool bake(Model& model, const Model& source, const Original& original, Pages pages, Job& job) {
  const int first_stripped = static_cast<int>(original.baked.size()),
            states = static_cast<int>(model.materials.size()) - first_stripped;
  const std::vector<mat4> pose = fullest_pose(model);
  const Figure stripped(model, pose);
  std::vector<const Figure::Part*> parts;
  float area = 0;
  for (const Figure::Part& part : stripped.parts) {
    if (part.primitive->material < first_stripped) continue;
    parts.push_back(&part);
    for (std::uint32_t i = 0; i < part.primitive->indices.size() / 3; ++i)
      area += stripped.area_of(part.first_triangle + i);
  }
  if (parts.empty()) return false;
  const float pixel = std::sqrt(area / static_cast<float>(pages.count)) / static_cast<float>(pages.side);
  const std::vector<float> densities =
      densities_of(stripped, first_stripped, Transfer(original, stripped, job.host), pixel, job.host);
  std::vector<Chart> charts;
  std::vector<std::size_t> starts{0};
  for (const Figure::Part* part : parts)
    add_charts(stripped, *part, densities, charts), starts.push_back(charts.size());
  if (!pack_charts(charts, pages.count, pages.side, job.host)) return false;

  // Each state gets a material for each page, after the stripped ones.
  const auto material_on = [&](int page, int state) { return first_stripped + (page + 1) * states + state; };
  std::vector<std::vector<Primitive>> pieces(parts.size());
  job.host.for_each(parts.size(), [&](std::size_t i) {
    pieces[i] = unwrapped(stripped, *parts[i], std::span(charts).subspan(starts[i], starts[i + 1] - starts[i]), pages);
  });
  for (Mesh& mesh : model.meshes)
    std::erase_if(mesh.primitives, [&](const Primitive& one) { return one.material >= first_stripped; });
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (int page = 0; page < pages.count; ++page) {
      pieces[i][page].material = material_on(page, pieces[i][page].material - first_stripped);
      if (!pieces[i][page].indices.empty())
        model.meshes[model.nodes[parts[i]->node].mesh].primitives.push_back(std::move(pieces[i][page]));
    }
  }
  for (int i = 0; i < pages.count * states; ++i)
    model.materials.push_back(model.materials[first_stripped + i % states]);

  const Needs needs = needs_of(source, original.baked);
  const Material& plain = source.materials[std::ranges::find(original.baked, true) - original.baked.begin()];
  const Figure figure(model, pose);
  const Transfer transfer(original, figure, job.host);
  for (int page = 0; page < pages.count; ++page) {
    parts.clear();
    for (const Figure::Part& part : figure.parts) {
      if (part.primitive->material >= material_on(page, 0) && part.primitive->material < material_on(page + 1, 0))
        parts.push_back(&part);
    }
    if (parts.empty()) continue;
    const Material look = store_maps(paint_page(figure, parts, transfer, pages.side, needs.brightest, job.host), plain,
                                     needs, page, model);
    for (int state = 0; state < states; ++state)
      model.materials[material_on(page, state)] = drawn_as(look, model.materials[first_stripped + state]);
  }
  job.record(Baked{static_cast<std::uint64_t>(std::ranges::count(original.baked, true)),
                   static_cast<std::uint64_t>(pages.count), pages.side});
  return true;
}

}  // namespace gg::fit
