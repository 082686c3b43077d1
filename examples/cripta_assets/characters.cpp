#include "../robot/pose.hpp"
#include "assets.hpp"
#include "sculpture.hpp"

namespace gg::cripta {
namespace {

using enum robot::Bone;
using enum Stuff;
using robot::ease;

/// Raises the right arm, and cuts down and across.
robot::Pose strike(double phase) {
  const double raised = ease(0, 0.28, phase), cut = ease(0.28, 0.5, phase), away = 1 - ease(0.65, 1, phase);
  robot::Pose pose{.rise = -0.03};
  pose.degrees[spine] = glm::dvec3(14 * cut, 62 * cut - 32 * raised, 0) * away;
  pose.degrees[head].y = -pose.degrees[spine].y / 2;
  pose.arm(robot::right, (140 * raised - 95 * cut) * away, 10 + (25 * raised - 35 * cut) * away,
           14 + (40 * raised - 45 * cut) * away);
  pose.degrees[hand_r].x = 50 * cut * away;
  pose.arm(robot::left, -15 * cut * away, 20, 40);
  pose.leg(robot::left, 0.1 * raised * away);
  pose.leg(robot::right, -0.1 * raised * away);
  return pose;
}

/// Falls on its back.
robot::Pose collapse(double phase) {
  const double sunk = ease(0, 0.45, phase), lying = ease(0.25, 0.9, phase);
  robot::Pose pose{.rise = -0.16 * sunk * (1 - lying)};
  for (const robot::Side side : {robot::left, robot::right}) {
    pose.leg(side);
    pose.arm(side, 40 * sunk * (1 - lying), 8 + 55 * lying, 14);
  }
  pose.degrees[root].x = -90 * lying;
  pose.degrees[head] = {20 * sunk, 35 * lying, 0};
  return pose;
}

Sculpture bare_bones() {
  Model body = robot::build_body();
  body.nodes.resize(bone_count);
  body.nodes[antenna].name = "crest";
  Model bones{.nodes = body.nodes, .skins = body.skins, .clips = robot::build_clips(body)};
  bones.clips.push_back(robot::make_clip(body, "atacar", 15, strike));
  bones.clips.push_back(robot::make_clip(body, "morir", 24, collapse));
  // Lying down, its back would be under the floor.
  bones.clips.back().tracks.push_back(
      {.node = root, .times = {0.2F, 0.7F}, .values = {vec4(0), vec4(0, 0.17F, 0.5F, 0)}});
  return Sculpture(std::move(bones));
}

Model knight() {
  Sculpture it = bare_bones();
  it.begin_part("cuerpo");
  it.add(pillow({0.5F, 0.4F, 0.34F}, 0.12F), steel, {0, 0.95F, 0}, spine);
  it.add(pillow({0.3F, 0.4F, 0.36F}, 0.03F), cloth, {0, 0.92F, 0}, spine);
  it.add(tilted(block({0.11F, 0.11F, 0.38F}), {0, 0, 45}), gold, {0, 0.97F, 0}, spine);
  it.add(pillow({0.43F, 0.08F, 0.33F}, 0.03F), wood, {0, 0.72F, 0}, hips);
  it.add(turned({{0.26F, 0}, {0.19F, 0.2F}, {0, 0.2F}}), cloth, {0, 0.5F, 0}, hips);
  it.add(rod(0.1F, 0.12F), iron, {0, 1.17F, 0}, spine);
  it.add_pair(sphere(0.125F), steel, {0.31F, 1.07F, 0}, arm_l);
  it.add_pair(rod(0.058F, 0.22F), iron, {0.325F, 0.93F, 0}, arm_l);
  it.add_pair(rod(0.074F, 0.19F), steel, {0.325F, 0.77F, 0}, forearm_l);
  it.add_pair(sphere(0.075F), wood, {0.325F, 0.62F, 0}, hand_l);
  it.add_pair(rod(0.078F, 0.28F), iron, {0.125F, 0.47F, 0}, thigh_l);
  it.add_pair(rod(0.088F, 0.27F), steel, {0.125F, 0.25F, 0}, shin_l);
  it.add_pair(pillow({0.18F, 0.13F, 0.29F}, 0.05F), wood, {0.125F, 0.065F, 0.04F}, foot_l);
  it.begin_part("cabeza");
  it.add(pillow({0.36F, 0.38F, 0.36F}, 0.14F), skin, {0, 1.41F, 0}, head);
  it.add(pillow({0.06F, 0.08F, 0.08F}, 0.028F), skin, {0, 1.38F, 0.18F}, head);
  it.add_pair(sphere(0.026F), shadow, {0.075F, 1.44F, 0.165F}, head);
  it.add(pillow({0.4F, 0.2F, 0.41F}, 0.09F), wood, {0, 1.6F, -0.01F}, head);
  it.add(pillow({0.39F, 0.3F, 0.2F}, 0.08F), wood, {0, 1.46F, -0.11F}, head);
  return std::move(it.model);
}

/// It has the knight's bones, and none of his clips.
Model helmet() {
  Sculpture it = bare_bones();
  it.model.clips.clear();
  it.begin_part("yelmo");
  it.add(turned({{0, 0}, {0.2F, 0}, {0.235F, 0.08F}, {0.235F, 0.28F}, {0.17F, 0.4F}, {0, 0.45F}}), steel, {0, 1.2F, 0},
         head);
  it.add(block({0.3F, 0.05F, 0.12F}), shadow, {0, 1.43F, 0.18F}, head);
  it.add(block({0.045F, 0.17F, 0.06F}), shadow, {0, 1.34F, 0.21F}, head);
  it.add(pillow({0.07F, 0.2F, 0.36F}, 0.034F), cloth, {0, 1.7F, -0.05F}, antenna);
  return std::move(it.model);
}

Model skeleton() {
  Sculpture it = bare_bones();
  it.begin_part("cuerpo");
  it.add(pillow({0.4F, 0.36F, 0.4F}, 0.15F), bone, {0, 1.47F, 0}, head);
  it.add(pillow({0.26F, 0.14F, 0.26F}, 0.04F), bone, {0, 1.27F, 0.05F}, head);
  it.add(block({0.2F, 0.02F, 0.04F}), shadow, {0, 1.27F, 0.165F}, head);
  it.add_pair(sphere(0.066F), shadow, {0.085F, 1.45F, 0.15F}, head);
  it.add_pair(sphere(0.024F), flame, {0.085F, 1.45F, 0.205F}, head);
  it.add(rod(0.04F, 0.56F), bone, {0, 0.95F, -0.06F}, spine);
  it.add(pillow({0.58F, 0.06F, 0.1F}, 0.028F), bone, {0, 1.09F, -0.02F}, spine);
  for (const float rib : {0.F, 1.F, 2.F})
    it.add(pillow({0.42F - rib * 0.06F, 0.05F, 0.27F - rib * 0.03F}, 0.024F), bone, {0, 1 - rib * 0.09F, 0}, spine);
  it.add(pillow({0.32F, 0.12F, 0.18F}, 0.05F), bone, {0, 0.64F, -0.02F}, hips);
  for (const auto& [limb, top] : {std::pair(arm_l, vec3(0.325F, 1.05F, 0)),
                                  {forearm_l, {0.325F, 0.86F, 0}},
                                  {thigh_l, {0.125F, 0.6F, 0}},
                                  {shin_l, {0.125F, 0.36F, 0}}}) {
    it.add_pair(sphere(0.056F), bone, top, limb);
    it.add_pair(rod(0.032F, 0.26F), bone, top - vec3(0, 0.12F, 0), limb);
  }
  it.add_pair(sphere(0.06F), bone, {0.325F, 0.62F, 0}, hand_l);
  it.add_pair(pillow({0.12F, 0.1F, 0.25F}, 0.04F), bone, {0.125F, 0.05F, 0.05F}, foot_l);
  it.begin_part("casco");
  it.add(turned({{0, 0}, {0.24F, 0}, {0.22F, 0.1F}, {0.13F, 0.18F}, {0, 0.2F}}), iron, {0, 1.53F, 0}, head);
  it.add_pair(tilted(turned({{0.055F, 0}, {0.035F, 0.14F}, {0, 0.26F}}), {0, 0, -40}), gold, {0.17F, 1.6F, 0}, head);
  return std::move(it.model);
}

}  // namespace

Models characters() { return {{"heroe", knight()}, {"yelmo", helmet()}, {"esqueleto", skeleton()}}; }

}  // namespace gg::cripta
