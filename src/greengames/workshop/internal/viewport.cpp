#include "greengames/workshop/internal/viewport.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "greengames/model/hull.hpp"
#include "greengames/view/outfit/engine_view.hpp"
#include "greengames/view/player/shapes.hpp"

namespace gg::workshop {
namespace {

constexpr vec3 bone_color(1, 0.35F, 0.02F), collider_color(0.01F, 0.3F, 0.06F), front_color(0.02F, 0.12F, 0.9F);
constexpr vec3 avatar_size(game::avatar_width, game::avatar_height, game::avatar_width);

/// An arrow on the floor, pointing to +Z.
void add_front_arrow(view::RenderScene& scene, const Box& box) {
  const float length = box.diagonal() / 6;
  const vec3 tail(box.centre().x, box.min.y, box.max.z + length / 4), tip = tail + vec3(0, 0, length);
  for (const vec3 from : {tail, tip + vec3(1, 0, -2) * length / 6.F, tip + vec3(-1, 0, -2) * length / 6.F}) {
    add_line(scene, from, tip, front_color);
  }
}

}  // namespace

Viewport::Viewport(view::Textures& textures, bool shadows)
    : avatar_(view::plain_character(), {}, textures), shadows_(shadows) {}

void Viewport::draw_controls() {
  ImGui::Checkbox("Skeleton", &show_skeleton_);
  ImGui::SameLine(128);
  ImGui::Checkbox("Collider", &show_collider_);
  const bool toggled = ImGui::Checkbox("Avatar", &show_avatar_);
  ImGui::SameLine(128);
  if (ImGui::Button("Frame", {-FLT_MIN, 0}) || toggled) framed_ = {};
}

void Viewport::follow_mouse(float height) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) return;
  view::Camera& camera = scene_.camera;
  const vec2 drag(io.MouseDelta.x, io.MouseDelta.y);
  if (io.MouseDown[ImGuiMouseButton_Left] && !io.KeyShift) {
    camera.yaw -= drag.x * 0.4F;
    camera.pitch = std::clamp(camera.pitch + drag.y * 0.4F, -89.F, 89.F);
  } else if (ImGui::IsAnyMouseDown()) {
    const float per_unit = camera.height_at_target() / height;
    camera.target += camera.axes() * vec3(-drag.x, drag.y, 0) * per_unit;
  }
  if (const float size = framed_.diagonal(); size > 0) {
    camera.distance =
        std::clamp(camera.distance * std::pow(0.88F, io.MouseWheel), size / 100, std::max(size, 2.F) * 50);
  }
}

Box Viewport::avatar_beside(const Box& box) const {
  const vec3 low(box.min.x - 0.25F - avatar_size.x, box.min.y, box.centre().z - avatar_size.z / 2);
  return {low, low + avatar_size};
}

void Viewport::frame(const Box& box, float aspect) {
  std::vector<vec3> points(std::from_range, corners_of(box));
  // Beside something far smaller, the avatar's foot is scale enough.
  if (show_avatar_ && box.diagonal() > 0.4F) points.append_range(corners_of(avatar_beside(box)));
  scene_.camera.frame(points, aspect, 0.88F);
  framed_ = box;
}

void Viewport::arrange_as_in_engine(const Box& box, vec2 size) {
  constexpr float most_zoom = 16;
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.WantCaptureMouse)
    engine_zoom_ = std::clamp(engine_zoom_ * std::exp2(io.MouseWheel), 1 / most_zoom, most_zoom);
  const float scale = view::engine::pixels_per_unit * engine_zoom_;
  const vec3 reach = glm::max(glm::abs(box.min), glm::abs(box.max));
  const float radius = std::hypot(reach.x, reach.z);  // It may face any way.
  const Box turned{{-radius, box.min.y, -radius}, {radius, box.max.y, radius}};
  const Box extent = view::engine::extent_of(corners_of(turned), false);
  scene_.camera = view::engine::camera(size, view::engine::centring_anchor(extent, size, scale), scale);
  view::engine::set_ground(scene_, turned, shadows_);
}

void Viewport::arrange(Preview* preview, const game::Collision* collision, vec2 size, float seconds_passed) {
  scene_.clear();
  scene_.floor.reset();
  if (preview == nullptr) return;
  preview->add_to(scene_, seconds_passed);
  const Box box = preview->box;
  if (box.diagonal() == 0) return;
  if (preview->as_in_engine) return arrange_as_in_engine(box, size);
  if (scene_.camera.orthographic) {
    scene_.camera = view::portrait_camera;
    scene_.to_sun = view::RenderScene().to_sun;
    framed_ = {};
  }
  // The camera stays where the user put it, unless the thing has moved or changed size.
  if (glm::distance(box.min, framed_.min) + glm::distance(box.max, framed_.max) > box.diagonal() / 5)
    frame(box, size.x / size.y);
  follow_mouse(size.y);

  Box stage = box;
  if (show_avatar_) {
    const Box avatar = avatar_beside(box);
    scene_.items.push_back({.model = &avatar_,
                            .transform = glm::translate(mat4(1), avatar.min + avatar_size * vec3(0.5F, 0, 0.5F)),
                            .bounds = {-avatar_size, avatar_size},
                            .tint = {0.6F, 0.66F, 0.72F, 1}});
    stage.add(avatar.min);
    stage.add(avatar.max);
  }
  view::set_floor(scene_, stage, shadows_);
  if (scene_.floor) scene_.floor->grid_step = std::pow(10.F, std::round(std::log10(stage.diagonal() / 5)));
  add_front_arrow(scene_, box);
  if (show_collider_ && collision != nullptr) {
    for (const auto& [from, to] : collider_edges(*collision, box)) add_line(scene_, from, to, collider_color);
  }
  if (!show_skeleton_) return;
  for (const auto& [from, to] : preview->bones()) {
    add_line(scene_, from, to, bone_color);
    add_marker(scene_, glm::translate(mat4(1), to), box.diagonal() / 150, bone_color);
  }
}

}  // namespace gg::workshop
