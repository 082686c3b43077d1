#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "greengames/fit/internal/step.hpp"

/// The steps that put materials on atlases: plan the pages, gather the UVs, lay out the tiles, and paint them.
namespace gg::fit {

using glm::ivec2;

/// Materials whose maps go into one set of atlas images, one for each slot in use.
struct Page {
  std::vector<int> materials;
  double texels = 0;  ///< Roughly how many its maps need at full size.

  /// Whether factors that differ between the materials go into the images, so that the materials can become one.
  bool bakes_factors = false;
};

/// What a page's images hold. Occlusion goes in the red channel of the metallic-roughness image.
class PageContent {
 public:
  PageContent(const Model& model, const Page& page);

  [[nodiscard]] bool has_image(TextureSlot slot) const {
    return slot != TextureSlot::occlusion &&
           (mapped(slot) || (slot == TextureSlot::metallic_roughness && mapped(TextureSlot::occlusion)));
  }
  [[nodiscard]] int count_images() const;

  /// What a material becomes, where the page's images are numbered from `first_image` in slot order.
  [[nodiscard]] Material material_on_page(const Material& material, int first_image) const;

  /// What is left for the images to hold: the material's maps, and the factors by which to multiply them.
  [[nodiscard]] Material baked_part(const Material& material) const;

  /// Whether base colours move from the materials to their vertices.
  [[nodiscard]] bool colors_vertices() const { return colors_differ_; }

 private:
  [[nodiscard]] bool mapped(TextureSlot slot) const { return mapped_[static_cast<std::size_t>(slot)]; }

  bool bakes_factors_;
  bool colors_differ_ = false;
  std::bitset<texture_slots.size()> mapped_;
  float brightest_ = 0;
};

[[nodiscard]] bool has_maps(const Material& material);

/// Chooses pages that bring materials, primitives and images within their limits, joining the smallest first, so that
/// flat colours go before textures, and large or repeating textures stay as they are where they can. A material with
/// several UV sets joins none. Every primitive has a material. Nothing where no choice is enough.
[[nodiscard]] std::optional<std::vector<Page>> plan_pages(Model& model, bool bake_factors, const Job& job);

// Bringing UVs that repeat into a small range, so that an atlas need hold few repeats. All of it acts on set 0.

/// In x and y.
[[nodiscard]] Box uv_bounds(std::span<Primitive* const> primitives);

/// The distance along each axis after which every map of the material repeats; 0 where one is clamped.
[[nodiscard]] vec2 period_of(const Material& material);

/// Moves each triangle by whole periods to the first, so that it shows the same texture. Large triangles are cut
/// first, as finely as `spare_triangles` allows. Returns the number of triangles added.
std::size_t gather_uvs(std::span<Primitive* const> primitives, vec2 period, std::size_t spare_triangles);

// Laying out and painting.

/// Pixels around each tile that continue its texture, against bleeding from filtering, mipmaps and compression.
inline constexpr int gutter = 4;

struct TileRequest {
  Box uvs;              ///< The range that is drawn, in x and y.
  ivec2 resolution{0};  ///< Pixels for each unit of UV at full size; 0 for a flat colour.
};

/// A rectangle of the page that shows a texture, scaled and repeated.
struct TilePlace {
  ivec2 resolution{1};        ///< Pixels for each unit of UV. At 1 by 1 the tile is one colour.
  glm::dvec2 first_texel{0};  ///< The scaled texture's pixel at the rectangle's corner: whole, but maybe huge.
  ivec2 corner{0};
  ivec2 size{0};  ///< With the gutters.
};

struct Layout {
  ivec2 size{0};
  std::vector<TilePlace> tiles;

  /// Where a tile's UV lands in the page.
  [[nodiscard]] vec2 page_uv(const TilePlace& tile, vec2 uv) const;
};

/// Places the tiles in as small a page as holds them, scaling them down only to stay within `side`, and small
/// textures last. It is empty where there are too many even at one colour each.
[[nodiscard]] Layout lay_out(std::span<const TileRequest> requests, int side);

/// Which of a row or column of `pixels` shows at a whole `texel`, which may lie far outside it.
[[nodiscard]] int wrapped_texel(double texel, int pixels, Wrap wrap);

/// Paints one tile of a page's image for `slot`: the material's map, if it has one, times its factors. The
/// metallic-roughness image also takes the occlusion map, in red. Tiles of one image may be painted side by side.
void paint_tile(media::Bitmap& page, const TilePlace& tile, TextureSlot slot, const Material& material,
                const std::vector<Image>& images, const Job& job);

/// Paints each page's images, and points its materials and their UVs at them. The materials use UV set 0 alone.
/// A page with more tiles than any image can hold is left as it is.
void build_atlases(Model& model, std::span<const Page> pages, Job& job);

/// Multiplies a colour into a primitive's vertex colours.
void tint_vertices(Primitive& primitive, vec4 color);

/// The size of the material's largest map; zero without one.
[[nodiscard]] glm::ivec2 resolution_of(const Material& material, const std::vector<Image>& images);

/// The primitives of each material.
[[nodiscard]] std::vector<std::vector<Primitive*>> primitives_by_material(Model& model);

}  // namespace gg::fit
