#include "greengames/view/player/game_stage.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "greengames/anim/extent.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/media/image/pixel_art.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/view/player/game_cameras.hpp"
#include "greengames/view/player/internal/terrain.hpp"
#include "greengames/view/player/shapes.hpp"
#include "greengames/view/render/setting.hpp"

namespace gg::view {
namespace {

constexpr Box unit_cube{vec3(-0.5F), vec3(0.5F)};
constexpr game::Color player_color{0xe8, 0xee, 0xf5}, actor_color{0xf0, 0x9a, 0x3e};
/// Over the left shoulder of a player who has yet to turn.
const vec3 to_sun = glm::normalize(vec3(0.45F, 0.8F, -0.4F));

/// The scale that takes `from` to `to`. A flat side has nothing to stretch, and is left alone.
vec3 stretch(vec3 from, vec3 to) {
  const float flat = std::max({from.x, from.y, from.z}) * 1e-6F;
  vec3 scale(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] > flat) scale[axis] = std::max(to[axis], 1e-5F) / from[axis];
  }
  return scale;
}

/// Where a character's feet are. Artists put the origin under the body, and the middle of the box is thrown off by a
/// tail or a sword, so the origin counts wherever it is within the model's footprint.
vec3 standing_point(const Box& box) {
  const bool around_origin = box.min.x <= 0 && box.max.x >= 0 && box.min.z <= 0 && box.max.z >= 0;
  return around_origin ? vec3(0, box.min.y, 0) : vec3(box.centre().x, box.min.y, box.centre().z);
}

anim::Playback playback_of(const world::ClipRun& run) {
  return {.loop = run.repeat, .speed = static_cast<float>(run.speed)};
}

}  // namespace

GameStage::Puppet::Puppet(Model model, Textures& textures)
    : figure(std::move(model), textures), rest(rest_box(figure.model())), reach(rest) {
  const Host& host = textures.host();
  clip_boxes = anim::clip_bounds(figure.model(), host);
  host.for_each(clip_boxes.size(), [&](std::size_t clip) { (void)figure.animation(static_cast<int>(clip)); });
  for (const Box& box : clip_boxes) {
    reach.add(box.min);
    reach.add(box.max);
  }
  // Between two poses, a limb can swing out past both.
  reach = {reach.min - rest.diagonal() / 2, reach.max + rest.diagonal() / 2};
}

GameStage::GameStage(const game::Game& game, Textures& textures)
    : game_(game), textures_(textures), plain_character_(plain_character(), {}, textures) {
  for (Primitive& chunk : terrain_chunks(game.scene.terrain)) {
    const Box box = box_around(chunk.positions);
    terrain_.emplace_back(GpuModel(model_with(std::move(chunk), {}), {}, textures), box);
  }
}

void GameStage::preload() {
  std::uint64_t done = 0;
  for (const auto& [id, asset] : game_.models) {
    textures_.host().report({Stage::reading, asset.path, done++, game_.models.size()});
    puppet(asset, false);
  }
}

GameStage::Puppet& GameStage::puppet(const game::ModelAsset& asset, bool on_the_spot) {
  const std::pair key(&asset, on_the_spot);
  if (const auto found = puppets_.find(key); found != puppets_.end()) return found->second;
  Diagnostics already_validated;
  Model model = gltf::read(game_.bytes(asset.path), {.file = asset.path}, already_validated, textures_.host());
  if (on_the_spot) cancel_travel(model);
  return puppets_.try_emplace(key, std::move(model), textures_).first->second;
}

const GpuModel& GameStage::shape(const game::Piece& piece) {
  const bool sheet = piece.shape == game::Shape::sheet, picture = !piece.texture.empty();
  const std::string& texture = picture ? piece.texture : piece.material.texture;
  game::ById<GpuModel>& by_texture = shapes_[{piece.shape, picture}];
  if (const auto found = by_texture.find(texture); found != by_texture.end()) return found->second;
  Model model = model_with(shape_primitive(piece.shape), {.roughness = 0.8F, .double_sided = sheet, .unlit = sheet});
  if (!texture.empty()) {
    const std::string& path = game_.textures.at(texture);
    model.images.push_back({.name = path, .bytes = Bytes(std::from_range, game_.bytes(path))});
    const Wrap wrap = picture ? Wrap::clamp : Wrap::repeat;
    model.materials[0].texture(TextureSlot::base_color) = {
        .image = 0, .wrap_u = wrap, .wrap_v = wrap, .nearest = media::needs_sharp_pixels(game_.bytes(path))};
    if (sheet) model.materials[0].alpha_mode = AlphaMode::blend;
  }
  return by_texture.try_emplace(texture, model, std::span<const int>(), textures_).first->second;
}

void GameStage::arrange(RenderScene& scene, const world::World& world, float fraction) {
  scene.clear();
  scene.background = to_linear(game_.scene.sky);
  scene.to_sun = to_sun;
  for (const auto& [model, box] : terrain_) scene.items.push_back({.model = &model, .bounds = box});

  ++frame_;
  const double tick = static_cast<double>(world.tick()) - 1 + fraction;
  for (const world::Piece& piece : world.pieces()) {
    if (piece.visible && piece.opacity > 0) add_piece(scene, piece, tick, fraction);
  }
  for (const world::Character& character : world.characters()) add_character(scene, character, tick, fraction);
  for (auto& [key, each] : puppets_) each.figure.pose_crowd(scene);
  std::erase_if(motions_, [&](const auto& entry) { return entry.second.frame != frame_; });
}

Item& GameStage::add_puppet(RenderScene& scene, Puppet& puppet, world::Handle handle, const world::Animation& clips,
                            double tick) {
  Motion& motion = motions_[handle];
  const world::ClipRun& run = clips.current;
  const auto advance_to = [&](double until) {
    motion.player->advance(std::max(until - motion.tick, 0.0) / world::ticks_per_second);
    motion.tick = std::max(motion.tick, until);
  };
  const auto start = static_cast<double>(run.start);
  const bool is_new = motion.puppet != &puppet;
  if (is_new) {
    motion = {.puppet = &puppet, .player = anim::Player(puppet.figure.rig()), .tick = start};
    if (clips.weight_at(tick) < 1) {
      motion.player->play(puppet.figure.animation(clips.previous.clip), playback_of(clips.previous));
      motion.player->seek(clips.previous.time_at(start));
    }
  }
  if (is_new || motion.run.clip != run.clip || motion.run.start != run.start || motion.run.repeat != run.repeat) {
    advance_to(start);
    motion.player->play(puppet.figure.animation(run.clip), playback_of(run), static_cast<float>(clips.blend_seconds));
    motion.run = run;
  }
  advance_to(tick);
  motion.frame = frame_;
  motion.player->seek(run.time_at(motion.tick));  // The match's clock decides, so that a clip ends when it says.

  Item& item = puppet.figure.add_to(scene, motion.player->instance());
  const Box& settled = run.clip == none ? puppet.rest : puppet.clip_boxes[run.clip];
  item.bounds = motion.player->fade() < 1 ? puppet.reach : settled;
  return item;
}

void GameStage::add_piece(RenderScene& scene, const world::Piece& piece, double tick, float fraction) {
  Transform place{glm::mix(piece.previous_position, piece.position, fraction),
                  glm::slerp(piece.previous_orientation, piece.orientation, fraction), piece.size};
  if (piece.asset != nullptr) {
    Item& item = add_puppet(scene, puppet(*piece.asset, false), piece.handle, piece.clips, tick);
    place.scale = stretch(piece.asset->box.size(), piece.size);
    item.transform = glm::translate(to_matrix(place), -piece.asset->box.centre());
    item.tint.a = piece.opacity;
    return;
  }
  if (piece.shape == game::Shape::sheet) place.scale = {piece.mirrored ? -piece.size.x : piece.size.x, piece.size.y, 1};
  if (piece.faces_camera) {
    place.rotation = glm::angleAxis(glm::radians(scene.camera.yaw), vec3(0, 1, 0)) *
                     glm::angleAxis(glm::radians(piece.rotation.z), vec3(0, 0, 1));
  }
  scene.items.push_back({.model = &shape(piece),
                         .transform = to_matrix(place),
                         .bounds = unit_cube,
                         .tint = vec4(to_linear(piece.material.color), piece.opacity),
                         .repeat = piece.texture.empty() ? piece.material.repeat : vec2(1)});
}

void GameStage::add_character(RenderScene& scene, const world::Character& character, double tick, float fraction) {
  Transform place{glm::mix(character.previous_position, character.position, fraction),
                  glm::angleAxis(glm::mix(character.previous_facing, character.facing, fraction), vec3(0, 1, 0))};
  if (character.asset == nullptr) {
    const game::Color usual = character.handle == world::player_handle ? player_color : actor_color;
    constexpr float half = game::avatar_width * 0.6F;
    scene.items.push_back({.model = &plain_character_,
                           .transform = to_matrix(place),
                           .bounds = {{-half, 0, -half}, {half, game::avatar_height, half}},
                           .tint = vec4(to_linear(character.appearance.color.value_or(usual)), 1)});
    return;
  }
  const Box& box = character.asset->box;
  place.scale = vec3(stretch(box.size(), vec3(game::avatar_height)).y);
  Item& item = add_puppet(scene, puppet(*character.asset, true), character.handle, character.clips, tick);
  item.transform = glm::translate(to_matrix(place), -standing_point(box));
}

media::Bitmap shoot_game(Studio& studio, const world::World& world, bool follow, const Shot& shot) {
  RenderScene scene;
  if (follow) {
    scene.camera = follow_player(shot.turned(starting_camera), world, 1);
  } else {
    scene.camera = shot.turned({.yaw = starting_camera.yaw + 30, .pitch = 30, .field_of_view = 40});
    scene.camera.frame(points_of_interest(world), studio.area_under(shot.caption, shot.size).aspect(), 0.92F);
  }
  GameStage stage(world.game(), studio.textures());
  stage.arrange(scene, world, 1);
  scene.background = shot.background.value_or(scene.background);
  if (shot.shadows) aim_shadows(scene);
  return studio.shoot(scene, shot.size, shot.caption);
}

}  // namespace gg::view
