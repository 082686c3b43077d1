// The calls of the 0.1.0 manual, with that release's headers. It is compiled and linked, and must never need a change.

#include "greengames/anim/crowd.hpp"
#include "greengames/anim/extent.hpp"
#include "greengames/anim/player.hpp"
#include "greengames/anim/skinning.hpp"
#include "greengames/core/files.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/instance.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/import/batch.hpp"
#include "greengames/retarget/add_clips.hpp"
#include "greengames/script/match.hpp"
#include "greengames/sources/read.hpp"

namespace {

bool animate(const gg::Model& model) {
  using namespace gg::anim;
  const Rig rig(model);
  const std::vector<Animation> clips = make_animations(rig, model);
  const Binding binding(model.skins[0]);
  Player player(rig);
  Pose pose(rig);
  std::vector<Affine> world(rig.size()), palette(binding.size());
  player.play(&clips[0], {.loop = true}, 0.2F);
  player.advance(1 / 60.0);
  player.evaluate(pose);
  to_world(rig, pose, world);
  to_palette(binding, world, palette);

  Crowd crowd(rig, binding);
  std::vector<Instance> instances(300, {.animation = &clips[0]});
  std::vector<Affine> palettes(instances.size() * binding.size());
  crowd.animate(instances, palettes);
  return clip_bounds(model).size() == clips.size() && horizontal_travel(model, model.clips[0]).y == 0;
}

bool dress(const gg::Path& examples, gg::Diagnostics& log) {
  using namespace gg::fo3d;
  const gg::Path first_release = examples / "../tests/released/0.1.0";
  Instance robot(gg::fo3d_bake::load(examples / "wardrobe/robot.fo3d", log).character);
  robot.play({states::unarmed, actions::walk}, {0, 1});
  robot.advance(0.1F);
  for (const auto& entry : std::filesystem::directory_iterator(first_release / "baked")) {
    if (entry.path().extension() == ".fo3d") (void)std::make_shared<const Character>(read_baked(entry.path()));
  }
  return !robot.outfit()->batches.empty();
}

bool play(const gg::Path& folder, gg::Diagnostics& problems) {
  const gg::game::Game game = gg::script::load_game(folder, problems);
  gg::script::Match match(game);
  while (!match.failure() && match.world().tick() < 60) match.step({.move = {0, 1}});
  return match.world().player().position != gg::vec3(0);
}

}  // namespace

/// The arguments are the examples' folder and an FBX file. It writes a game in the working folder.
int main(int /*argc*/, char** argv) try {
  const gg::Path examples = argv[1], fbx = argv[2], robot = examples / "robot/robot.glb";
  gg::Diagnostics log;
  gg::Model hero = gg::fbx::read(gg::read_file(fbx), {.file = "hero.fbx"}, log);
  const gg::Model walk = gg::fbx::read(gg::read_file(fbx), {.file = "walk.fbx", .meshes = false}, log);
  gg::retarget::add_clips(hero, walk, "walk.fbx", log);

  const gg::fit::Budget budget{.triangles = 300};
  const gg::fit::Fitted fitted = gg::fit::fit(gg::sources::read_model(robot, {}, log).model, budget, "robot");
  const gg::Model model = gg::gltf::read(gg::gltf::write(fitted.model).bytes, {}, log);
  gg::import::store(gg::import::convert(robot, "game", {}, log), "game", {}, log);
  const bool imported = gg::import::import_files(std::vector{fbx}, "game", {}, log).imported.size() == 1;
  const bool worked = imported && fitted.usage[0].after <= 300 && animate(model) && dress(examples, log) &&
                      play(examples / "isla", log);
  return worked && !log.has_errors() ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}
