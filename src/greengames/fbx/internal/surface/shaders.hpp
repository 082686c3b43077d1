#pragma once

#include <array>
#include <string_view>

namespace gg::fbx {

/// The properties in which one kind of shader keeps each quantity. Empty where it has none.
struct Shader {
  struct Input {
    std::string_view value;
    std::string_view map;     ///< Takes a texture, as `value` may.
    std::string_view enable;  ///< A switch for the texture.
    std::string_view factor;  ///< Multiplies the value.
  };
  std::string_view prefix;  ///< Of every name.
  Input color, metallic, roughness, emission, opacity, normal, bump, occlusion;
  double emission_unit = 1;  ///< The emission factor that gives full white.
  std::string_view transparency;
  std::string_view is_glossiness;  ///< Where this is 1, `roughness` holds its complement.
  std::string_view is_double_sided;
};

/// 3ds Max's two PBR materials, whose names changed between versions. The specular one has no metalness.
constexpr Shader max_pbr_shader(std::string_view color, Shader::Input metallic, Shader::Input roughness) {
  return {.prefix = "3dsMax|main|",
          .color = {color, "base_color_map"},
          .metallic = metallic,
          .roughness = roughness,
          .emission = {"emit_color", "emit_color_map"},
          .opacity = {"", "opacity_map"},
          .normal = {"", "norm_map"},
          .occlusion = {"", "ao_map"},
          .is_glossiness = "useGlossiness"};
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
           .bump = {"", "bump_map", "bump_map_on"},
           .transparency = "transparency",
           .is_glossiness = "roughness_inv"},
    // 3ds Max's OpenPBR Material.
    Shader{.prefix = "3dsMax|Parameters|",
           .color = {"base_color", "base_color_map", "base_color_map_on", "base_weight"},
           .metallic = {"base_metalness", "base_metalness_map", "base_metalness_map_on"},
           .roughness = {"specular_roughness", "specular_roughness_map", "specular_roughness_map_on"},
           .emission = {"emission_color", "emission_color_map", "emission_color_map_on", "emission_weight"},
           .opacity = {"", "geometry_opacity_map", "geometry_opacity_map_on"},
           .bump = {"", "bump_map", "bump_map_on"},
           .transparency = "transmission_weight"},
    // 3ds Max's glTF Material.
    Shader{.prefix = "3dsMax|main|",
           .color = {"baseColor", "baseColorMap"},
           .metallic = {"metalness", "metalnessMap"},
           .roughness = {"roughness", "roughnessMap"},
           .emission = {"emissionColor", "emissionMap"},
           .opacity = {"", "AlphaMap"},
           .normal = {"", "normalMap"},
           .occlusion = {"", "ambientOcclusionMap"},
           .is_double_sided = "DoubleSided"},
    max_pbr_shader("basecolor", {"metalness", "metalness_map"}, {"roughness", "roughness_map"}),
    max_pbr_shader("baseColor", {"metalness", "metalness_map"}, {"roughness", "Roughness_Map"}),
    max_pbr_shader("basecolor", {}, {"glossiness", "glossiness_map"}),
    max_pbr_shader("baseColor", {}, {"glossiness", "glossiness_map"}),
};

/// The format's own Lambert and Phong materials. Their roughness and opacity follow from other properties.
inline constexpr Shader classic_shader{.color = {.value = "DiffuseColor", .factor = "DiffuseFactor"},
                                       .emission = {.value = "EmissiveColor", .factor = "EmissiveFactor"},
                                       .opacity = {"TransparencyFactor", "TransparentColor"},
                                       .normal = {"", "NormalMap"},
                                       .bump = {"", "Bump"}};

/// How Blender stores its Principled BSDF in a Phong material.
inline constexpr Shader blender_shader{.color = classic_shader.color,
                                       .metallic = {"ReflectionFactor"},
                                       .roughness = {"", "ShininessExponent"},
                                       .emission = classic_shader.emission,
                                       .opacity = classic_shader.opacity,
                                       .normal = classic_shader.normal,
                                       .bump = classic_shader.bump};

/// Renderers for 3ds Max, of which only the textures are read.
inline constexpr Shader vray_shader{.prefix = "3dsMax|maps|",
                                    .color = {"", "texmap_diffuse", "texmap_diffuse_on"},
                                    .opacity = {"", "texmap_opacity", "texmap_opacity_on"},
                                    .bump = {"", "texmap_bump", "texmap_bump_on"}};
inline constexpr Shader corona_shader{.prefix = "3dsMax|CoronaMtlPb|", .color = {"", "texmapDiffuse"}};

}  // namespace gg::fbx
