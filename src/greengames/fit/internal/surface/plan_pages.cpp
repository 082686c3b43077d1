// Each material, or set of materials with the same maps, starts on a page of its own. The two pages that need the
// fewest texels are joined, again and again, until the limits would hold. So small textures share an atlas, and large
// ones keep their own image and their resolution for as long as they can.

#include <algorithm>
#include <map>

#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::fit {
namespace {

/// Whether the limits would hold with these pages built.
bool would_fit(const Model& model, const std::vector<Page>& pages, const Job& job) {
  std::vector<Material> results = model.materials;
  int next_image = static_cast<int>(model.images.size());
  for (const Page& page : pages) {
    const PageContent content(model, page);
    for (const int index : page.materials) results[index] = content.material_on_page(results[index], next_image);
    next_image += content.count_images();
  }

  std::vector<Material> distinct;
  std::vector<std::size_t> numbers;
  std::set<int> images{none};
  for (Material& material : results) {
    material.name.clear();
    numbers.push_back(index_or_add(distinct, material));
    for (const Texture& texture : material.textures) images.insert(texture.image);
    if (distinct.size() > job.most(Limit::materials) || images.size() - 1 > job.most(Limit::images)) return false;
  }
  std::size_t primitives = 0;
  for (const Mesh& mesh : model.meshes) {
    std::set<std::size_t> used;
    for (const Primitive& primitive : mesh.primitives) used.insert(numbers[primitive.material]);
    primitives += used.size();
  }
  return primitives <= job.most(Limit::primitives);
}

/// One page for each set of materials with the same maps, and one for each flat material where factors are baked.
std::vector<Page> smallest_pages(Model& model, bool bake_factors) {
  constexpr float most_repeats = 4;  // Past this, cutting the triangles keeps a tile from growing.
  const auto users = primitives_by_material(model);
  std::map<std::array<int, texture_slots.size()>, std::size_t> by_images;
  std::vector<Page> pages;
  for (int index = 0; index < std::ssize(model.materials); ++index) {
    const Material& material = model.materials[index];
    if (std::ranges::any_of(material.textures, [](const Texture& texture) { return texture.uv_set > 0; })) continue;
    if (!has_maps(material)) {
      if (bake_factors) pages.push_back({{index}, 1, true});
      continue;
    }
    std::array<int, texture_slots.size()> images{};
    std::ranges::transform(material.textures, images.begin(),
                           [&](const Texture& map) { return bake_factors ? index : map.image; });
    const auto [entry, added] = by_images.try_emplace(images, pages.size());
    Page& page = added ? pages.emplace_back(Page{.bakes_factors = bake_factors}) : pages[entry->second];
    const vec2 size =
        glm::min(vec2(uv_bounds(users[index]).size()), most_repeats) * vec2(resolution_of(material, model.images));
    page.materials.push_back(index);
    page.texels = std::max<double>(page.texels, (size.x + 2) * (size.y + 2));
  }
  return pages;
}

}  // namespace

std::optional<std::vector<Page>> plan_pages(Model& model, bool bake_factors, const Job& job) {
  // Trying a plan takes time, so none is tried while it has far more pages than the profile has materials or images.
  const std::size_t most_that_could_fit =
      std::max({std::size_t{256}, std::min(job.most(Limit::materials), job.most(Limit::images))});
  struct Group {
    Page page;
    bool joined = false;
  };
  std::multimap<double, Group> groups;
  for (const Page& page : smallest_pages(model, bake_factors)) groups.emplace(page.texels, Group{page});

  while (groups.size() > 1) {
    job.host.check_cancelled();
    Page page = std::move(groups.extract(groups.begin()).mapped().page);
    const Page other = std::move(groups.extract(groups.begin()).mapped().page);
    page.materials.append_range(other.materials);
    page.texels += other.texels;
    const double texels = page.texels;
    groups.emplace(texels, Group{std::move(page), true});
    // Flat colours lose nothing by sharing one page, which saves images.
    const bool flat_ones_remain =
        groups.size() > 1 && std::ranges::all_of(std::next(groups.begin())->second.page.materials,
                                                 [&](int index) { return !has_maps(model.materials[index]); });
    if (groups.size() > most_that_could_fit || flat_ones_remain) continue;

    std::vector<Page> pages;
    for (const auto& [size, group] : groups) {
      if (group.joined) pages.push_back(group.page);
    }
    if (would_fit(model, pages, job)) return pages;
  }
  return std::nullopt;
}

}  // namespace gg::fit
