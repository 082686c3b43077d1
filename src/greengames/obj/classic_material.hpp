#pragma once

#include <map>
#include <optional>
#include <string>

#include "greengames/model/shading.hpp"
#include "greengames/profile/contract.hpp"

namespace gg::obj {

/// A material as OBJ, DAE, X, 3DS and PLY files describe it.
struct ClassicMaterial {
  std::string name;
  vec3 diffuse{0.6F};
  vec3 emissive{0};
  vec3 specular{0};
  float shininess = 0;  ///< The Blinn-Phong exponent.
  float opacity = 1;
  std::optional<float> roughness;
  float metallic = 0;
  bool double_sided = false;
  Texture color_map;
  Texture emissive_map;
  Texture normal_map;
  SeparateMaps maps;
  Texture occlusion_map;
  float color_gain = 1;  ///< Multiplies the colour map.
  float emissive_gain = 1;
  float normal_scale = 1;  ///< Of the normal or bump map.
  bool unlit = false;
  Coatings coatings;
};

/// Adds materials and their images to a model.
class MaterialMaker {
 public:
  explicit MaterialMaker(Model& model) : model_(model) {}

  /// The image of that path, added if it is new. `embedded` is its content, where the model's file holds it.
  [[nodiscard]] int image(std::string_view path, ByteView embedded = {});

  /// Returns the new material's index.
  int add(const ClassicMaterial& classic, const profile::Profile& profile = profile::contract);

  /// Call it once the model has its meshes. Vertex colours replace a plain grey, and do not tint a colour of the
  /// material's own; with `whole` they are then kept under a name. Those under a colour map wait until that is found.
  void apply_vertex_colors(bool whole);

  /// Of each material added.
  [[nodiscard]] const std::vector<SeparateMaps>& maps() const { return maps_; }

 private:
  Model& model_;
  std::vector<SeparateMaps> maps_;
  std::map<std::string, int, std::less<>> image_at_;
};

/// A vertex colour as these formats store it, which is as it is shown, in linear light.
[[nodiscard]] vec4 linear_color(vec4 shown);

}  // namespace gg::obj
