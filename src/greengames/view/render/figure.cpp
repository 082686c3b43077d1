#include "greengames/view/render/figure.hpp"

#include <algorithm>

#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/root_motion.hpp"

namespace gg::view {

/// The matrices that an instance needs.
struct Figure::Palette {
  Skin skin;
  std::vector<int> slots;  ///< As for `GpuModel`.
};

/// A crowd binds each node once, so where a node is needed again, the model gains a child of it.
Figure::Palette Figure::plan_palette(Model& model) {
  const std::vector<bool> moves = Tree(model.nodes).with_descendants(animated_nodes(model));
  std::vector<bool> bound(model.nodes.size());
  Skin all;
  const auto bind = [&](const Skin& skin) {
    for (const int joint : skin.joints) {
      all.joints.push_back(bound[joint] ? static_cast<int>(model.nodes.size()) : joint);
      if (bound[joint]) model.nodes.push_back({.parent = joint});
      bound[joint] = true;
    }
    all.inverse_binds.append_range(skin.inverse_binds);
    return static_cast<int>(all.joints.size() - skin.joints.size());
  };
  std::vector<int> skin_slots;
  skin_slots.reserve(model.skins.size());
  for (const Skin& skin : model.skins) {
    skin_slots.push_back(std::ranges::any_of(skin.joints, [&](int joint) { return moves[joint]; }) ? bind(skin) : none);
  }
  std::vector<int> slots(moves.size(), none);
  for (int node = 0; node < std::ssize(slots); ++node) {
    if (const int skin = model.nodes[node].skin; skin != none) {
      slots[node] = skin_slots[skin];
    } else if (model.nodes[node].mesh != none && moves[node]) {
      slots[node] = bind({{node}, {mat4(1)}});
    }
  }
  slots.resize(model.nodes.size(), none);
  return {std::move(all), std::move(slots)};
}

Figure::Figure(Model model, Textures& textures) : Figure(plan_palette(model), model, textures) {}

Figure::Figure(const Palette& palette, Model& model, Textures& textures)
    : model_(std::move(model)),
      rig_(model_),
      animations_(model_.clips.size()),
      palette_size_(palette.skin.joints.size()),
      gpu_(model_, palette.slots, textures) {
  if (palette_size_ > 0) crowd_.emplace(rig_, anim::Binding(palette.skin));
  model_.images.clear();
}

const anim::Animation* Figure::animation(int clip) {
  if (clip == none) return nullptr;
  if (!animations_[clip]) animations_[clip].emplace(rig_, model_.clips[clip]);
  return &*animations_[clip];
}

Item& Figure::add_to(RenderScene& scene, const anim::Instance& instance) {
  if (crowd_) {
    waiting_.push_back(instance);
    waiting_items_.push_back(scene.items.size());
  }
  return scene.items.emplace_back(Item{.model = &gpu_});
}

void Figure::pose_crowd(RenderScene& scene) {
  if (!crowd_) return;
  const std::size_t first = scene.palettes.size();
  scene.palettes.resize(first + waiting_.size() * palette_size_);
  crowd_->animate(waiting_, std::span(scene.palettes).subspan(first));
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    scene.items[waiting_items_[i]].palette = static_cast<int>(first + i * palette_size_);
  }
  waiting_.clear();
  waiting_items_.clear();
}

void Figure::add_to(RenderScene& scene, int clip, float seconds) {
  add_to(scene, {.animation = animation(clip), .seconds = seconds}).bounds = everywhere;
  pose_crowd(scene);
}

std::vector<vec3> Figure::points(int clip, float seconds) const {
  return posed_positions(model_, world_pose(model_, clip == none ? nullptr : &model_.clips[clip], seconds));
}

void cancel_travel(Model& model) {
  std::vector<std::pair<Clip*, vec3>> travelling;
  for (Clip& clip : model.clips) {
    const vec3 travel = clip.seconds > 0 ? horizontal_travel(model, clip) : vec3(0);
    if (travel != vec3(0)) travelling.emplace_back(&clip, travel);
  }
  if (travelling.empty()) return;
  add_root(model);
  for (const auto& [clip, travel] : travelling)
    clip->tracks.push_back({.node = 0, .times = {0, clip->seconds}, .values = {vec4(0), vec4(-travel, 0)}});
}

}  // namespace gg::view
