#pragma once

#include <array>
#include <string_view>

namespace gg::fbx {

/// The properties in which one kind of shader keeps each quantity. Empty where it has none. A name with a bar is whole.
struct Shader {
  struct Input {
    std::string_view value;
    std::string_view map;     ///< Takes a texture, as `value` may.
    std::string_view enable;  ///< A switch for the texture.
    std::string_view factor;  ///< Multiplies the value, or is the strength of the map.
  };
  std::string_view prefix;  ///< Of every name.
  Input color, metallic, roughness, emission, opacity, normal, bump, occlusion;
  Input transmission, transmission_color, coat, coat_roughness, coat_normal, sheen, sheen_roughness;
  Input specular, specular_color, ior;
  std::string_view luminance;  ///< Multiplies the emission too.
  double white_luminance = 1;
  std::string_view is_glossiness;  ///< Where this is 1, `roughness` holds its complement.
  std::string_view is_coat_glossiness;
  std::string_view is_double_sided;
  std::string_view is_unlit;
  std::string_view alpha_mode, alpha_cutoff;
  std::string_view reflectance;  ///< The colour seen head on, of a shader without metalness.
};

/// 3ds Max's two PBR materials, whose names changed between versions. The specular one has no metalness.
constexpr Shader max_pbr_shader(std::string_view color, Shader::Input metallic, Shader::Input roughness) {
  return {.prefix = "3dsMax|main|",
          .color = {color, "base_color_map"},
          .metallic = metallic,
          .roughness = roughness,
          .emission = {"emit_color", "emit_color_map"},
          .opacity = {"", "opacity_map"},
          .normal = {.map = "norm_map", .factor = "bump_map_amt"},
          .occlusion = {"", "ao_map"},
          .is_glossiness = "useGlossiness",
          .reflectance = "Specular"};
}

/// A material is of the last of these whose colour, metalness, roughness and glossiness switch it states.
inline constexpr std::array physical_shaders{
    // Maya's Stingray PBS.
    Shader{.prefix = "Maya|",
           .color = {"base_color", "TEX_color_map", "use_color_map"},
           .metallic = {"metallic", "TEX_metallic_map", "use_metallic_map"},
           .roughness = {"roughness", "TEX_roughness_map", "use_roughness_map"},
           .emission = {"emissive", "TEX_emissive_map", "use_emissive_map", "emissive_intensity"},
           .opacity = {"opacity", "TEX_color_map", "use_opacity_map"},
           .normal = {"", "TEX_normal_map", "use_normal_map"},
           .occlusion = {"", "TEX_ao_map", "use_ao_map"}},
    // Maya's and Arnold's Standard Surface.
    Shader{.prefix = "Maya|",
           .color = {.value = "baseColor", .factor = "base"},
           .metallic = {"metalness"},
           .roughness = {"specularRoughness"},
           .emission = {.value = "emissionColor", .factor = "emission"},
           .opacity = {"opacity"},
           .normal = {.map = "normalCamera", .factor = "normalCameraFactor"},
           .transmission = {"transmission"},
           .transmission_color = {"transmissionColor"},
           .coat = {"coat"},
           .coat_roughness = {"coatRoughness"},
           .sheen = {.value = "sheenColor", .factor = "sheen"},
           .sheen_roughness = {"sheenRoughness"},
           .specular = {"specular"},
           .specular_color = {"specularColor"},
           .ior = {"specularIOR"}},
    // Maya's OpenPBR Surface.
    Shader{.prefix = "Maya|",
           .color = {.value = "baseColor", .factor = "baseWeight"},
           .metallic = {"baseMetalness"},
           .roughness = {"specularRoughness"},
           .emission = {"emissionColor"},
           .opacity = {"geometryOpacity"},
           .normal = {.map = "normalCamera", .factor = "normalCameraFactor"},
           .transmission = {"transmissionWeight"},
           .transmission_color = {"transmissionColor"},
           .coat = {"coatWeight"},
           .coat_roughness = {"coatRoughness"},
           .sheen = {.value = "fuzzColor", .factor = "fuzzWeight"},
           .sheen_roughness = {"fuzzRoughness"},
           .specular = {"specularWeight"},
           .specular_color = {"specularColor"},
           .ior = {"specularIOR"},
           .luminance = "emissionLuminance",
           .white_luminance = 1000},
    // 3ds Max's Physical Material.
    Shader{.prefix = "3dsMax|Parameters|",
           .color = {"base_color", "base_color_map", "base_color_map_on", "base_weight"},
           .metallic = {"metalness", "metalness_map", "metalness_map_on"},
           .roughness = {"roughness", "roughness_map", "roughness_map_on"},
           .emission = {"emit_color", "emit_color_map", "emit_color_map_on", "emission"},
           .opacity = {"", "cutout_map", "cutout_map_on"},
           .bump = {"", "bump_map", "bump_map_on", "bump_map_amt"},
           .transmission = {"transparency", "transparency_map", "transparency_map_on"},
           .transmission_color = {"trans_color"},
           .coat = {"coating", "coat_map", "coat_map_on"},
           .coat_roughness = {"coat_roughness", "coat_rough_map", "coat_rough_map_on"},
           .sheen = {"sheen_color", "sheen_color_map", "sheen_color_map_on", "sheen"},
           .sheen_roughness = {"sheen_roughness"},
           .specular = {"reflectivity", "reflectivity_map", "reflectivity_map_on"},
           .specular_color = {"refl_color", "refl_color_map", "refl_color_map_on"},
           .ior = {"trans_ior"},
           .luminance = "emit_luminance",
           .white_luminance = 1500,
           .is_glossiness = "roughness_inv",
           .is_coat_glossiness = "coat_roughness_inv"},
    // 3ds Max's OpenPBR Material.
    Shader{.prefix = "3dsMax|Parameters|",
           .color = {"base_color", "base_color_map", "base_color_map_on", "base_weight"},
           .metallic = {"base_metalness", "base_metalness_map", "base_metalness_map_on"},
           .roughness = {"specular_roughness", "specular_roughness_map", "specular_roughness_map_on"},
           .emission = {"emission_color", "emission_color_map", "emission_color_map_on", "emission_weight"},
           .opacity = {"", "geometry_opacity_map", "geometry_opacity_map_on"},
           .normal = {"", "geometry_normal_map", "geometry_normal_map_on"},
           .bump = {"", "bump_map", "bump_map_on", "bump_map_amt"},
           .transmission = {"transmission_weight", "transmission_weight_map", "transmission_weight_map_on"},
           .transmission_color = {"transmission_color"},
           .coat = {"coat_weight", "coat_weight_map", "coat_weight_map_on"},
           .coat_roughness = {"coat_roughness", "coat_roughness_map", "coat_roughness_map_on"},
           .coat_normal = {"", "geometry_coat_normal_map", "geometry_coat_normal_map_on"},
           .sheen = {"fuzz_color", "fuzz_color_map", "fuzz_color_map_on", "fuzz_weight"},
           .sheen_roughness = {"fuzz_roughness", "fuzz_roughness_map", "fuzz_roughness_map_on"},
           .specular = {"specular_weight", "specular_weight_map", "specular_weight_map_on"},
           .specular_color = {"specular_color", "specular_color_map", "specular_color_map_on"},
           .ior = {"specular_ior"},
           .luminance = "emission_luminance",
           .white_luminance = 1000},
    // 3ds Max's glTF Material. A switch of an extension is for its value too.
    Shader{.prefix = "3dsMax|main|",
           .color = {"baseColor", "baseColorMap"},
           .metallic = {"metalness", "metalnessMap"},
           .roughness = {"roughness", "roughnessMap"},
           .emission = {"emissionColor", "emissionMap"},
           .opacity = {"", "AlphaMap"},
           .normal = {.map = "normalMap", .factor = "normal"},
           .occlusion = {.map = "ambientOcclusionMap", .factor = "ambientOcclusion"},
           .transmission = {"3dsMax|extension|transmission", "3dsMax|extension|transmissionMap",
                            "3dsMax|extension|enableTransmission"},
           .coat = {"3dsMax|extension|clearcoat", "3dsMax|extension|clearcoatMap", "3dsMax|extension|enableClearCoat"},
           .coat_roughness = {"3dsMax|extension|clearcoatRoughness", "3dsMax|extension|clearcoatRoughnessMap"},
           .coat_normal = {.map = "3dsMax|extension|clearcoatNormalMap", .factor = "3dsMax|extension|clearcoatNormal"},
           .sheen = {"3dsMax|extension|sheenColor", "3dsMax|extension|sheenColorMap", "3dsMax|extension|enableSheen"},
           .sheen_roughness = {"3dsMax|extension|sheenRoughness", "3dsMax|extension|sheenRoughnessMap"},
           .specular = {"3dsMax|extension|Specular", "3dsMax|extension|specularMap", "3dsMax|extension|enableSpecular"},
           .specular_color = {"3dsMax|extension|specularcolor", "3dsMax|extension|specularColorMap",
                              "3dsMax|extension|enableSpecular"},
           .ior = {"3dsMax|extension|indexOfRefraction", "", "3dsMax|extension|enableIndexOfRefraction"},
           .is_double_sided = "DoubleSided",
           .is_unlit = "3dsMax|extension|unlit",
           .alpha_mode = "alphaMode",
           .alpha_cutoff = "alphaCutoff"},
    max_pbr_shader("basecolor", {"metalness", "metalness_map"}, {"roughness", "roughness_map"}),
    max_pbr_shader("baseColor", {"metalness", "metalness_map"}, {"roughness", "Roughness_Map"}),
    max_pbr_shader("basecolor", {}, {"glossiness", "glossiness_map"}),
    max_pbr_shader("baseColor", {}, {"glossiness", "glossiness_map"}),
};

/// The format's own Lambert and Phong materials. Their roughness and opacity follow from other properties.
inline constexpr Shader classic_shader{.color = {"DiffuseColor", "", "", "DiffuseFactor"},
                                       .emission = {"EmissiveColor", "", "", "EmissiveFactor"},
                                       .opacity = {"TransparencyFactor", "TransparentColor"},
                                       .normal = {.map = "NormalMap", .factor = "BumpFactor"},
                                       .bump = {.map = "Bump", .factor = "BumpFactor"}};

/// How Blender stores its Principled BSDF in a Phong material.
inline constexpr Shader blender_shader{.color = classic_shader.color,
                                       .metallic = {"ReflectionFactor"},
                                       .roughness = {"", "ShininessExponent"},
                                       .emission = classic_shader.emission,
                                       .opacity = classic_shader.opacity,
                                       .normal = classic_shader.normal,
                                       .bump = classic_shader.bump,
                                       .specular = {"", "SpecularFactor"}};

}  // namespace gg::fbx
