#pragma once

#include <map>
#include <optional>
#include <string>

#include "greengames/sources/map_merger.hpp"

namespace gg::sources {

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
  Texture bump_map;  ///< A normal map or a height map.
  Texture opacity_map;
  Texture roughness_map;
  Texture metalness_map;
};

/// Adds materials and their images to a source's model.
class MaterialMaker {
 public:
  /// With `images` false, no image file is opened.
  MaterialMaker(Source& source, SearchArea& area, bool images, Diagnostics& log)
      : source_(source), merger_(source.model.images, source.files, area, images, log) {}

  /// The image of that path, added if it is new. `embedded` is its content, where the model's file holds it.
  [[nodiscard]] int image(std::string_view path, ByteView embedded = {});

  /// Returns the new material's index.
  int add(const ClassicMaterial& classic);

 private:
  Source& source_;
  MapMerger merger_;
  std::map<std::string, int, std::less<>> image_at_;
};

/// A vertex colour as these formats store it, which is as it is shown, in linear light.
[[nodiscard]] vec4 linear_color(vec4 shown);

}  // namespace gg::sources
