#include "greengames/view/render/renderer.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

#include "greengames/platform/opengl/context.hpp"
#include "greengames/platform/opengl/gl.hpp"

namespace gg::view {
namespace {

/// A blended fragment fainter than this changes no pixel.
constexpr float faintest_alpha = 1.F / 512;

void stream(GLenum target, GLuint buffer, ByteView bytes) {
  glBindBuffer(target, buffer);
  glBufferData(target, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
}

void set_frame(GLuint buffer, const FrameBlock& block) {
  stream(GL_UNIFORM_BUFFER, buffer, bytes_of(std::span(&block, 1)));
  glBindBufferBase(GL_UNIFORM_BUFFER, FrameBlock::binding, buffer);
}

void set_enabled(GLenum capability, bool enabled) { enabled ? glEnable(capability) : glDisable(capability); }

/// OpenGL takes an offset into a buffer as a pointer.
const void* as_pointer(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

void point_at(GLuint location, int floats, std::size_t stride, std::size_t offset) {
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), as_pointer(offset));
}

/// For a texture that shaders read texel by texel.
void bind_table(int unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void draw_triangles(const Draw& draw) {
  const auto draw_between = [&](int first, int end) {
    if (first == end) return;
    glDrawElementsInstanced(GL_TRIANGLES, end - first, GL_UNSIGNED_INT, as_pointer(first * sizeof(GLuint)),
                            static_cast<GLsizei>(draw.count));
  };
  int first = 0;
  if (draw.hidden != nullptr) {
    for (const NodeRun& run : draw.batch->runs) {
      if ((*draw.hidden)[run.node]) draw_between(std::exchange(first, run.first + run.count), run.first);
    }
  }
  draw_between(first, draw.batch->index_count);
}

void set_step(Step step) {
  const GLboolean colored = step == Step::depth ? GL_FALSE : GL_TRUE;
  glColorMask(colored, colored, colored, colored);
  glDepthMask(step == Step::blend ? GL_FALSE : GL_TRUE);
  set_enabled(GL_BLEND, step == Step::blend);
}

}  // namespace

void Renderer::draw(const RenderScene& scene, const Target& target, Rect area) {
  const bool shadowed = scene.shadow_radius > 0 && scene.daylight.sun != vec3(0);
  if (shadowed && !shadow_map_) shadow_map_.emplace(is_software_gl() ? 1024 : 2048);
  const mat4 clip = scene.camera.clip_from_world(area.aspect());
  const mat4 sun_clip = shadowed ? shadow_map_->clip_from_world(scene) : mat4(1);
  list_.build(scene, clip, shadowed ? &sun_clip : nullptr);
  upload(scene);

  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (shadowed) {
    set_frame(frame_block_, {.clip_from_world = sun_clip});
    shadow_map_->begin();
    submit(list_.shadows, false);
    shadow_map_->end();
  }

  const mat4 texture_from_clip = glm::scale(glm::translate(mat4(1), vec3(0.5F)), vec3(0.5F));
  const Haze haze = scene.haze.value_or(Haze());
  set_frame(frame_block_, {.clip_from_world = clip,
                           .shadow_from_world = texture_from_clip * sun_clip,
                           .eye = vec4(scene.camera.eye(), shadowed ? shadow_map_->texel(scene) : 0),
                           .to_sun = vec4(scene.to_sun, 0),
                           .sun = vec4(scene.daylight.sun, 0),
                           .sky = vec4(scene.daylight.sky, 0),
                           .ground = vec4(scene.daylight.ground, 0),
                           .haze = vec4(haze.color, scene.haze ? 1 : 0),
                           .haze_range = vec4(haze.start, haze.end, 0, 0),
                           .lamp_grid = vec4(lamp_grid_.corner, 1.F / lamp_grid_.cell_size),
                           .to_viewer = vec4(scene.camera.axes()[2], 0)});
  target.bind(area);
  set_step(Step::solid);
  const vec4 background = scene.has_background ? vec4(scene.background, 1) : vec4(0);
  glClearColor(background.r, background.g, background.b, background.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  submit(list_.solids, shadowed);
  if (scene.floor) draw_floor(*scene.floor, shadowed);
  submit(list_.blended, shadowed);
  if (!scene.lines.empty()) draw_lines(scene.lines);
  glBindVertexArray(0);
}

void Renderer::upload(const RenderScene& scene) {
  stream(GL_ARRAY_BUFFER, instances_, bytes_of(list_.instances));
  if (!scene.palettes.empty()) upload_palettes(scene.palettes);
  has_lamps_ = !scene.lamps.empty();
  if (!has_lamps_) return;
  lamp_grid_.build(scene);
  stream(GL_UNIFORM_BUFFER, lamps_block_, bytes_of(std::span(lamp_grid_.lamps)));
  glBindBufferBase(GL_UNIFORM_BUFFER, lamps_binding, lamps_block_);
  bind_table(lamp_unit, lamp_cells_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, LampGrid::side, LampGrid::side, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
               lamp_grid_.cells.data());
}

void Renderer::upload_palettes(std::span<const anim::Affine> palettes) {
  const int count = static_cast<int>(palettes.size()), full_rows = count / palette_row, rest = count % palette_row;
  bind_table(palette_unit, palette_texture_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * palette_row, full_rows + 1, 0, GL_RGBA, GL_FLOAT, nullptr);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3 * palette_row, full_rows, GL_RGBA, GL_FLOAT, palettes.data());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, full_rows, 3 * rest, 1, GL_RGBA, GL_FLOAT, palettes.last(rest).data());
}

void Renderer::submit(std::span<const Draw> draws, bool shadowed) {
  glBindBuffer(GL_ARRAY_BUFFER, instances_);
  for (const Draw& draw : draws) {
    const auto is_hidden = [&](const NodeRun& run) { return (*draw.hidden)[run.node]; };
    if (draw.hidden != nullptr && std::ranges::all_of(draw.batch->runs, is_hidden)) continue;
    bind(draw, shadowed);
    const auto draw_culling = [&](GLenum side) {
      set_enabled(GL_CULL_FACE, side != GL_NONE);
      if (side != GL_NONE) glCullFace(side);
      draw_triangles(draw);
    };
    const bool both_sides = draw.batch->features.double_sided || draw.step == Step::shadow;
    if (both_sides && draw.step != Step::blend) {
      draw_culling(GL_NONE);
    } else {
      if (both_sides) draw_culling(GL_FRONT);  // The far side of a glass shows through the near one.
      draw_culling(GL_BACK);
    }
  }
}

void Renderer::bind(const Draw& draw, bool shadowed) {
  const GpuBatch& batch = *draw.batch;
  Features features = draw.step == Step::shadow ? batch.features.for_depth() : batch.features;
  const bool takes_light = !features.unlit && features.shading == Shading::physical;
  features.shadowed = shadowed && takes_light;
  features.lamps = has_lamps_ && takes_light;
  auto found = surface_programs_.find(features);
  if (found == surface_programs_.end())
    found = surface_programs_.emplace(features, make_surface_program(features)).first;
  glUseProgram(found->second.name);

  float cutoff = batch.cutoff;
  const bool blends = batch.alpha_mode == AlphaMode::blend;
  if (blends && draw.step == Step::blend) cutoff = faintest_alpha;
  if (blends && draw.step == Step::shadow) cutoff = 0.5F;
  glUniform4f(found->second.settings, cutoff, blends ? 1 : 0, 0, 0);
  glBindBufferBase(GL_UNIFORM_BUFFER, MaterialBlock::binding, batch.material);
  for (GLuint unit = 0; unit < batch.textures.size(); ++unit) {
    if (features.uv[unit] == none) continue;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, *batch.textures[unit]);
    glBindSampler(unit, batch.samplers[unit]);
  }

  glBindVertexArray(batch.vertex_array);
  for (GLuint i = 0; i < Instance::vectors; ++i) {
    point_at(attribute::first_instance + i, 4, sizeof(Instance), draw.first * sizeof(Instance) + i * sizeof(vec4));
  }
  glFrontFace(draw.mirrored ? GL_CW : GL_CCW);
  set_step(draw.step);
}

void Renderer::draw_floor(const Floor& floor, bool shadowed) {
  if (!floor_programs_.contains(shadowed)) floor_programs_.emplace(shadowed, make_floor_program(shadowed));
  const Program& program = floor_programs_.at(shadowed);
  glUseProgram(program.name);
  glUniform4f(program.settings, floor.centre.x, floor.centre.y, floor.centre.z, floor.radius);
  glUniform1f(glGetUniformLocation(program.name, "grid_step"), floor.grid_step);
  set_step(Step::blend);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_BACK);
  glFrontFace(GL_CCW);
  glBindVertexArray(empty_array_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Renderer::draw_lines(std::span<const LinePoint> points) {
  if (!line_program_) line_program_ = make_line_program();
  glUseProgram(line_program_->name);
  glBindVertexArray(line_array_);
  stream(GL_ARRAY_BUFFER, line_points_, bytes_of(points));
  glEnableVertexAttribArray(attribute::position);
  glEnableVertexAttribArray(attribute::color);
  point_at(attribute::position, 3, sizeof(LinePoint), 0);
  point_at(attribute::color, 3, sizeof(LinePoint), sizeof(vec3));
  glDisable(GL_DEPTH_TEST);
  glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(points.size()));
}

}  // namespace gg::view
