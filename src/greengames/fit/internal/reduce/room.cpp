#include "greengames/fit/internal/reduce/room.hpp"

#include <algorithm>

#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/reduce/foliage.hpp"

namespace gg::fit {
namespace {

/// Of a page in all, beyond which baking takes long for what it gains, unless the source's own maps have more.
constexpr double ample_texels = 2.1e6;
constexpr int side_step = 64;

}  // namespace

Room::Room(const Model& model, const Figure& figure, const Maps& maps, std::size_t triangles, const Job& job)
    : model_(model), maps_(maps), job_(job), size_(figure.box.diagonal()), uses_(model.materials.size()) {
  for (const Figure::Part& part : figure.parts) {
    const Primitive& primitive = *part.primitive;
    Use& use = uses_[primitive.material];
    use.triangles += primitive.indices.size() / 3;
    for (std::uint32_t i = 0; i < primitive.indices.size() / 3; ++i)
      use.area += figure.area_of(part.first_triangle + i);
    use.flat_shaded = use.flat_shaded && is_flat_shaded(primitive);
    // Pieces of a few triangles have more vertices for each than a whole surface has.
    use.is_foliage =
        use.is_foliage || (primitive.positions.size() * 5 >= primitive.indices.size() && is_foliage(primitive));
    std::size_t mapped_sets = 1;
    for (const Texture& map : part.material->textures) {
      if (map.image == none) continue;
      mapped_sets = std::max<std::size_t>(mapped_sets, map.uv_set + 1);
      use.texels = std::max(use.texels, maps.side_of(map.image) * maps.side_of(map.image));
      for (const vec2 uv : primitive.uvs[map.uv_set]) use.uvs.add({uv, 0});
    }
    use.carries_more |= !primitive.morphs.empty() || !primitive.named_attributes.empty() ||
                        !primitive.variant_materials.empty() || !primitive.further_influences.empty() ||
                        primitive.uvs.size() > mapped_sets || !part.material->extensions.empty() ||
                        !part.material->extras.empty();
  }
  constexpr double bytes_a_triangle = 28, bytes_a_texel = 0.1, least_share = 0.15;
  const auto bytes = static_cast<double>(job.most(Limit::bytes));
  texels_ = std::max(bytes - bytes_a_triangle * static_cast<double>(triangles), least_share * bytes) / bytes_a_texel;
  if (!job.profile.allows(Extension::webp)) texels_ /= 2;
}

std::vector<bool> Room::bakeable() const {
  constexpr float most_repeats = 2.5F, least_facet = 0.003F, palette_texels = 256 * 256;
  std::vector<bool> chosen;
  for (const Use& use : uses_) {
    const Material& material = model_.materials[chosen.size()];
    const bool has_exact_map = std::ranges::any_of(
        material.textures, [&](const Texture& map) { return map.image != none && maps_.is_exact(map.image); });
    const bool tiles = std::max(use.uvs.size().x, use.uvs.size().y) > most_repeats;
    const bool is_low_poly = use.flat_shaded &&
                             use.area > least_facet * least_facet * size_ * size_ * static_cast<float>(use.triangles) &&
                             use.texels < palette_texels;
    chosen.push_back(use.triangles > 0 && !use.carries_more && !use.is_foliage && !has_exact_map && !tiles &&
                     !is_low_poly);
  }
  return chosen;
}

float Room::share_of(const std::vector<bool>& baked) const {
  float all = 0, chosen = 0;
  for (std::size_t material = 0; material < uses_.size(); ++material) {
    if (baked[material]) chosen += uses_[material].area;
    if (baked[material] || uses_[material].texels > 0) all += uses_[material].area;
  }
  return all > 0 ? chosen / all : 0;
}

std::optional<Pages> Room::pages_for(const std::vector<bool>& baked) const {
  constexpr double texels_a_source_triangle = 40, resampling = 2;
  constexpr std::size_t most_kinds_of_map = 4;
  if (share_of(baked) == 0) return {};
  std::set<int> kept_images, baked_images;
  double detail = 0, own_texels = 0;
  for (std::size_t material = 0; material < uses_.size(); ++material) {
    for (const Texture& map : model_.materials[material].textures) {
      if (map.image != none && !baked[material]) kept_images.insert(map.image);
    }
    if (!baked[material]) continue;
    detail +=
        resampling * uses_[material].texels + texels_a_source_triangle * static_cast<double>(uses_[material].triangles);
    own_texels = std::max<double>(own_texels, uses_[material].texels);
  }
  const std::size_t maps = count_baked_maps(model_, baked), taken = std::min(kept_images.size(), most_kinds_of_map);
  if (taken + maps > job_.most(Limit::images) || job_.most(Limit::materials) == 0) return {};
  const double texels =
      std::min({detail,
                std::max<double>(ample_texels, std::min(own_texels, 1. * job_.most(Limit::image_side) *
                                                                        job_.most(Limit::image_side))),
                texels_ * share_of(baked) / static_cast<double>(maps)});
  const auto most_side = static_cast<double>(job_.most(Limit::image_side));
  const std::size_t most_pages = std::min(
      {(job_.most(Limit::images) - taken) / maps, job_.most(Limit::materials) / 4, job_.most(Limit::primitives) / 8});
  const double count =
      std::max(1., std::min(std::floor(texels / (most_side * most_side) + 0.6), static_cast<double>(most_pages)));
  const int side = static_cast<int>(std::min(most_side, std::ceil(std::sqrt(texels / count) / side_step) * side_step));
  return side < side_step ? std::nullopt : std::optional(Pages{static_cast<int>(count), side});
}

Maps Room::maps_beside(const std::vector<bool>& baked) const {
  return maps_.coarsened(static_cast<int>(job_.most(Limit::image_side)),
                         std::ranges::contains(baked, true) ? 2 * texels_ : texels_);
}

}  // namespace gg::fit
