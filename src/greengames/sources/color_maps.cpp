#include "greengames/sources/color_maps.hpp"

#include <fmt/format.h>

#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/gltf/alpha_mode.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/media/image/pixel_art.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/sources/internal/reading.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::sources {
namespace {

constexpr const char* export_with_uvs = "unwrap it, and export it with its UVs";

/// Those of exactly that name, or else of that name in another letter case.
std::set<int> materials_named(const Model& model, const std::string& name, const std::string& file) {
  std::set<int> exact, near;
  std::vector<std::string> names;
  for (int index = 0; index < std::ssize(model.materials); ++index) {
    const std::string& own = model.materials[index].name;
    if (!own.empty()) names.push_back(own);
    if (fold_case(own) == fold_case(name)) (own == name ? exact : near).insert(index);
  }
  if (!exact.empty() || !near.empty()) return exact.empty() ? near : exact;
  throw Refusal(
      Code::no_such_material, {file}, fmt::format("it has no material \"{}\"", name),
      suggestion(name, names,
                 names.empty() ? "give the image without a material's name" : "its materials are " + listed(names)),
      {Remedy::color_map});
}

/// Of the surfaces that have UVs. Those without a material are given one.
std::set<int> materials_lacking_color(Model& model) {
  std::set<int> found;
  const int added = static_cast<int>(model.materials.size());
  for (Primitive* primitive : all_primitives(model)) {
    if (!has_uvs(*primitive)) continue;
    if (primitive->material == none) {
      primitive->material = added;
      model.materials.resize(added + 1);
    }
    if (model.materials[primitive->material].texture(TextureSlot::base_color).image == none)
      found.insert(primitive->material);
  }
  return found;
}

int image_with(Model& model, const Path& file, Bytes bytes) {
  const auto index = std::ranges::find(model.images, bytes, &Image::bytes) - model.images.begin();
  if (index == std::ssize(model.images))
    model.images.push_back({as_utf8(file.stem().string()), std::move(bytes), file.string()});
  return static_cast<int>(index);
}

}  // namespace

bool has_uvs(const Primitive& primitive) {
  return !primitive.uvs.empty() && std::ranges::any_of(primitive.uvs[0], [](vec2 uv) { return uv != vec2(0); });
}

void give_color_map(Source& source, const std::string& material, const Path& file, Diagnostics& log, const Host& host) {
  Model& model = source.model;
  const Path own_file = source.files.empty() ? Path() : source.files.front();
  Bytes bytes = host.files().read(file);
  // Outside a cut-out, a pack's alpha is as likely to be data for its shader.
  const bool cuts_out = gltf::alpha_mode_of(media::decode_image(bytes, file.string())) == AlphaMode::mask;
  add_file(source, file, content_of(bytes));

  const std::set<int> chosen =
      material.empty() ? materials_lacking_color(model) : materials_named(model, material, own_file.string());
  const auto is_mapped = [&](const Primitive* primitive) {
    return chosen.contains(primitive->material) && has_uvs(*primitive);
  };
  if (std::ranges::none_of(all_primitives(model), is_mapped)) {
    if (!material.empty()) {
      throw Refusal(Code::no_such_material, {own_file.string()},
                    fmt::format("material \"{}\" cannot take an image, because its meshes have no UVs", material),
                    export_with_uvs);
    }
    const bool any_uvs = std::ranges::any_of(all_primitives(model), [](const Primitive* one) { return has_uvs(*one); });
    return log.warning(Code::no_such_material, {own_file.string()},
                       fmt::format("{} is not used, because {}", file.string(),
                                   any_uvs ? "every surface with UVs has a colour map" : "the model has no UVs"),
                       any_uvs ? "to replace a material's map, give its name with the image" : export_with_uvs,
                       any_uvs ? std::vector{Remedy::color_map} : std::vector<Remedy>());
  }

  const bool sharp = media::needs_sharp_pixels(bytes);
  const int image = image_with(model, file, std::move(bytes));
  for (const int index : chosen) {
    Material& painted = model.materials[index];
    Texture& map = painted.texture(TextureSlot::base_color);
    map.image = image;
    map.nearest = sharp;
    painted.base_color = {1, 1, 1, painted.base_color.a};
    if (cuts_out && painted.alpha_mode == AlphaMode::opaque) painted.alpha_mode = AlphaMode::mask;
  }
  for (Mesh& mesh : model.meshes) {
    for_each_shape(mesh, [&](Primitive& primitive) {
      for_each_material(primitive, [&](int index) {
        if (chosen.contains(index) && primitive.uvs.empty())
          primitive.uvs.emplace_back(primitive.positions.size(), vec2(0));
      });
    });
  }
  log.note(fmt::format("used {} as the colour map of {}", file.string(), counted(chosen.size(), "material")));
  drop_unused(model);
  finish_textures(source, log);
}

}  // namespace gg::sources
