#pragma once

#include <string_view>

#include "greengames/model/separate_maps.hpp"

/// What the readers of FBX and MTL share in turning other shading models into glTF's.
namespace gg {

/// The roughness whose highlight is as wide as that of a Blinn-Phong exponent.
[[nodiscard]] float roughness_of_exponent(float exponent);

/// How a map that scales a Phong exponent gives roughness, where `roughness` is that of the whole exponent. Artists
/// also hang roughness and glossiness maps there, which show by the file's name.
[[nodiscard]] MapScale scale_of_exponent_map(std::string_view path, float roughness);

/// Neither FBX nor MTL says whether a material uses vertex colours. One that has no colour map, and is still the grey
/// or white that programs start with, belongs to a mesh that was painted instead. Under any other they are a mask.
[[nodiscard]] bool is_left_for_vertex_colors(const Material& material);

/// Gives each painted primitive of such a material a white copy of it. `maps` has an entry for each material.
void let_vertex_colors_replace_grey(Model& model, std::vector<SeparateMaps>& maps);

/// The qualities of a surface for which glTF has extensions, with glTF's meanings and defaults.
struct Coatings {
  template <class Factor>
  struct Input {
    Factor factor;
    Texture map{};  ///< Multiplies the factor.
  };
  Input<float> transmission{0};
  vec3 transmission_color{1};  ///< Takes the base colour's place as far as light passes, unless that has a map.
  Input<float> clearcoat{0};
  Input<float> clearcoat_roughness{0};
  Input<float> clearcoat_normal{1};  ///< The factor is the map's strength.
  Input<vec3> sheen_color{vec3(0)};
  Input<float> sheen_roughness{0};
  Input<float> specular{1};  ///< It may exceed one.
  Input<vec3> specular_color{vec3(1)};
  float ior = 1.5F;
  float anisotropy = 0;
  float anisotropy_radians = 0;
};

/// The colour and alpha that, blended, look most like a surface of `color` which lets a share of the light through.
[[nodiscard]] vec4 as_glass(vec3 color, float clear);

/// Makes a material look as nearly as it can as if it had a clear coat, or a sheen. They come without their maps.
void imitate_clearcoat(float factor, float roughness, Material& material);
void imitate_sheen(vec3 color, float roughness, Material& material);
/// The same for transmission, with no regard to any map.
void imitate_transmission(float clear, Material& material);

/// Gives a material, complete but for these, the extensions that change its look and that `allows`, by name. Glass, a
/// coat and a sheen without their extensions are imitated.
void add_coatings(const Coatings& coatings, const std::function<bool(std::string_view)>& allows, Material& material,
                  SeparateMaps& maps);

}  // namespace gg
