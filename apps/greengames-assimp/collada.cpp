#include "collada.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "greengames/libm/libm.hpp"

namespace gg::assimp {
namespace {

using namespace std::string_view_literals;

float number_in(Element holder, const char* name, float absent) {
  const std::vector<float> numbers = numbers_in(first_in(holder, name));
  return numbers.empty() ? absent : numbers.front();
}

void stand_in(Element instance, std::string_view kind, std::size_t index) {
  const std::string name = std::string(kind) + std::to_string(index);
  instance.set_name("node");
  for (const char* key : {"id", "name"}) {
    instance.remove_attribute(key);
    instance.append_attribute(key) = name.c_str();
  }
}

/// A view states any two of its width, its height and their ratio. Where it states one side, the other is the window's.
Camera read_camera(Element source, float metres) {
  const Element optics = first_in(source, "technique_common");
  Camera camera{.name = title_of(source), .orthographic = !first_in(optics, "orthographic").empty()};
  const auto half_side = [&](const char* magnitude, const char* angle) -> double {
    if (camera.orthographic) return std::abs(number_in(optics, magnitude, 0)) * metres;
    const double half = glm::radians(std::clamp(number_in(optics, angle, 0), 0.F, 179.F)) / 2.0;
    return libm::sin(half) / libm::cos(half);
  };
  const double width = half_side("xmag", "xfov"), stated_height = half_side("ymag", "yfov");
  const double stated_aspect = std::max(0.F, number_in(optics, "aspect_ratio", 0));
  const double aspect = width > 0 && stated_height > 0 ? width / stated_height : stated_aspect;
  const double height = stated_height > 0 ? stated_height : width > 0 ? width / (aspect > 0 ? aspect : 1) : 0.5;
  if (camera.orthographic) {
    camera.half_size = {height * (aspect > 0 ? aspect : 1), height};
  } else {
    camera.field_of_view = static_cast<float>(2 * libm::atan2(height, 1.0));
    camera.aspect = static_cast<float>(aspect);
  }
  constexpr float nearest_plane = 1e-4F, farthest_plane = 1e4F;
  camera.near_plane = std::max(number_in(optics, "znear", 0) * metres, nearest_plane);
  camera.far_plane = number_in(optics, "zfar", 0) * metres;
  if (camera.far_plane <= camera.near_plane)
    camera.far_plane = camera.orthographic ? camera.near_plane + farthest_plane : 0;
  return camera;
}

/// COLLADA's lights have no unit, so the colour's brightest channel is taken as the intensity.
Light read_light(Element source) {
  const Element common = first_in(source, "technique_common");
  Light light{.name = title_of(source)};
  if (!first_in(common, "directional").empty()) light.kind = LightKind::directional;
  if (!first_in(common, "spot").empty()) {
    light.kind = LightKind::spot;
    const float cone = std::clamp(number_in(common, "falloff_angle", 180), 1.F, 180.F);
    light.outer_angle = std::min(glm::radians(cone / 2), std::nextafter(std::numbers::pi_v<float> / 2, 0.F));
  }
  std::vector<float> color = numbers_in(first_in(common, "color"));
  color.resize(3, 1);
  const vec3 rgb = glm::max(vec3(color[0], color[1], color[2]), 0.F);
  const float brightest = std::max({rgb.r, rgb.g, rgb.b});
  if (brightest > 0) light.color = rgb / brightest;
  light.intensity = brightest * std::max(0.F, number_in(source, "intensity", 1));
  return light;
}

}  // namespace

void take_cameras(Xml& xml, float metres, Model& model) {
  for (const Element instance : all_in(xml.root(), "instance_camera")) {
    const Element source = xml.find(attribute_of(instance, "url"));
    if (source.name() != "camera"sv) continue;
    stand_in(instance, camera_stand_in, model.cameras.size());
    model.cameras.push_back(read_camera(source, metres));
  }
}

void take_lights(Xml& xml, Model& model) {
  for (const Element instance : all_in(xml.root(), "instance_light")) {
    const Element source = xml.find(attribute_of(instance, "url"));
    if (source.name() != "light"sv || !first_in(first_in(source, "technique_common"), "ambient").empty()) continue;
    stand_in(instance, light_stand_in, model.lights.size());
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
