#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "greengames/core/limits.hpp"
#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/step.hpp"
#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/fit/internal/surface/decoder.hpp"
#include "greengames/fit/internal/surface/last_resorts.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/media/image/channels.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fit {
namespace {

bool too_many_materials(const Model& model, const Job& job) {
  return model.materials.size() > job.most(Limit::materials) || count_primitives(model) > job.most(Limit::primitives);
}

bool fits(const Model& model, const Job& job) {
  return !too_many_materials(model, job) && model.images.size() <= job.most(Limit::images);
}

void tidy(Model& model) {
  deduplicate_materials(model);
  drop_unused_uvs(model);
  merge_primitives(model);
}

/// Merges the materials that differ only in base colour.
void move_colors_to_vertices(Model& model, Job& job) {
  const std::vector<Material> before = model.materials;
  std::vector<std::pair<Primitive*, int>> users;
  for (Primitive* primitive : all_primitives(model)) users.emplace_back(primitive, primitive->material);
  for (Material& material : model.materials) material.base_color = vec4(1);
  deduplicate_materials(model);

  std::vector<std::set<int>> merged(model.materials.size());
  for (const auto& [primitive, old] : users) merged[primitive->material].insert(old);
  for (const auto& [primitive, old] : users) {
    if (merged[primitive->material].size() > 1) {
      tint_vertices(*primitive, before[old].base_color);
    } else {
      model.materials[primitive->material].base_color = before[old].base_color;
    }
  }
  tidy(model);
  if (model.materials.size() == before.size()) return;
  job.record(MovedColorsToVertices{{before.size(), model.materials.size()}});
}

/// Occlusion uses only red, which a metallic-roughness image leaves free.
void pack_occlusion(Model& model, Job& job) {
  const auto whole = [&](int image) { return job.decoder->pixels(model.images[image], limits::source_image_side, {}); };
  std::map<std::pair<int, int>, int> packed;
  for (Material& material : model.materials) {
    int &occlusion = material.texture(TextureSlot::occlusion).image,
        &surface = material.texture(TextureSlot::metallic_roughness).image;
    if (occlusion == none || surface == none || occlusion == surface) continue;
    const auto [entry, added] = packed.try_emplace({occlusion, surface}, static_cast<int>(model.images.size()));
    if (added) {
      media::Bitmap pixels = whole(surface);
      media::copy_channel(whole(occlusion), media::Channel::red, pixels, media::Channel::red, job.host);
      model.images.push_back(raw_image(model.images[surface].name, pixels));
    }
    occlusion = surface = entry->second;
  }
  drop_unused(model);
  job.record(PackedOcclusion{packed.size()});
}

std::size_t count_images_after_packing(const Model& model) {
  std::set<std::pair<int, int>> images{{none, none}};
  for (const Material& material : model.materials) {
    const int occlusion = material.texture(TextureSlot::occlusion).image,
              surface = material.texture(TextureSlot::metallic_roughness).image;
    const bool packs = occlusion != none && surface != none && occlusion != surface;
    for (const TextureSlot slot : texture_slots) {
      const bool in_pack = packs && role_of(slot) == media::ImageRole::data;
      images.insert(in_pack ? std::pair(occlusion, surface) : std::pair(material.texture(slot).image, none));
    }
  }
  return images.size() - 1;
}

/// The first map in slot order, which is the base colour where there is one, decides the UV set that stays.
bool drop_maps_on_further_uv_sets(Model& model, Job& job) {
  std::size_t dropped = 0;
  for (Material& material : model.materials) {
    for (const TextureSlot slot : texture_slots) {
      if (material.texture(slot).uv_set == 0) continue;
      material.texture(slot) = {};
      if (slot == TextureSlot::emissive) material.emissive = vec3(0);
      if (slot == TextureSlot::metallic_roughness) material.metallic = 0;
      ++dropped;
    }
  }
  tidy(model);
  if (dropped > 0) job.record(DroppedMaps{dropped});
  return dropped > 0;
}

void make_states_alike(Model& model, Job& job) {
  for (Material& material : model.materials) {
    material.double_sided = true;
    material.alpha_cutoff = Material().alpha_cutoff;
    for (Texture& texture : material.textures) texture.nearest = false;
  }
  tidy(model);
  job.record(MadeStatesAlike{});
}

bool try_atlases(Model& model, Job& job) {
  if (fits(model, job)) return true;
  std::optional<std::vector<Page>> pages;
  if (!too_many_materials(model, job)) pages = plan_pages(model, false, job);
  if (!pages) pages = plan_pages(model, true, job);
  if (!pages) return false;
  build_atlases(model, *pages, job);
  tidy(model);
  return true;
}

void flatten_and_record(Model& model, TextureSlot slot, Job& job) {
  if (const std::size_t count = flatten_maps(model, slot); count > 0) job.record(FlattenedMaps{slot, count});
}

/// The fewest images that atlases could leave: one for each kind of map, where occlusion lies with roughness.
std::size_t count_kinds_of_map(const Model& model) {
  Page all{.materials = std::vector<int>(model.materials.size())};
  std::iota(all.materials.begin(), all.materials.end(), 0);
  return PageContent(model, all).count_images();
}

void flatten_maps_without_room(Model& model, std::size_t most_images, Job& job) {
  using enum TextureSlot;
  for (const TextureSlot slot : {occlusion, metallic_roughness, normal, emissive, base_color}) {
    if (std::min(count_kinds_of_map(model), model.images.size()) > most_images) flatten_and_record(model, slot, job);
  }
}

void remove_materials(Model& model, Job& job) {
  flatten_maps_without_room(model, 0, job);
  job.record(MergedUnlikeMaterials{{model.materials.size(), 0}});
  for (Primitive* primitive : all_primitives(model)) {
    tint_vertices(*primitive, model.materials[std::exchange(primitive->material, none)].base_color);
  }
  tidy(model);
}

/// Stops at the first step that is enough, and returns whether one was.
bool merge_alike_materials(Model& model, Job& job) {
  if (too_many_materials(model, job)) move_colors_to_vertices(model, job);
  if (model.images.size() > job.most(Limit::images) && count_images_after_packing(model) <= job.most(Limit::images))
    pack_occlusion(model, job);
  if (try_atlases(model, job)) return true;
  if (drop_maps_on_further_uv_sets(model, job) && try_atlases(model, job)) return true;
  if (!too_many_materials(model, job)) return false;
  make_states_alike(model, job);
  return try_atlases(model, job);
}

void merge_unlike_materials(Model& model, Job& job) {
  const std::size_t before = model.materials.size();
  Job unreported = job.branch();
  bool merged = false;
  while (too_many_materials(model, job) && merge_surface_kinds(model, job.most(Limit::materials))) {
    merged = true;
    move_colors_to_vertices(model, unreported);
    try_atlases(model, job);
  }
  if (!fits(model, job)) {  // An atlas cannot hold so many tiles.
    flatten_maps_without_room(model, 0, job);
    move_colors_to_vertices(model, unreported);
    while (!fits(model, job) && merge_surface_kinds(model, job.most(Limit::materials)))
      merged = true, move_colors_to_vertices(model, unreported);
  }
  if (merged) job.record(MergedUnlikeMaterials{{before, model.materials.size()}});
}

}  // namespace

void fit_materials(Model& model, Job& job) {
  if (fits(model, job)) return;
  drop_lines_points_and_variants(model);
  if (job.profile.whole) {
    deduplicate_nameless(model, job);
    if (too_many_materials(model, job)) deduplicate_materials(model), merge_primitives(model);
  }
  if (fits(model, job)) return;
  for (Material& material : model.materials) material.extras.clear();
  drop_material_extensions(model, [](std::string_view) { return true; });
  deduplicate(model, job);
  merge_primitives(model);
  if (fits(model, job)) return;
  name_default_material(model);
  drop_unused(model);
  if (job.most(Limit::materials) == 0) return remove_materials(model, job);
  if (count_kinds_of_map(model) > job.most(Limit::images)) {
    flatten_maps_without_room(model, job.most(Limit::images), job);
    tidy(model);
  }
  if (!merge_alike_materials(model, job) || !fits(model, job)) merge_unlike_materials(model, job);
}

}  // namespace gg::fit
