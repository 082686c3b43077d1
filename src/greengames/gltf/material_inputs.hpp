#pragma once

#include <array>
#include <limits>
#include <string_view>

/// What each of glTF's material extensions may hold.
namespace gg::gltf {

/// A member of a material extension: a map, or `count` numbers within a range.
struct MaterialInput {
  std::string_view key;
  std::size_t count = 0;
  double least = 0;
  double most = 1;
  bool or_zero = false;  ///< Whether zero is allowed too, with a meaning of its own.
};

struct ExtensionInputs {
  std::string_view name;
  std::array<MaterialInput, 6> inputs{};
};

inline constexpr double any_size = std::numeric_limits<double>::infinity();
inline constexpr double above_zero = std::numeric_limits<float>::min();

inline constexpr auto material_extensions = std::to_array<ExtensionInputs>({
    {"KHR_materials_unlit"},
    {"KHR_materials_emissive_strength", {{{"emissiveStrength", 1, 0, any_size}}}},
    {"KHR_materials_anisotropy",
     {{{"anisotropyStrength", 1}, {"anisotropyRotation", 1, -any_size, any_size}, {"anisotropyTexture"}}}},
    {"KHR_materials_clearcoat",
     {{{"clearcoatFactor", 1},
       {"clearcoatTexture"},
       {"clearcoatRoughnessFactor", 1},
       {"clearcoatRoughnessTexture"},
       {"clearcoatNormalTexture"}}}},
    {"KHR_materials_diffuse_transmission",
     {{{"diffuseTransmissionFactor", 1},
       {"diffuseTransmissionTexture"},
       {"diffuseTransmissionColorFactor", 3},
       {"diffuseTransmissionColorTexture"}}}},
    {"KHR_materials_dispersion", {{{"dispersion", 1, 0, any_size}}}},
    {"KHR_materials_ior", {{{"ior", 1, 1, any_size, true}}}},
    {"KHR_materials_iridescence",
     {{{"iridescenceFactor", 1},
       {"iridescenceTexture"},
       {"iridescenceIor", 1, 1, any_size},
       {"iridescenceThicknessMinimum", 1, 0, any_size},
       {"iridescenceThicknessMaximum", 1, 0, any_size},
       {"iridescenceThicknessTexture"}}}},
    {"KHR_materials_sheen",
     {{{"sheenColorFactor", 3}, {"sheenColorTexture"}, {"sheenRoughnessFactor", 1}, {"sheenRoughnessTexture"}}}},
    {"KHR_materials_specular",
     {{{"specularFactor", 1}, {"specularTexture"}, {"specularColorFactor", 3, 0, any_size}, {"specularColorTexture"}}}},
    {"KHR_materials_transmission", {{{"transmissionFactor", 1}, {"transmissionTexture"}}}},
    {"KHR_materials_volume",
     {{{"thicknessFactor", 1, 0, any_size},
       {"thicknessTexture"},
       {"attenuationDistance", 1, above_zero, any_size},
       {"attenuationColor", 3}}}},
    {"KHR_materials_pbrSpecularGlossiness",
     {{{"diffuseFactor", 4},
       {"diffuseTexture"},
       {"specularFactor", 3},
       {"glossinessFactor", 1},
       {"specularGlossinessTexture"}}}},
});

}  // namespace gg::gltf
