// A model whose texture is not linked has UVs, no vertex colours, and the white or grey of a new material. Its image is
// looked for by the material's name. Where the whole model is of one such grey, it is then looked for by the model's
// name, as a pack's atlas, and as the only colour map in a folder of textures.

#include <fmt/format.h>

#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/sources/color_maps.hpp"
#include "greengames/sources/internal/listing.hpp"
#include "greengames/sources/internal/reading.hpp"

namespace gg::sources {
namespace {

bool looks_unpainted(const Material& material) {
  const vec3 color = material.base_color;
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  constexpr float maya_grey = 0.2F;  // The darkest that a program starts a material with.
  return material.texture(TextureSlot::base_color).image == none && most - least < 0.02F && least >= maya_grey;
}

struct Unpainted {
  std::set<int> materials;  ///< With `none` for surfaces that have no material.
  bool is_whole_model = true;
};

Unpainted find_unpainted(const Model& model) {
  Unpainted found;
  std::set<float> greys;
  const Material absent;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      const Material& material = primitive.material == none ? absent : model.materials[primitive.material];
      const auto is_tinted = [](const vec4& color) { return vec3(color) != vec3(1); };
      if (!looks_unpainted(material) || std::ranges::any_of(primitive.colors, is_tinted)) {
        found.is_whole_model = false;
      } else if (has_uvs(primitive)) {
        found.materials.insert(primitive.material);
        greys.insert(material.base_color.r);
      }
    }
  }
  found.is_whole_model &= greys.size() == 1;
  return found;
}

class Neighbourhood {
 public:
  /// The model's folder, then the folders of textures in it and beside it. With `wide`, also those beside the folder
  /// above, which may as well be another pack's.
  Neighbourhood(const Source& source, bool wide, Listings& listings, const FileSource& files)
      : source_(source), files_(files) {
    const auto add_textures_in = [&](const Listing& around) {
      for (const Path& textures : around.texture_folders) places_.push_back(&listings.of(textures, 1, files));
    };
    const Path folder = files.resolve(source.files.front().parent_path());
    places_.push_back(&listings.of(folder, 2, files));
    add_textures_in(*places_[0]);
    add_textures_in(listings.of(folder.parent_path(), 0, files));
    if (wide) add_textures_in(listings.of(folder.parent_path().parent_path(), 0, files));
  }

  /// Each of these is empty where there is none.
  [[nodiscard]] Path named_like(std::string_view name) const {
    const std::string subject = MapName(name).subject;
    for (const Listing* place : places_) {
      const auto found = place->color_maps.lower_bound(subject);
      if (!subject.empty() && found != place->color_maps.end() && found->first == subject) return if_new(found->second);
    }
    return {};
  }

  [[nodiscard]] Path shared_by_the_pack() const {
    for (const Listing* place : places_) {
      if (!place->atlases.empty()) return if_new(place->atlases.front());
      if (place != places_[0] && place->color_maps.size() == 1) return if_new(place->color_maps.begin()->second);
    }
    return {};
  }

 private:
  [[nodiscard]] Path if_new(const Path& image) const {
    return std::ranges::any_of(source_.files, [&](const Path& used) { return files_.is_same(used, image); }) ? Path()
                                                                                                             : image;
  }

  const Source& source_;
  const FileSource& files_;
  std::vector<const Listing*> places_;
};

}  // namespace

void propose_color_maps(const Source& source, Listings* listings, Diagnostics& log, const Host& host) {
  const Unpainted unpainted = find_unpainted(source.model);
  if (unpainted.materials.empty() || source.files.empty()) return;
  const Path& file = source.files.front();
  // The likely file would be the one that is linked, and damaged.
  const auto is_damage = [&](const Diagnostic& said) {
    return said.code == Code::texture_undecodable && said.place.file == file.string();
  };
  if (std::ranges::any_of(log.items(), is_damage)) return;
  Listings own;
  const Neighbourhood near(source, unpainted.is_whole_model, listings != nullptr ? *listings : own, host.files());
  Path for_all = unpainted.is_whole_model ? near.named_like(file.stem().string()) : Path();
  if (unpainted.is_whole_model && for_all.empty()) for_all = near.shared_by_the_pack();

  std::map<Path, std::vector<std::string>> proposed;
  for (const int index : unpainted.materials) {
    const std::string name = index == none ? "" : source.model.materials[index].name;
    const Path image = near.named_like(name);
    if (!image.empty() || !for_all.empty()) proposed[image.empty() ? for_all : image].push_back('"' + name + '"');
  }
  const Path folder = host.files().resolve(file.parent_path());
  for (const auto& [image, names] : proposed) {
    // As the user would type it, from where they named the model.
    const std::string typed = (file.parent_path() / image.lexically_relative(folder)).lexically_normal().string();
    const bool for_whole = unpainted.is_whole_model && names.size() == unpainted.materials.size();
    const std::string subject = for_whole           ? "the model has"
                                : names.size() == 1 ? "material " + names[0] + " has"
                                                    : "materials " + listed(names) + " have";
    log.warning(Code::texture_not_linked, {file.string()},
                fmt::format("{} no colour map, and {} may be the one", subject, typed),
                for_whole ? "if it is, give that file as the colour map"
                          : "if it is, give that file as the colour map, with the material's name",
                {Remedy::color_map});
  }
}

}  // namespace gg::sources
