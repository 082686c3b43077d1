// An outside program that uses the animation runtime.

#include <cstdio>

#include "greengames/anim/animation.hpp"

int main() {
  using namespace gg;
  const Track slide{0, Property::translation, Interpolation::linear, {0, 1}, {vec4(0), vec4(1, 0, 0, 0)}};
  const Model model{.nodes = {{"arm"}, {"hand", 0, {{1, 0, 0}}}}, .clips = {{"reach", "", 1, {slide}}}};

  const anim::Rig rig(model);
  anim::Pose pose(rig);
  anim::sample(anim::Animation(rig, model.clips[0]), 0.5F, pose);
  std::vector<anim::Affine> world(rig.size());
  anim::to_world(rig, pose, world);
  std::printf("the hand is at x = %.2f\n", world[1].translation().x);
}
