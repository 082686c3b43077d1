#include "greengames/view/player/game_stage.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "greengames/game/wardrobe.hpp"
#include "greengames/game/wardrobe_model.hpp"
#include "greengames/media/image/pixel_art.hpp"
#include "greengames/view/player/game_cameras.hpp"
#include "greengames/view/player/internal/hud.hpp"
#include "greengames/view/player/internal/lighting.hpp"
#include "greengames/view/player/internal/obstacles.hpp"
#include "greengames/view/player/internal/placement.hpp"
#include "greengames/view/player/internal/puppet.hpp"
#include "greengames/view/player/internal/terrain.hpp"
#include "greengames/view/player/overlay.hpp"
#include "greengames/view/player/shapes.hpp"
#include "greengames/view/render/setting.hpp"

namespace gg::view {
namespace {

constexpr Box unit_cube{vec3(-0.5F), vec3(0.5F)};
constexpr Box plain_bounds{{-game::avatar_width * 0.6F, 0, -game::avatar_width * 0.6F},
                           {game::avatar_width * 0.6F, game::avatar_height, game::avatar_width * 0.6F}};
constexpr game::Color player_color{0xe8, 0xee, 0xf5}, actor_color{0xf0, 0x9a, 0x3e};

/// What a camera does not dodge fades as the eye comes to it, and is gone by the time that the eye would be inside.
float opacity_from(const Camera& camera, const mat4& place, const Box& box) {
  constexpr float gone_within = 0.15F, whole_from = 0.5F;
  const vec3 eye = camera.eye();
  const vec3 nearest = glm::clamp(transform_point(glm::affineInverse(place), eye), box.min, box.max);
  return glm::smoothstep(gone_within, whole_from, glm::distance(eye, transform_point(place, nearest)));
}

vec3 tint_of(const world::Dressing* dressing) {
  return dressing != nullptr && dressing->tint ? to_linear(*dressing->tint) : vec3(1);
}

}  // namespace

class GameStage::Contents {
 public:
  Contents(const game::Game& game, Textures& textures)
      : obstacles([this](const game::ModelAsset& asset) -> const Model& { return puppet(asset, false).figure.model(); },
                  textures.host()),
        game_(game),
        textures_(textures),
        plain_character_(plain_character(), {}, textures) {}

  void preload();
  void arrange(RenderScene& scene, const world::World& world, float fraction);

  Obstacles obstacles;

 private:
  /// What one call of `arrange` works with.
  struct Frame {
    RenderScene& scene;
    const world::World& world;
    float fraction;
    double tick;
  };
  struct Cast {
    std::optional<Performer> performer;
    std::uint64_t frame = 0;  ///< On which it was last drawn.
  };

  /// A character's plays on the spot, and has its wardrobe.
  Puppet& puppet(const game::ModelAsset& asset, bool of_character);
  const GpuModel& shape(const game::Piece& piece);
  Performer& performer(world::Handle handle, Puppet& puppet);
  void add_terrain(const Frame& frame);
  void add_piece(const Frame& frame, const world::Piece& piece);
  void add_character(const Frame& frame, const world::Character& character);
  void add_dressed(RenderScene& scene, Performer& performer, const world::Dressing* dressing, const mat4& place,
                   float opacity);

  const game::Game& game_;
  Textures& textures_;
  const game::Scene* terrain_scene_ = nullptr;
  std::vector<std::pair<GpuModel, Box>> terrain_;
  GpuModel plain_character_;
  std::map<std::pair<const game::ModelAsset*, bool>, Puppet> puppets_;
  /// By shape and whether the texture is a sheet's picture, which does not repeat; then by texture.
  std::map<std::pair<game::Shape, bool>, game::ById<GpuModel>> shapes_;
  std::unordered_map<world::Handle, Cast> cast_;
  std::uint64_t frame_ = 0;
};

void GameStage::Contents::preload() {
  std::set<std::string_view> further;  // These load with their character, whose whole wardrobe is then ready.
  for (const auto& [id, asset] : game_.models) {
    if (asset.wardrobe) further.insert_range(asset.wardrobe->models);
  }
  std::uint64_t done = 0;
  for (const auto& [id, asset] : game_.models) {
    textures_.host().report({Stage::reading, asset.path, done++, game_.models.size()});
    if (!further.contains(id)) puppet(asset, false);
    if (asset.wardrobe) puppet(asset, true);
  }
}

Puppet& GameStage::Contents::puppet(const game::ModelAsset& asset, bool of_character) {
  const std::pair key(&asset, of_character);
  if (const auto found = puppets_.find(key); found != puppets_.end()) return found->second;
  Model model = of_character ? game::with_wardrobe(game_, asset, textures_.host())
                             : game::read_model(game_, asset, textures_.host());
  if (of_character) cancel_travel(model);
  return puppets_.try_emplace(key, std::move(model), textures_).first->second;
}

const GpuModel& GameStage::Contents::shape(const game::Piece& piece) {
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

Performer& GameStage::Contents::performer(world::Handle handle, Puppet& puppet) {
  Cast& cast = cast_[handle];
  cast.frame = frame_;
  if (!cast.performer || &cast.performer->puppet() != &puppet) cast.performer.emplace(puppet);
  return *cast.performer;
}

void GameStage::Contents::arrange(RenderScene& scene, const world::World& world, float fraction) {
  ++frame_;
  scene.clear();
  light_scene(scene, world, fraction);
  const Frame frame{scene, world, fraction, static_cast<double>(world.tick()) - 1 + fraction};
  add_terrain(frame);
  for (const world::Piece& piece : world.pieces()) {
    if (piece.visible && piece.opacity > 0) add_piece(frame, piece);
  }
  for (const world::Character& character : world.characters()) {
    if (character.abilities.visible) add_character(frame, character);
  }
  for (auto& [key, each] : puppets_) each.figure.pose_crowd(scene);
  std::erase_if(cast_, [&](const auto& entry) { return entry.second.frame != frame_; });
}

void GameStage::Contents::add_terrain(const Frame& frame) {
  if (std::exchange(terrain_scene_, &frame.world.scene()) != &frame.world.scene()) {
    terrain_.clear();
    for (Primitive& chunk : terrain_chunks(terrain_scene_->terrain)) {
      const Box box = box_around(chunk.positions);
      terrain_.emplace_back(GpuModel(model_with(std::move(chunk), {}), {}, textures_), box);
    }
  }
  for (const auto& [model, box] : terrain_) frame.scene.items.push_back({.model = &model, .bounds = box});
}

void GameStage::Contents::add_dressed(RenderScene& scene, Performer& performer, const world::Dressing* dressing,
                                      const mat4& place, float opacity) {
  const world::Dressing undressed;
  const world::Dressing& worn = dressing != nullptr ? *dressing : undressed;
  for (const world::Attachment& attachment : worn.attachments) {
    Puppet& held = puppet(*attachment.asset, false);
    Item& item = held.figure.add_to(scene, anim::Instance());
    item.transform = place * performer.place_of(attachment);
    item.bounds = held.rest;
    item.tint.a = opacity;
  }
  performer.hide(worn.hidden_parts);
  Item& item = performer.add_to(scene);
  item.transform = place;
  item.tint = vec4(tint_of(dressing), opacity);
}

void GameStage::Contents::add_piece(const Frame& frame, const world::Piece& piece) {
  const Camera& camera = frame.scene.camera;
  const mat4 place = drawn_place(piece, frame.fraction, camera.yaw);
  const world::Dressing* dressing = frame.world.presentation().dressing(piece.handle);
  float opacity = piece.opacity;
  const bool is_small = std::max({piece.size.x, piece.size.y, piece.size.z}) < 2 && piece.shape != game::Shape::sheet;
  if (is_small && !blocks_view(piece) && glm::distance(camera.eye(), piece.position) < 3) {
    opacity *= opacity_from(camera, place, piece.asset != nullptr ? piece.asset->box : unit_cube);
  }
  if (piece.asset != nullptr) {
    Performer& playing = performer(piece.handle, puppet(*piece.asset, false));
    playing.play(piece.clips, frame.tick);
    return add_dressed(frame.scene, playing, dressing, place, opacity);
  }
  frame.scene.items.push_back({.model = &shape(piece),
                               .transform = place,
                               .bounds = unit_cube,
                               .tint = vec4(to_linear(piece.material.color) * tint_of(dressing), opacity),
                               .repeat = piece.texture.empty() ? piece.material.repeat : vec2(1)});
}

void GameStage::Contents::add_character(const Frame& frame, const world::Character& character) {
  const mat4 place = drawn_place(character, frame.fraction);
  const world::Dressing* dressing = frame.world.presentation().dressing(character.handle);
  const float opacity =
      opacity_from(frame.scene.camera, place, character.asset != nullptr ? character.asset->box : plain_bounds);
  if (character.asset != nullptr) {
    Performer& playing = performer(character.handle, puppet(*character.asset, true));
    playing.play(character.clips, frame.tick);
    playing.lay_over(character.layer, character.layer_bone, frame.tick);
    const game::Wardrobe* wardrobe = character.asset->wardrobe.get();
    if (wardrobe != nullptr) playing.wear(*wardrobe, character.appearance.outfit);
    return add_dressed(frame.scene, playing, dressing, place * playing.stance(), opacity);
  }
  const game::Color usual = character.handle == world::player_handle ? player_color : actor_color;
  frame.scene.items.push_back(
      {.model = &plain_character_,
       .transform = place,
       .bounds = plain_bounds,
       .tint = vec4(to_linear(character.appearance.color.value_or(usual)) * tint_of(dressing), opacity)});
}

GameStage::GameStage(const game::Game& game, Textures& textures)
    : contents_(std::make_unique<Contents>(game, textures)) {}

GameStage::~GameStage() = default;

void GameStage::preload() { contents_->preload(); }

void GameStage::arrange(RenderScene& scene, const world::World& world, float fraction) {
  contents_->arrange(scene, world, fraction);
}

float GameStage::clear_distance(const Camera& camera, const world::World& world, float fraction,
                                world::Handle followed) {
  return contents_->obstacles.clear_distance(camera, world, fraction, followed);
}

media::Bitmap shoot_game(Studio& studio, const world::World& world, bool follow, const Shot& shot) {
  RenderScene scene;
  GameStage stage(world.game(), studio.textures());
  const Rect area = studio.area_under(shot.caption, shot.size);
  if (follow) {
    Cameraman cameraman;
    cameraman.obey(world);
    cameraman.wanted = shot.turned(cameraman.wanted);
    scene.camera =
        widened_for(static_cast<float>(shot.size.width) / shot.size.height, cameraman.film(world, stage, 1, 0));
  } else {
    scene.camera = shot.turned({.yaw = starting_camera.yaw + 30, .pitch = 30, .field_of_view = 40});
    scene.camera.frame(points_of_interest(world), area.aspect(), 0.92F);
  }
  stage.arrange(scene, world, 1);
  scene.background = shot.background.value_or(scene.background);
  if (shot.shadows) aim_shadows(scene);
  if (!follow) scene.haze.reset();  // From so far, it would hide everything.
  return studio.shoot(scene, shot.size, shot.caption, [&](const Target& target) {
    if (!follow || world.presentation().hud.empty()) return;
    Hud hud(world.game(), studio.textures());
    Overlay overlay;
    overlay.begin(target, 0);
    hud.draw(world, scene.camera, 1, {vec2(area.x, area.y), vec2(area.width, area.height)});
    overlay.end(target);
  });
}

}  // namespace gg::view
