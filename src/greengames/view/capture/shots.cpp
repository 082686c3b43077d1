#include "greengames/view/capture/shots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/view/stage/game_cameras.hpp"
#include "greengames/view/stage/game_stage.hpp"
#include "greengames/view/stage/outfit_stage.hpp"
#include "greengames/view/stage/setting.hpp"

namespace gg::view {
namespace {

constexpr int strip_frames = 5;
constexpr int strip_gap = 4;

float aspect_of(const Shot& shot) { return area_under(shot.caption, shot.size).aspect(); }

Camera turned(Camera camera, const Shot& shot) {
  camera.yaw = shot.yaw.value_or(camera.yaw);
  camera.pitch = shot.pitch.value_or(camera.pitch);
  return camera;
}

/// An empty scene that frames `points`.
Scene portrait(std::span<const vec3> points, const Shot& shot) {
  const Box box = box_around(points);
  const bool lies_flat = box.size().y * 8 < std::min(box.size().x, box.size().z);
  Camera usual = portrait_camera;
  if (lies_flat) usual.pitch = 50;
  Scene scene{.camera = turned(usual, shot)};
  scene.camera.frame(points, aspect_of(shot));
  scene.background = shot.background.value_or(scene.background);
  if (shot.shadows) set_floor(scene, box, true);
  return scene;
}

media::Bitmap shoot_strip(Studio& studio, Figure& figure, int index, Shot shot) {
  const Clip& clip = figure.model().clips[index];
  shot.caption = clip.name.empty() ? fmt::format("clip {}", index + 1) : printable(clip.name);
  const auto time_of = [&](int frame) { return clip.seconds * frame / strip_frames; };
  std::vector<vec3> points;
  for (int frame = 0; frame < strip_frames; ++frame) points.append_range(figure.points(index, time_of(frame)));
  Scene scene = portrait(points, shot);
  std::vector<media::Bitmap> frames;
  for (int frame = 0; frame < strip_frames; ++frame) {
    scene.clear();
    figure.add_to(scene, index, time_of(frame));
    if (frame > 0) shot.caption = fmt::format("{:.2f} s", time_of(frame));
    frames.push_back(studio.shoot(scene, shot.size, shot.caption));
  }
  return tile(frames, strip_frames, 0);
}

}  // namespace

int clip_named(const Model& model, std::string_view name, const std::string& file) {
  const auto first_that = [&](const auto& matches) { return std::ranges::find_if(model.clips, matches); };
  // Exporters put the armature's name in front, as in "Armature|Run".
  const auto id_of = [](std::string_view text) { return slug(text.substr(text.rfind('|') + 1)); };
  const std::string id = id_of(name);
  for (const auto found : {first_that([&](const Clip& clip) { return clip.name == name; }),
                           first_that([&](const Clip& clip) { return clip.source == name; }),
                           first_that([&](const Clip& clip) { return !id.empty() && id_of(clip.name) == id; })}) {
    if (found != model.clips.end()) return static_cast<int>(found - model.clips.begin());
  }
  std::vector<std::string> names;
  names.reserve(model.clips.size());
  for (const Clip& clip : model.clips) names.push_back(clip.name);
  const std::string near = closest_name(name, names);
  throw Refusal(Code::no_such_shown_clip, {file}, fmt::format("there is no clip called \"{}\"", name),
                names.empty()
                    ? "leave --clip out: this model has no clips"
                    : (near.empty() ? "" : "did you mean \"" + near + "\"? ") + "Its clips are " + listed(names, 40));
}

media::Bitmap shoot_model(Studio& studio, Model model, int clip, float seconds, const Shot& shot) {
  if (clip == none) model.clips.clear();
  Figure figure(std::move(model), studio.textures());
  Scene scene = portrait(figure.points(clip, seconds), shot);
  figure.add_to(scene, clip, seconds);
  return studio.shoot(scene, shot.size, shot.caption);
}

media::Bitmap shoot_clips(Studio& studio, Model model, std::span<const int> clips, const Shot& shot) {
  const media::Size strip{shot.size.width * strip_frames, shot.size.height};
  const int columns = std::max(1, static_cast<int>(std::sqrt(2.0 * std::ssize(clips) * strip.height / strip.width)));
  tiled_size(strip, clips.size(), columns, strip_gap);  // Refuses before anything is drawn.
  cancel_travel(model);
  Figure figure(std::move(model), studio.textures());
  std::vector<media::Bitmap> strips;
  for (const int clip : clips) strips.push_back(shoot_strip(studio, figure, clip, shot));
  return tile(strips, columns, strip_gap);
}

media::Bitmap shoot_outfit(Studio& studio, const fo3d::Instance& character, const Shot& shot) {
  Scene scene = portrait(points_of(character), shot);
  OutfitStage stage;
  stage.add_to(scene, character, studio.textures());
  return studio.shoot(scene, shot.size, shot.caption);
}

media::Bitmap shoot_game(Studio& studio, const world::World& world, bool follow, const Shot& shot) {
  Scene scene;
  if (follow) {
    scene.camera = follow_player(turned(starting_camera, shot), world, 1);
  } else {
    scene.camera = turned({.yaw = starting_camera.yaw + 30, .pitch = 30, .field_of_view = 40}, shot);
    scene.camera.frame(points_of_interest(world), aspect_of(shot), 0.92F);
  }
  GameStage stage(world.game(), studio.textures());
  stage.arrange(scene, world, 1);
  scene.background = shot.background.value_or(scene.background);
  if (shot.shadows) aim_shadows(scene);
  return studio.shoot(scene, shot.size, shot.caption);
}

}  // namespace gg::view
