// The materials of a page that bake to the same pixels make one tile. Repeating UVs are first gathered into as few
// repeats as the spare triangles allow, so that each tile covers only the range that is drawn. The tiles are laid out,
// the UVs moved onto them, and one image painted for each slot in use, with the materials' factors multiplied in.

#include "greengames/fit/internal/surface/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// A smaller page would be mostly gutters; the image step shrinks this one instead.
constexpr int least_page_side = 256;
/// What every graphics card takes.
constexpr int largest_page_side = 4096;

/// Materials that bake to the same pixels.
struct Tile {
  Material baked;
  std::vector<Primitive*> primitives;
};

/// One page on its way to being images.
struct Sheet {
  const Page* page;
  PageContent content;
  std::vector<Tile> tiles;
  std::vector<TileRequest> requests;
  Layout layout;
};

Sheet gather_tiles(const Model& model, const Page& page, const std::vector<std::vector<Primitive*>>& users) {
  Sheet sheet{&page, PageContent(model, page)};
  for (const int index : page.materials) {
    const Material baked = sheet.content.baked_part(model.materials[index]);
    auto tile = std::ranges::find(sheet.tiles, baked, &Tile::baked);
    if (tile == sheet.tiles.end()) tile = sheet.tiles.insert(tile, {baked});
    tile->primitives.append_range(users[index]);
  }
  return sheet;
}

/// Shares the triangles that the budget has left equally between the tiles that may need them, least needy first.
std::size_t gather_all_uvs(std::vector<Sheet>& sheets, std::size_t spare) {
  std::vector<std::pair<float, Tile*>> mapped;
  for (Sheet& sheet : sheets) {
    for (Tile& tile : sheet.tiles) {
      if (has_maps(tile.baked)) mapped.emplace_back(uv_bounds(tile.primitives).diagonal(), &tile);
    }
  }
  std::ranges::stable_sort(mapped, {}, &std::pair<float, Tile*>::first);
  std::size_t added = 0;
  for (std::size_t i = 0; i < mapped.size(); ++i) {
    const Tile& tile = *mapped[i].second;
    added += gather_uvs(tile.primitives, period_of(tile.baked), (spare - std::min(added, spare)) / (mapped.size() - i));
  }
  return added;
}

/// Compression would smear the pixels of a palette or of pixel art.
bool needs_exact_pixels(const Sheet& sheet) {
  return std::ranges::any_of(sheet.requests, [](const TileRequest& request) {
    return request.resolution.x > 0 && std::max(request.resolution.x, request.resolution.y) <= small_image_side;
  });
}

Image paint(const Sheet& sheet, std::ptrdiff_t number, TextureSlot slot, const std::vector<Image>& images,
            const Job& job) {
  constexpr std::array names{"color", "surface", "normal", "", "emissive"};
  media::Bitmap pixels(sheet.layout.size.x, sheet.layout.size.y);
  std::ranges::fill(pixels.rgba, 128);
  make_opaque(pixels);
  job.host.for_each(sheet.tiles.size(), [&](std::size_t i) {
    paint_tile(pixels, sheet.layout.tiles[i], slot, sheet.tiles[i].baked, images, job);
  });
  const std::string name = fmt::format("atlas-{}-{}", number, names[static_cast<std::size_t>(slot)]);
  return needs_exact_pixels(sheet) ? Image{name, media::encode_png(pixels)} : raw_image(name, pixels);
}

void move_onto_page(Model& model, const Sheet& sheet, int first_image) {
  for (std::size_t i = 0; i < sheet.tiles.size(); ++i) {
    for (Primitive* primitive : sheet.tiles[i].primitives) {
      if (sheet.content.colors_vertices()) tint_vertices(*primitive, model.materials[primitive->material].base_color);
      primitive->uvs.resize(1, std::vector<vec2>(primitive->positions.size()));
      for (vec2& uv : primitive->uvs[0]) uv = sheet.layout.page_uv(sheet.layout.tiles[i], uv);
    }
  }
  for (const int index : sheet.page->materials)
    model.materials[index] = sheet.content.material_on_page(model.materials[index], first_image);
}

BuiltAtlas account_of(const Sheet& sheet) {
  float scale = 1;
  bool textured = false;
  for (std::size_t i = 0; i < sheet.tiles.size(); ++i) {
    if (sheet.requests[i].resolution.x == 0) continue;
    textured = true;
    scale = std::min(scale, static_cast<float>(sheet.layout.tiles[i].resolution.x) /
                                static_cast<float>(sheet.requests[i].resolution.x));
  }
  return {sheet.page->materials.size(), {sheet.layout.size.x, sheet.layout.size.y}, textured, scale};
}

}  // namespace

void tint_vertices(Primitive& primitive, vec4 color) {
  if (color == vec4(1)) return;
  primitive.colors.resize(primitive.positions.size(), vec4(1));
  for (vec4& own : primitive.colors) own *= color;
}

glm::ivec2 resolution_of(const Material& material, const std::vector<Image>& images) {
  ivec2 resolution(0);
  for (const Texture& texture : material.textures) {
    if (texture.image == none) continue;
    const media::ImageInfo info = info_of(images[texture.image]);
    resolution = glm::max(resolution, ivec2(info.width, info.height));
  }
  return resolution;
}

std::vector<std::vector<Primitive*>> primitives_by_material(Model& model) {
  std::vector<std::vector<Primitive*>> users(model.materials.size());
  for (Primitive* primitive : all_primitives(model)) {
    if (primitive->material != none) users[primitive->material].push_back(primitive);
  }
  return users;
}

void build_atlases(Model& model, std::span<const Page> pages, Job& job) {
  const auto users = primitives_by_material(model);
  std::vector<Sheet> sheets;
  for (const Page& page : pages) sheets.push_back(gather_tiles(model, page, users));

  const std::size_t triangles = count_triangles(model), most_instances = std::ranges::max(count_users(model));
  if (gather_all_uvs(sheets, (std::max(job.most(Limit::triangles), triangles) - triangles) / most_instances) > 0) {
    job.record(AddedTriangles{count_triangles(model) - triangles});
  }

  const int side = std::clamp(static_cast<int>(job.most(Limit::image_side)), least_page_side, largest_page_side);
  for (Sheet& sheet : sheets) {
    for (const Tile& tile : sheet.tiles) {
      sheet.requests.push_back(
          {has_maps(tile.baked) ? uv_bounds(tile.primitives) : Box(), resolution_of(tile.baked, model.images)});
    }
    sheet.layout = lay_out(sheet.requests, side);
  }
  std::erase_if(sheets, [](const Sheet& sheet) { return sheet.layout.tiles.empty(); });
  std::vector<std::pair<const Sheet*, TextureSlot>> jobs;
  for (const Sheet& sheet : sheets) {
    move_onto_page(model, sheet, static_cast<int>(model.images.size() + jobs.size()));
    for (const TextureSlot slot : texture_slots) {
      if (sheet.content.has_image(slot)) jobs.emplace_back(&sheet, slot);
    }
    if (sheet.content.count_images() > 0) job.record(account_of(sheet));
  }
  std::vector<Image> painted(jobs.size());
  job.host.for_each(jobs.size(), [&](std::size_t i) {
    const auto [sheet, slot] = jobs[i];
    painted[i] = paint(*sheet, sheet - sheets.data() + 1, slot, model.images, job);
  });
  std::ranges::move(painted, std::back_inserter(model.images));
}

}  // namespace gg::fit
