#pragma once

#include "greengames/gltf/internal/reader/uv_layouts.hpp"
#include "greengames/media/image/image.hpp"

namespace gg::gltf {

/// Reads one material. What the profile does not allow gets the closest look that it does.
class MaterialReader {
 public:
  MaterialReader(const GltfFile& document, int index, Model& model, UvLayouts& uv_layouts, Diagnostics& log)
      : document_(document),
        index_(index),
        definition_(document.materials[index]),
        model_(model),
        uv_layouts_(uv_layouts),
        log_(log) {}

  [[nodiscard]] Material read();

  /// Gives an avatar's cartoon material its closest look. `unity` is its entry in VRM 0's `materialProperties`, if it
  /// has one. Returns whether it is such a material, for which vertex colours mean nothing.
  bool read_toon(Material& material, Json unity);

 private:
  [[nodiscard]] Texture texture(Json info);
  [[nodiscard]] Texture texture(Json reference, const UvSource& source);
  /// White where there is no map. Throws where the image cannot be had.
  [[nodiscard]] media::Bitmap pixels_of(const Texture& map) const;
  /// Fills a slot with a new image, which is placed and sampled as `like` is.
  void set_made_map(TextureSlot slot, Texture like, const media::Bitmap& pixels);
  /// Warns, and returns false.
  bool lose_map(const char* kind, const std::string& cause);

  void read_metallic_roughness(Json inputs);
  void read_extensions(Json extensions);

  void read_specular_glossiness(Json inputs);
  void keep_specular(vec4 diffuse, Texture specular_map, vec3 specular);
  /// False, with a warning, where the two maps cannot be read or combined.
  bool convert_maps(vec4 diffuse, Texture specular_map, vec4 specular);

  void read_transmission(Json transmission);
  /// False where nothing is left to see through, or with a warning where the maps cannot be read or combined.
  bool bake_transmission(float factor, Texture clear_map);

  const GltfFile& document_;
  int index_;
  Json definition_;
  Model& model_;
  UvLayouts& uv_layouts_;
  Diagnostics& log_;
  Material material_;
};

}  // namespace gg::gltf
