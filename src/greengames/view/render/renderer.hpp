#pragma once

#include <map>
#include <optional>

#include "greengames/view/render/draw_list.hpp"
#include "greengames/view/render/gpu_model.hpp"
#include "greengames/view/render/lamp_grid.hpp"
#include "greengames/view/render/shadow_map.hpp"
#include "greengames/view/render/target.hpp"

namespace gg::view {

/// Draws scenes with the current context, of OpenGL 3.3 or OpenGL ES 3.0.
class Renderer {
 public:
  explicit Renderer(const Host& host = {}) : textures_(host) {}

  /// For making the `GpuModel`s that it will draw.
  [[nodiscard]] Textures& textures() { return textures_; }

  /// Fills `area` of the target with the scene.
  void draw(const RenderScene& scene, const Target& target, Rect area);

 private:
  void upload(const RenderScene& scene);
  void upload_palettes(std::span<const anim::Affine> palettes);
  void submit(std::span<const Draw> draws, bool shadowed);
  void bind(const Draw& draw, bool shadowed);
  void draw_floor(const Floor& floor, bool shadowed);
  void draw_lines(std::span<const LinePoint> points);

  Textures textures_;
  DrawList list_;
  std::optional<ShadowMap> shadow_map_;
  std::map<Features, Program> surface_programs_;
  std::map<bool, Program> floor_programs_;
  std::optional<Program> line_program_;
  GlObject frame_block_{GlKind::buffer};
  GlObject instances_{GlKind::buffer};
  LampGrid lamp_grid_;
  bool has_lamps_ = false;
  GlObject lamps_block_{GlKind::buffer};
  GlObject lamp_cells_{GlKind::texture};
  GlObject palette_texture_{GlKind::texture};
  GlObject line_points_{GlKind::buffer};
  GlObject line_array_{GlKind::vertex_array};
  GlObject empty_array_{GlKind::vertex_array};
};

}  // namespace gg::view
