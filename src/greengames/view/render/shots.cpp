#include "greengames/view/render/shots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/view/render/figure.hpp"
#include "greengames/view/render/setting.hpp"

namespace gg::view {
namespace {

constexpr int strip_frames = 5;
constexpr int strip_gap = 4;

media::Bitmap shoot_strip(Studio& studio, Figure& figure, int index, Shot shot) {
  const Clip& clip = figure.model().clips[index];
  shot.caption = clip.name.empty() ? fmt::format("clip {}", index + 1) : printable(clip.name);
  const auto time_of = [&](int frame) { return clip.seconds * frame / strip_frames; };
  std::vector<vec3> points;
  for (int frame = 0; frame < strip_frames; ++frame) points.append_range(figure.points(index, time_of(frame)));
  RenderScene scene = portrait(studio, points, shot);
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

Camera Shot::turned(Camera camera) const {
  camera.yaw = yaw.value_or(camera.yaw);
  camera.pitch = pitch.value_or(camera.pitch);
  return camera;
}

RenderScene portrait(const Studio& studio, std::span<const vec3> points, const Shot& shot) {
  const Box box = box_around(points);
  const bool lies_flat = box.size().y * 8 < std::min(box.size().x, box.size().z);
  Camera usual = portrait_camera;
  if (lies_flat) usual.pitch = 50;
  RenderScene scene{.camera = shot.turned(usual)};
  scene.camera.frame(points, studio.area_under(shot.caption, shot.size).aspect());
  scene.background = shot.background.value_or(scene.background);
  if (shot.shadows) set_floor(scene, box, true);
  return scene;
}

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
  const std::vector<std::string> names(std::from_range, model.clips | std::views::transform(&Clip::name));
  const std::string near = suggestion(name, names);
  throw Refusal(Code::no_such_shown_clip, {file}, fmt::format("there is no clip called \"{}\"", name),
                names.empty() ? "name no clip: this model has none"
                              : (near.empty() ? "" : near + ' ') + "Its clips are " + listed(names, 40),
                names.empty() ? std::vector{Remedy::shown_clip} : std::vector<Remedy>());
}

media::Bitmap shoot_model(Studio& studio, Model model, int clip, float seconds, const Shot& shot) {
  if (clip == none) model.clips.clear();
  Figure figure(std::move(model), studio.textures());
  RenderScene scene = portrait(studio, figure.points(clip, seconds), shot);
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
  for (const int clip : clips) {
    studio.textures().host().check_cancelled();
    strips.push_back(shoot_strip(studio, figure, clip, shot));
  }
  return tile(strips, columns, strip_gap);
}

}  // namespace gg::view
