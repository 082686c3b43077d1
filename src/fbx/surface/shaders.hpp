#pragma once

#include <array>
#include <string_view>

namespace gg::fbx {

/// The properties in which one kind of shader keeps each quantity. Empty where it has none.
struct Shader {
  struct Input {
    std::string_view value;
    std::string_view map;     ///< Takes a texture. Empty where `value` does.
    std::string_view enable;  ///< A switch for the texture.
    std::string_view factor;  ///< Multiplies the value.
  };
  std::string_view prefix;  ///< Of every name.
  Input color, metallic, roughness, emission, opacity, normal, occlusion;
  double emission_unit = 1;  ///< The emission factor that gives full white.
  std::string_view transparency;
  std::string_view is_glossiness;  ///< Where this is 1, `roughness` holds its complement.
};

/// Each is recognised by its colour and metalness properties.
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
           .normal = {"", "normalCamera"},
           .transparency = "transmission"},
    // Maya's OpenPBR Surface.
    Shader{.prefix = "Maya|",
           .color = {.value = "baseColor", .factor = "baseWeight"},
           .metallic = {"baseMetalness"},
           .roughness = {"specularRoughness"},
           .emission = {.value = "emissionColor", .factor = "emissionLuminance"},
           .opacity = {"geometryOpacity"},
           .normal = {"", "normalCamera"},
           .emission_unit = 1000,
           .transparency = "transmissionWeight"},
    // 3ds Max's Physical Material.
    Shader{.prefix = "3dsMax|Parameters|",
           .color = {"base_color", "base_color_map", "base_color_map_on", "base_weight"},
           .metallic = {"metalness", "metalness_map", "metalness_map_on"},
           .roughness = {"roughness", "roughness_map", "roughness_map_on"},
           .emission = {"emit_color", "emit_color_map", "emit_color_map_on", "emission"},
           .opacity = {"", "cutout_map", "cutout_map_on"},
           .transparency = "transparency",
           .is_glossiness = "roughness_inv"},
    // 3ds Max's PBR Material.
    Shader{.prefix = "3dsMax|main|",
           .color = {"basecolor", "base_color_map"},
           .metallic = {"metalness", "metalness_map"},
           .roughness = {"roughness", "roughness_map"},
           .emission = {"emit_color", "emit_color_map"},
           .opacity = {"", "opacity_map"},
           .normal = {"", "norm_map"},
           .occlusion = {"", "ao_map"},
           .is_glossiness = "useGlossiness"},
    // 3ds Max's glTF Material.
    Shader{.prefix = "3dsMax|main|",
           .color = {"baseColor", "baseColorMap"},
           .metallic = {"metalness", "metalnessMap"},
           .roughness = {"roughness", "roughnessMap"},
           .emission = {"emissionColor", "emissionMap"},
           .opacity = {"", "AlphaMap"},
           .normal = {"", "normalMap"},
           .occlusion = {"", "ambientOcclusionMap"}},
};

/// The format's own Lambert and Phong materials. Their roughness and opacity follow from other properties.
inline constexpr Shader classic_shader{.color = {.value = "DiffuseColor", .factor = "DiffuseFactor"},
                                       .emission = {.value = "EmissiveColor", .factor = "EmissiveFactor"},
                                       .opacity = {"", "TransparentColor"},
                                       .normal = {"", "NormalMap"}};

/// How Blender stores its Principled BSDF in a Phong material.
inline constexpr Shader blender_shader{.color = classic_shader.color,
                                       .metallic = {"ReflectionFactor"},
                                       .roughness = {"", "ShininessExponent"},
                                       .emission = classic_shader.emission,
                                       .opacity = {"", "TransparencyFactor"},
                                       .normal = classic_shader.normal};

}  // namespace gg::fbx
