#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "greengames/profile/profile.hpp"

/// The extensions that have rules here, beside those in the table of materials.cpp.
namespace gg::contract::extension {

inline constexpr std::string_view quantization = "KHR_mesh_quantization";
inline constexpr std::string_view webp = "EXT_texture_webp";
inline constexpr std::string_view lights = "KHR_lights_punctual";
inline constexpr std::string_view variants = "KHR_materials_variants";
inline constexpr std::array<std::string_view, 2> meshopt{"EXT_meshopt_compression", "KHR_meshopt_compression"};
inline constexpr std::string_view avif = "EXT_texture_avif";
inline constexpr std::string_view basisu = "KHR_texture_basisu";
inline constexpr std::string_view draco = "KHR_draco_mesh_compression";
inline constexpr std::string_view instancing = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view pointer = "KHR_animation_pointer";
inline constexpr std::string_view specular_glossiness = "KHR_materials_pbrSpecularGlossiness";
inline constexpr std::string_view transform = "KHR_texture_transform";

/// Whether we know where it belongs. Any other may stand anywhere.
[[nodiscard]] inline bool has_rules(std::string_view name) {
  constexpr std::array never_written{meshopt[1],          avif,     basisu, draco, instancing, pointer,
                                     specular_glossiness, transform};
  return profile::extension_named(name) || std::ranges::contains(never_written, name);
}

}  // namespace gg::contract::extension
