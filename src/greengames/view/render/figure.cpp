#include "greengames/view/render/figure.hpp"

#include <algorithm>
#include <numeric>

#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/root_motion.hpp"

namespace gg::view {

Figure::Figure(Model model, Textures& textures)
    : model_(std::move(model)), rig_(model_), animations_(model_.clips.size()), world_(model_.nodes.size()) {
  const std::vector<bool> moves = Tree(model_.nodes).with_descendants(animated_nodes(model_));
  const auto bind = [&](const Skin& skin) {
    palette_size_ += bindings_.emplace_back(skin).size();
    return static_cast<int>(palette_size_ - skin.joints.size());
  };
  std::vector<int> skin_slots;
  skin_slots.reserve(model_.skins.size());
  for (const Skin& skin : model_.skins) {
    skin_slots.push_back(std::ranges::any_of(skin.joints, [&](int joint) { return moves[joint]; }) ? bind(skin) : none);
  }
  std::vector<int> slots(model_.nodes.size(), none);
  Skin rigid;
  for (int index = 0; index < std::ssize(slots); ++index) {
    const Node& node = model_.nodes[index];
    if (node.skin != none) {
      slots[index] = skin_slots[node.skin];
    } else if (node.mesh != none && moves[index]) {
      slots[index] = static_cast<int>(palette_size_ + rigid.joints.size());
      rigid.joints.push_back(index);
      rigid.inverse_binds.emplace_back(1);
    }
  }
  if (!rigid.joints.empty()) bind(rigid);
  gpu_.emplace(model_, slots, textures);
  model_.images.clear();
}

const anim::Animation* Figure::animation(int clip) {
  if (clip == none) return nullptr;
  if (!animations_[clip]) animations_[clip].emplace(rig_, model_.clips[clip]);
  return &*animations_[clip];
}

Item& Figure::add_to(RenderScene& scene, const anim::Pose& pose) {
  const std::size_t first = scene.palettes.size();
  if (palette_size_ > 0) {
    anim::to_world(rig_, pose, world_);
    scene.palettes.resize(first + palette_size_);
    auto unwritten = std::span(scene.palettes).subspan(first);
    for (const anim::Binding& binding : bindings_) {
      anim::to_palette(binding, world_, unwritten.first(binding.size()));
      unwritten = unwritten.subspan(binding.size());
    }
  }
  return scene.items.emplace_back(Item{.model = &*gpu_, .palette = static_cast<int>(first)});
}

void Figure::add_to(RenderScene& scene, int clip, float seconds) {
  const anim::Pose pose(local_pose(model_, clip == none ? nullptr : &model_.clips[clip], seconds));
  add_to(scene, pose).bounds = everywhere;
}

std::vector<vec3> Figure::points(int clip, float seconds) const {
  return posed_positions(model_, world_pose(model_, clip == none ? nullptr : &model_.clips[clip], seconds));
}

void cancel_travel(Model& model) {
  const int root = static_cast<int>(model.nodes.size());
  bool travels = false;
  for (Clip& clip : model.clips) {
    const vec3 travel = clip.seconds > 0 ? horizontal_travel(model, clip) : vec3(0);
    if (travel == vec3(0)) continue;
    clip.tracks.push_back({.node = root, .times = {0, clip.seconds}, .values = {vec4(0), vec4(-travel, 0)}});
    travels = true;
  }
  if (!travels) return;
  for (Node& node : model.nodes) {
    if (node.parent == none) node.parent = root;
  }
  model.nodes.emplace_back();
  std::vector<int> order(model.nodes.size());
  std::ranges::iota(order, -1);
  order.front() = root;
  select_nodes(model, order);
}

}  // namespace gg::view
