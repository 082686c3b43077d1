#include "greengames/view/outfit/outfit_sheets.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "greengames/model/hull.hpp"
#include "greengames/view/render/setting.hpp"

namespace gg::view {
namespace {

constexpr int sample_gap = 4;

/// With `once`, a time past the end shows the last frame.
fo3d::Instance seat(const Sitting& sitting, bool once = true) {
  fo3d::Instance character(sitting.character);
  sitting.request ? (void)character.play(*sitting.request, sitting.layers, {.once = once, .no_fade = true})
                  : character.dress(sitting.layers);
  if (sitting.direction) {
    character.set_move_direction(engine::facing_of(*sitting.direction), false);
    character.set_look_direction(engine::facing_of(*sitting.direction));
  }
  character.advance(sitting.seconds);
  return character;
}

/// An empty scene that shows `framed`, with ground under `all`.
RenderScene scene_for(const Studio& studio, const Sitting& sitting, std::span<const vec3> framed,
                      std::span<const vec3> all, const Shot& shot) {
  RenderScene scene = portrait(studio, framed, shot);
  if (!sitting.direction) {
    if (shot.shadows) set_floor(scene, box_around(all), true);
    return scene;
  }
  const Rect area = studio.area_under(shot.caption, shot.size);
  const vec2 size(area.width, area.height);
  const float scale = sitting.pixels_per_unit;
  scene.camera = engine::camera(size, engine::centring_anchor(engine::extent_of(framed, false), size, scale), scale);
  engine::set_ground(scene, box_around(all), shot.shadows);
  return scene;
}

Effects effects_of(const Sitting& sitting) { return sitting.direction ? Effects::engine : Effects::named; }

/// The vertices that `character` draws and `bare` does not, or not in the same way.
std::vector<vec3> new_points(const fo3d::Instance& character, const fo3d::Outfit& bare) {
  using Look = std::tuple<const fo3d::Link*, std::string_view, int>;
  const auto look_of = [](const fo3d::Outfit& outfit, const fo3d::Section& section) {
    const fo3d::VisibleMesh& mesh = outfit.meshes[section.mesh];
    return Look(outfit.members[mesh.member].link, mesh.name, section.texture);
  };
  std::set<Look> known;
  for (const fo3d::Batch& batch : bare.batches) {
    for (const fo3d::Section& section : batch.sections) known.insert(look_of(bare, section));
  }
  std::vector<vec3> points;
  for (const fo3d::Batch& batch : character.outfit()->batches) {
    const std::vector<vec3> positions = posed_positions(batch, character.world());
    for (const fo3d::Section& section : batch.sections) {
      if (known.contains(look_of(*character.outfit(), section))) continue;
      for (const std::uint32_t index :
           std::span(batch.geometry.indices).subspan(section.first_index, section.index_count))
        points.push_back(positions[index]);
    }
  }
  return points;
}

void add_points(Box& box, std::span<const vec3> points) {
  for (const vec3 point : points) box.add(point);
}

bool ends_as_it_starts(Sitting sitting, float seconds) {
  constexpr float tolerance = 0.03F;  // Of the character's size, on average: a loop may lack its last key.
  const std::vector<vec3> first = points_of(seat(sitting));
  sitting.seconds = seconds;
  const std::vector<vec3> last = points_of(seat(sitting));
  double moved = 0;
  for (std::size_t i = 0; i < first.size(); ++i) moved += glm::distance(first[i], last[i]);
  return moved <= tolerance * box_around(first).diagonal() * static_cast<double>(first.size());
}

}  // namespace

media::Bitmap shoot_sitting(Studio& studio, const Sitting& sitting, const Shot& shot) {
  const fo3d::Instance character = seat(sitting);
  const std::vector<vec3> points = points_of(character);
  RenderScene scene = scene_for(studio, sitting, points, points, shot);
  OutfitStage stage;
  stage.add_to(scene, character, studio.textures(), effects_of(sitting));
  return studio.shoot(scene, shot.size, shot.caption);
}

media::Bitmap shoot_samples(Studio& studio, Sitting sitting, int layer, std::span<const Sample> samples, Shot shot) {
  const int columns =
      static_cast<int>(std::ceil(std::sqrt(1.5 * std::ssize(samples) * shot.size.height / shot.size.width)));
  tiled_size(shot.size, samples.size(), columns, sample_gap);  // Refuses before anything is drawn.
  sitting.layers.at(layer) = 0;
  const fo3d::Instance bare = seat(sitting);
  Box whole = box_around(points_of(bare)), changed;
  for (const Sample& sample : samples) {
    if (sample.is_faulty) continue;
    sitting.layers[layer] = sample.value;
    const fo3d::Instance character = seat(sitting);
    add_points(whole, points_of(character));
    add_points(changed, new_points(character, *bare.outfit()));
  }
  // Some of the wearer shows around what changes.
  const vec3 margin(changed.empty() ? 0 : std::max(changed.diagonal(), whole.diagonal() / 4) / 6);
  const Box framed = changed.empty()
                         ? whole
                         : Box{glm::max(changed.min - margin, whole.min), glm::min(changed.max + margin, whole.max)};

  shot.caption = samples.front().caption;
  RenderScene scene = scene_for(studio, sitting, corners_of(framed), corners_of(whole), shot);
  OutfitStage stage;
  std::vector<media::Bitmap> tiles;
  for (const Sample& sample : samples) {
    studio.textures().host().check_cancelled();
    scene.clear();
    sitting.layers[layer] = sample.value;
    if (!sample.is_faulty) stage.add_to(scene, seat(sitting), studio.textures(), effects_of(sitting));
    tiles.push_back(studio.shoot(scene, shot.size, sample.caption));
  }
  return tile(tiles, columns, sample_gap);
}

SpriteSheet shoot_sprites(Studio& studio, Sitting sitting, float frames_per_second,
                          std::optional<media::Size> frame_size, const Shot& shot) {
  SpriteSheet sheet;
  sitting.seconds = 0;
  if (const fo3d::Instance first = seat(sitting); first.animation() != nullptr) {
    sheet.seconds = static_cast<float>(first.animation()->duration_ms) / 1000 / first.outfit()->members.front().speed;
    sheet.loops = ends_as_it_starts(sitting, sheet.seconds);
    const float steps = std::clamp<float>(std::round(sheet.seconds * frames_per_second), 1, largest_picture);
    sheet.frames = static_cast<int>(steps) + (sheet.loops ? 0 : 1);
  }
  const auto for_each_frame = [&](const auto& visit) {
    for (int direction = 0; direction < engine::directions; ++direction) {
      for (int frame = 0; frame < sheet.frames; ++frame) {
        studio.textures().host().check_cancelled();
        sitting.direction = direction;
        sitting.seconds = sheet.time_of(frame);
        visit(seat(sitting, !sheet.loops));
      }
    }
  };
  Box whole, extent;
  for_each_frame([&](const fo3d::Instance& character) {
    const std::vector<vec3> points = points_of(character);
    add_points(whole, points);
    add_points(extent, corners_of(engine::extent_of(points, shot.shadows && character.casts_shadow())));
  });

  constexpr float border = 2;  // Pixels, for soft edges.
  const float scale = sitting.pixels_per_unit;
  const vec2 before = glm::ceil(vec2(-extent.min.x, extent.max.y) * scale) + border,
             after = glm::ceil(vec2(extent.max.x, -extent.min.y) * scale) + border;
  const glm::ivec2 least(glm::min(before + after, vec2(largest_picture + 1)));
  sheet.frame = frame_size.value_or(media::Size{least.x, least.y});
  const vec2 size(sheet.frame.width, sheet.frame.height);
  sheet.anchor = frame_size ? engine::centring_anchor(extent, size, scale) : before;
  tiled_size(sheet.frame, std::size_t{engine::directions} * sheet.frames, sheet.frames, 0);

  RenderScene scene{.camera = engine::camera(size, sheet.anchor, scale),
                    .background = shot.background.value_or(vec3(0))};
  scene.has_background = shot.background.has_value();
  engine::set_ground(scene, whole, shot.shadows);
  OutfitStage stage;
  std::vector<media::Bitmap> frames;
  for_each_frame([&](const fo3d::Instance& character) {
    scene.clear();
    stage.add_to(scene, character, studio.textures(), Effects::engine);
    scene.lines.clear();  // An emitter's marker is no part of a sprite.
    frames.push_back(studio.shoot(scene, sheet.frame));
  });
  sheet.picture = tile(frames, sheet.frames, 0);
  return sheet;
}

}  // namespace gg::view
