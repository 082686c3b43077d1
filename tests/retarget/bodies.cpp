#include "bodies.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include "greengames/model/pose.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

/// By `Naming`. "%" is "Left", "~" is "left", "^" is "L" and "#" is "l", or their opposites.
std::string name_of(const std::string& part, char side, Naming naming) {
  static const std::map<std::string, std::array<std::string, 7>> names{
      {"hips", {"Hips", "pelvis", "Hips", "spine", "C_Hips", "Pelvis", "hips"}},
      {"spine0", {"Spine", "spine_01", "Spine", "spine.001", "C_Spine", "Spine", "spine"}},
      {"spine1", {"Spine1", "spine_02", "Chest", "spine.002", "C_Chest", "Spine1", "chest"}},
      {"spine2", {"Spine2", "spine_03", "UpperChest", "spine.003", "C_UpperChest", "Spine2", "upperChest"}},
      {"spine3", {"Spine3", "spine_04", "", "", "", "Spine3", ""}},
      {"spine4", {"Spine4", "spine_05", "", "", "", "Spine4", ""}},
      {"neck", {"Neck", "neck_01", "Neck", "spine.004", "C_Neck", "Neck", "neck"}},
      {"head", {"Head", "head", "Head", "spine.005", "C_Head", "Head", "head"}},
      {"collar", {"%Shoulder", "clavicle_#", "%Shoulder", "shoulder.^", "^_Shoulder", "^ Clavicle", "~Shoulder"}},
      {"arm", {"%Arm", "upperarm_#", "%UpperArm", "upper_arm.^", "^_UpperArm", "^ UpperArm", "~UpperArm"}},
      {"forearm", {"%ForeArm", "lowerarm_#", "%LowerArm", "forearm.^", "^_LowerArm", "^ Forearm", "~LowerArm"}},
      {"hand", {"%Hand", "hand_#", "%Hand", "hand.^", "^_Hand", "^ Hand", "~Hand"}},
      {"index0",
       {"%HandIndex1", "index_01_#", "% Index Proximal", "f_index.01.^", "^_Index1", "^ Finger1", "~IndexProximal"}},
      {"index1",
       {"%HandIndex2", "index_02_#", "% Index Distal", "f_index.02.^", "^_Index2", "^ Finger11", "~IndexDistal"}},
      {"thigh", {"%UpLeg", "thigh_#", "%UpperLeg", "thigh.^", "^_UpperLeg", "^ Thigh", "~UpperLeg"}},
      {"shin", {"%Leg", "calf_#", "%LowerLeg", "shin.^", "^_LowerLeg", "^ Calf", "~LowerLeg"}},
      {"foot", {"%Foot", "foot_#", "%Foot", "foot.^", "^_Foot", "^ Foot", "~Foot"}},
      {"toes", {"%ToeBase", "ball_#", "%Toes", "toe.^", "^_ToeBase", "^ Toe0", "~Toes"}}};
  const auto index = static_cast<std::size_t>(naming);
  std::string name = std::array{"mixamorig:", "", "", "DEF-", "J_Bip_", "Bip01 ", ""}[index];
  const bool left = side == 'L';
  for (const char letter : names.at(part)[index]) {
    name += letter == '%'   ? (left ? "Left" : "Right")
            : letter == '~' ? (left ? "left" : "right")
            : letter == '#' ? (left ? "l" : "r")
                            : std::string(1, letter == '^' ? side : letter);
  }
  return name;
}

}  // namespace

int bone_of(const Model& body, const std::string& part) {
  return static_cast<int>(std::ranges::find(body.nodes, '"' + part + '"', &Node::extras) - body.nodes.begin());
}

Model body_of(const Build& build) {
  std::mt19937 random(build.axes);
  const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const quat facing = glm::angleAxis(build.facing, vec3(0, 1, 0));
  Model model{.nodes = {{.name = "Armature", .local = {.scale = vec3(build.unit)}}}};
  std::vector<Transform> world{{}};
  const auto add = [&](const std::string& part, char side, int parent, vec3 place) {
    const quat axes = build.axes == 0 ? quat(1, 0, 0, 0) : glm::normalize(quat{number(), number(), number(), number()});
    const quat back = glm::conjugate(world[parent].rotation);
    world.push_back({facing * place, axes});
    Node node{name_of(part, side, build.naming),
              parent,
              {back * (facing * place - world[parent].translation) / build.unit, back * axes}};
    if (build.naming == Naming::stated) node.humanoid_bone = std::exchange(node.name, std::to_string(world.size()));
    node.extras = '"' + part + (side == 0 ? "" : std::string{'.', side}) + '"';
    model.nodes.push_back(node);
    return static_cast<int>(model.nodes.size()) - 1;
  };
  const float height = build.ankle + build.shin + build.thigh;
  const int hips = add("hips", 0, 0, {0, height + 0.05F, 0});
  int chest = hips;
  for (int i = 0; i < build.spine_bones; ++i) {
    chest = add("spine" + std::to_string(i), 0, chest, {0, height + 0.05F + 0.3F * (i + 1) / build.spine_bones, 0});
  }
  add("head", 0, add("neck", 0, chest, {0, height + 0.5F, 0}), {0, height + 0.6F, 0});
  for (const auto& [side, x] : {std::pair{'L', 1.F}, {'R', -1.F}}) {
    int arm = add("collar", side, chest, {0.05F * x, height + 0.45F, 0});
    const vec3 shoulder(0.2F * x, height + 0.45F, 0), out(x * std::cos(build.arm_droop), -std::sin(build.arm_droop), 0);
    for (const auto& [part, reach] :
         {std::pair{"arm", 0.F}, {"forearm", 0.3F}, {"hand", 0.55F}, {"index0", 0.65F}, {"index1", 0.7F}}) {
      arm = add(part, side, arm, shoulder + out * reach);
    }
    const vec3 ankle(x * build.hip_width / 2, build.ankle, 0);
    const int shin = add("shin", side, add("thigh", side, hips, {ankle.x, height, 0}), ankle + vec3(0, build.shin, 0));
    add("toes", side, add("foot", side, build.loose_feet ? 0 : shin, ankle), {ankle.x, 0.02F, build.foot});
  }

  Skin& skin = model.skins.emplace_back();
  Mesh& mesh = model.meshes.emplace_back();
  const std::vector<mat4> matrices = world_pose(model);
  for (int node = 1; node < std::ssize(matrices); ++node) {
    Primitive& box = mesh.primitives.emplace_back(box_primitive(vec3(0.04F)));
    for (vec3& position : box.positions) position += world[node].translation;
    box.joints.assign(box.positions.size(), glm::u16vec4(node - 1, 0, 0, 0));
    box.weights.assign(box.positions.size(), {1, 0, 0, 0});
    skin.joints.push_back(node);
    skin.inverse_binds.push_back(glm::inverse(matrices[node]));
  }
  model.nodes.push_back({.name = "skin", .mesh = 0, .skin = 0});
  return model;
}

void add_squat(Model& body, const Build& build) {
  constexpr int keys = 31;
  Clip& clip = body.clips.emplace_back("squat", "squat", 1.F);
  const auto add = [&](const std::string& part, Property property, const auto& value_at) {
    Track& track = clip.tracks.emplace_back(bone_of(body, part), property);
    for (int key = 0; key < keys; ++key) {
      track.times.push_back(static_cast<float>(key) / (keys - 1));
      track.values.push_back(value_at(track.times.back()));
    }
  };
  const auto turn = [&](const std::string& part, vec3 axis, float radians) {
    add(part, Property::rotation, [&](float t) { return to_key(glm::angleAxis(radians * t, axis)); });
  };
  constexpr float thigh_angle = -1.1F, shin_angle = 0.5F;
  add("hips", Property::translation, [&](float t) {
    const float a = thigh_angle * t, b = shin_angle * t;
    return vec4(0, build.ankle + 0.05F + build.thigh * std::cos(a) + build.shin * std::cos(b),
                build.thigh * std::sin(a) + build.shin * std::sin(b), 0);
  });
  for (const std::string side : {".L", ".R"}) {
    turn("thigh" + side, {1, 0, 0}, thigh_angle);
    turn("shin" + side, {1, 0, 0}, shin_angle - thigh_angle);
    turn("foot" + side, {1, 0, 0}, -shin_angle);
  }
  turn("spine0", {0, 1, 0}, 0.5F);
  turn("head", {1, 0, 0}, 0.3F);
  turn("arm.L", {0, 0, 1}, -1.2F);
  turn("forearm.L", {0, 1, 0}, -1.F);
  turn("index0.L", {0, 0, 1}, -0.8F);
}

}  // namespace gg::test
