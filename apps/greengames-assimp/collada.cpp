#include "collada.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "greengames/libm/libm.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::assimp {
namespace {

std::string name_of_element(const Element& element) {
  return as_utf8(unescaped(element.attribute(element.attribute("name").empty() ? "id" : "name")));
}

void stand_in(Xml& xml, const Element& instance, std::string_view kind, std::size_t index) {
  const std::string name = std::string(kind) + std::to_string(index);
  xml.replace(instance.whole, "<node id=\"" + name + "\" name=\"" + name + "\"/>");
}

/// A view states any two of its width, its height and their ratio. Where it states one side, the other is the window's.
Camera read_camera(const Element& source, float metres) {
  const Element& optics = source.first("technique_common");
  Camera camera{.name = name_of_element(source), .orthographic = !optics.first("orthographic").name.empty()};
  const auto half_side = [&](const char* magnitude, const char* angle) -> double {
    if (camera.orthographic) return std::abs(optics.first(magnitude).number_or(0)) * metres;
    const double half = glm::radians(std::clamp(optics.first(angle).number_or(0), 0.F, 179.F)) / 2.0;
    return libm::sin(half) / libm::cos(half);
  };
  const double width = half_side("xmag", "xfov"), stated_height = half_side("ymag", "yfov");
  const double stated_aspect = std::max(0.F, optics.first("aspect_ratio").number_or(0));
  const double aspect = width > 0 && stated_height > 0 ? width / stated_height : stated_aspect;
  const double height = stated_height > 0 ? stated_height : width > 0 ? width / (aspect > 0 ? aspect : 1) : 0.5;
  if (camera.orthographic) {
    camera.half_size = {height * (aspect > 0 ? aspect : 1), height};
  } else {
    camera.field_of_view = static_cast<float>(2 * libm::atan2(height, 1.0));
    camera.aspect = static_cast<float>(aspect);
  }
  constexpr float nearest_plane = 1e-4F, farthest_plane = 1e4F;
  camera.near_plane = std::max(optics.first("znear").number_or(0) * metres, nearest_plane);
  camera.far_plane = optics.first("zfar").number_or(0) * metres;
  if (camera.far_plane <= camera.near_plane)
    camera.far_plane = camera.orthographic ? camera.near_plane + farthest_plane : 0;
  return camera;
}

/// COLLADA's lights have no unit, so the colour's brightest channel is taken as the intensity.
Light read_light(const Element& source) {
  const Element& common = source.first("technique_common");
  Light light{.name = name_of_element(source)};
  if (!common.first("directional").name.empty()) light.kind = LightKind::directional;
  if (!common.first("spot").name.empty()) {
    light.kind = LightKind::spot;
    const float cone = std::clamp(common.first("falloff_angle").number_or(180), 1.F, 180.F);
    light.outer_angle = std::min(glm::radians(cone / 2), std::nextafter(std::numbers::pi_v<float> / 2, 0.F));
  }
  std::vector<float> color = common.first("color").numbers();
  color.resize(3, 1);
  const vec3 rgb = glm::max(vec3(color[0], color[1], color[2]), 0.F);
  const float brightest = std::max({rgb.r, rgb.g, rgb.b});
  if (brightest > 0) light.color = rgb / brightest;
  light.intensity = brightest * std::max(0.F, source.first("intensity").number_or(1));
  return light;
}

}  // namespace

void take_cameras(Xml& xml, float metres, Model& model) {
  for (const Element* instance : xml.root().all("instance_camera")) {
    const Element& source = xml.find(instance->attribute("url"));
    if (source.name != "camera") continue;
    stand_in(xml, *instance, camera_stand_in, model.cameras.size());
    model.cameras.push_back(read_camera(source, metres));
  }
}

void take_lights(Xml& xml, Model& model) {
  for (const Element* instance : xml.root().all("instance_light")) {
    const Element& source = xml.find(instance->attribute("url"));
    if (source.name != "light" || !source.first("technique_common").first("ambient").name.empty()) continue;
    stand_in(xml, *instance, light_stand_in, model.lights.size());
    model.lights.push_back(read_light(source));
  }
}

void renumber_uv_sets(const aiScene& scene) {
  std::vector<bool> renumbered(scene.mNumMaterials);
  for (aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    std::vector<int> numbers;
    for (int set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
      if (mesh->mTextureCoords[set] == nullptr) continue;
      std::swap(mesh->mTextureCoords[set], mesh->mTextureCoords[numbers.size()]);
      std::swap(mesh->mNumUVComponents[set], mesh->mNumUVComponents[numbers.size()]);
      numbers.push_back(set);
    }
    if (numbers.empty() || renumbered.at(mesh->mMaterialIndex)) continue;
    renumbered[mesh->mMaterialIndex] = true;
    aiMaterial& material = *scene.mMaterials[mesh->mMaterialIndex];
    for (unsigned type = 0; type <= AI_TEXTURE_TYPE_MAX; ++type) {
      int set = 0;
      if (material.Get(AI_MATKEY_UVWSRC(type, 0), set) != AI_SUCCESS) continue;
      // Assimp guesses a set from any digit in its name, so one that the mesh lacks means the first.
      set = static_cast<int>((std::ranges::find(numbers, set) - numbers.begin()) % std::ssize(numbers));
      material.AddProperty(&set, 1, AI_MATKEY_UVWSRC(type, 0));
    }
  }
}

}  // namespace gg::assimp
