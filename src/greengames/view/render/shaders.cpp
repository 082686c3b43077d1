#include "greengames/view/render/shaders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/platform/opengl/gl.hpp"
#include "greengames/view/render/internal/glsl.hpp"
#include "greengames/view/render/limits.hpp"

namespace gg::view {
namespace {

constexpr std::array map_names{"base_map", "metal_map", "normal_map", "occlusion_map", "emissive_map"};

Program make_program(const std::string& defines, const char* vertex, const char* fragment) {
  const std::string common = defines + glsl::frame;
  Program program{link_program(common + vertex, common + glsl::sunlight + fragment)};
  const GLuint name = program.name;
  program.settings = glGetUniformLocation(name, "settings");
  glUseProgram(name);
  for (std::size_t unit = 0; unit < map_names.size(); ++unit) {
    glUniform1i(glGetUniformLocation(name, map_names[unit]), static_cast<GLint>(unit));
  }
  glUniform1i(glGetUniformLocation(name, "shadow_map"), shadow_unit);
  glUniform1i(glGetUniformLocation(name, "palette"), palette_unit);
  glUniform1i(glGetUniformLocation(name, "lamp_cells"), lamp_unit);
  for (const auto& [block, binding] :
       {std::pair("Frame", FrameBlock::binding), {"Material", MaterialBlock::binding}, {"Lamps", lamps_binding}}) {
    const GLuint index = glGetUniformBlockIndex(name, block);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(name, index, binding);
  }
  return program;
}

std::string define(std::string_view name, int value) { return fmt::format("#define {} {}\n", name, value); }

}  // namespace

Features Features::for_depth() const {
  Features depth{.deform = deform, .colors = colors && alpha, .unlit = true, .alpha = alpha, .depth_only = true};
  if (alpha) depth.uv[0] = uv[0];
  return depth;
}

Program make_surface_program(const Features& features) {
  std::string defines =
      define("RIGID", features.deform == Deform::rigid) + define("SKINNED", features.deform == Deform::skinned) +
      define("COLORS", features.colors) + define("LIT", !features.unlit) + define("ALPHA", features.alpha) +
      define("DOUBLE_SIDED", features.double_sided) + define("SHADOWED", features.shadowed) +
      define("DEPTH_ONLY", features.depth_only) + define("UV_SETS", std::ranges::max(features.uv) + 1) +
      define("LAMPS", features.lamps ? most_lamps + 1 : 0) + define("PALETTE_ROW", palette_row) +
      define("FACING", features.shading == Shading::facing);
  constexpr std::array uv_names{"BASE_UV", "METAL_UV", "NORMAL_UV", "OCCLUSION_UV", "EMISSIVE_UV"};
  for (std::size_t slot = 0; slot < uv_names.size(); ++slot) {
    if (features.uv[slot] != none) defines += fmt::format("#define {} uv[{}]\n", uv_names[slot], features.uv[slot]);
  }
  return make_program(defines, glsl::surface_vertex, glsl::surface_fragment);
}

Program make_floor_program(bool shadowed) {
  return make_program(define("SHADOWED", shadowed), glsl::floor_vertex, glsl::floor_fragment);
}

Program make_line_program() { return make_program(define("SHADOWED", 0), glsl::line_vertex, glsl::line_fragment); }

Program make_encoding_program() { return {link_program(glsl::encoding_vertex, glsl::encoding_fragment)}; }

}  // namespace gg::view
