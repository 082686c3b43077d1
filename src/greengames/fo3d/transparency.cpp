#include "greengames/fo3d/transparency.hpp"

#include <map>

#include "greengames/fo3d/internal/wardrobe.hpp"

namespace gg::fo3d {

bool states_transparency(const Path& mesh_file) {
  const std::string extension = lower_extension(mesh_file);
  return extension == ".glb" || extension == ".gltf" || extension == ".vrm";
}

void add_transparency(std::span<Material> materials, const Character& character, const Outfit& outfit,
                      const AlphaModeOf& alpha_mode_of) {
  std::map<int, AlphaMode> modes{{none, AlphaMode::opaque}};
  for (const Member& member : outfit.members) {
    if (!states_transparency(member.body->description.model.text)) continue;
    for (const FileMesh& mesh : member.body->meshes) {
      for (const Part& part : mesh.parts) {
        if (part.material.alpha_mode != AlphaMode::opaque) continue;
        modes[part.material.texture(TextureSlot::base_color).image] = AlphaMode::opaque;
      }
    }
  }
  for (Material& material : materials) {
    if (material.alpha_mode != AlphaMode::opaque) continue;
    const int image = material.texture(TextureSlot::base_color).image;
    if (!modes.contains(image))
      modes[image] = alpha_mode_of(character.images()[image].bytes, character.images()[image].name);
    material.alpha_mode = modes[image];
    if (material.alpha_mode != AlphaMode::opaque)
      material.base_color.a = 1;  // An opaque material's own is meaningless.
  }
}

}  // namespace gg::fo3d
