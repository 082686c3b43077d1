#include "greengames/view/player/internal/puppet.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

#include "greengames/anim/extent.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::view {
namespace {

anim::Playback playback_of(const world::ClipRun& run) {
  return {.loop = run.repeat, .speed = static_cast<float>(run.speed)};
}

}  // namespace

Puppet::Puppet(Model model, Textures& textures)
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
  for (const mat4& node : world_pose(figure.model())) {
    const float scale = std::cbrt(std::abs(glm::determinant(mat3(node))));
    rest_scales.push_back(scale > 0 ? scale : 1);
  }
  for (int index = 0; const Node& node : figure.model().nodes) named_nodes.try_emplace(node.name, index++);
}

int Puppet::node_named(std::string_view name) const {
  const auto found = named_nodes.find(name);
  return found == named_nodes.end() ? none : found->second;
}

anim::Player& ClipTrack::follow(Puppet& puppet, const world::Animation& clips, double tick) {
  const world::ClipRun& run = clips.current;
  const auto start = static_cast<double>(run.start);
  const bool is_new = !player_;
  if (is_new) {
    player_.emplace(puppet.figure.rig());
    tick_ = start;
    if (clips.weight_at(tick) < 1) {
      player_->play(puppet.figure.animation(clips.previous.clip), playback_of(clips.previous));
      player_->seek(clips.previous.time_at(start));
    }
  }
  const auto advance_to = [&](double until) {
    player_->advance(std::max(until - tick_, 0.0) / world::ticks_per_second);
    tick_ = std::max(tick_, until);
  };
  if (is_new || run_.clip != run.clip || run_.start != run.start || run_.repeat != run.repeat) {
    advance_to(start);
    player_->play(puppet.figure.animation(run.clip), playback_of(run), static_cast<float>(clips.blend_seconds));
    run_ = run;
  }
  advance_to(tick);
  player_->seek(run.time_at(tick_));  // The match's clock decides, so that a clip ends when it says.
  return *player_;
}

void Performer::play(const world::Animation& clips, double tick) {
  playing_ = &body_.follow(*puppet_, clips, tick);
  shown_ = playing_->instance();
  world_.clear();
  const int clip = clips.current.clip;
  bounds_ = playing_->fade() < 1 ? puppet_->reach : clip == none ? puppet_->rest : puppet_->clip_boxes[clip];
}

void Performer::lay_over(const world::Animation& layer, const std::string& bone, double tick) {
  const bool is_on = layer.current.clip != none, was_on = layer.previous.clip != none;
  const float weight = std::lerp(was_on ? 1.F : 0.F, is_on ? 1.F : 0.F, layer.weight_at(tick));
  const int top = weight > 0 ? puppet_->node_named(bone) : none;
  if (top == none) return layer_.reset();
  const anim::Rig& rig = puppet_->figure.rig();
  if (!layer_ || layer_->bone != bone) {
    layer_.emplace(anim::Pose(rig), anim::Mask(rig), bone, ClipTrack(), world::Animation{.current = layer.previous});
    layer_->mask.set_subtree(rig, top, 1);
  }
  // Coming in and going out are the weight's job, so the track never passes through the rest pose.
  if (is_on) layer_->clips = was_on ? layer : world::Animation{.current = layer.current};
  layer_->track.follow(*puppet_, layer_->clips, tick).evaluate(layer_->pose);
  anim::blend(own_pose(), layer_->pose, weight, &layer_->mask);
  bounds_ = puppet_->reach;
}

anim::Pose& Performer::own_pose() {
  if (!pose_) pose_.emplace(puppet_->figure.rig());
  if (shown_.pose != &*pose_) playing_->evaluate(*pose_);
  shown_ = {.pose = &*pose_};
  return *pose_;
}

void Performer::hide(const std::vector<std::string>& parts) {
  if (parts == hidden_parts_) return;
  hidden_parts_ = parts;
  find_hidden_nodes();
}

void Performer::wear(const game::Wardrobe& wardrobe, const game::Outfit& outfit) {
  if (outfit == outfit_) return;
  outfit_ = outfit;
  stance_ = wardrobe.stance_of(outfit);
  unworn_nodes_.clear();
  for (const game::Wardrobe::Part& part : wardrobe.parts) {
    const int node = game::holds(part.when, outfit) ? none : puppet_->node_named(part.node);
    if (node != none) unworn_nodes_.push_back(node);
  }
  find_hidden_nodes();
}

void Performer::find_hidden_nodes() {
  const std::vector<Node>& nodes = puppet_->figure.model().nodes;
  std::vector<bool> named(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node)
    named[node] = std::ranges::contains(hidden_parts_, nodes[node].name);
  for (const int node : unworn_nodes_) named[node] = true;
  hidden_nodes_ = Tree(nodes).with_descendants(std::move(named));
}

Item& Performer::add_to(RenderScene& scene) const {
  Item& item = puppet_->figure.add_to(scene, shown_);
  item.bounds = bounds_;
  item.hidden = hidden_parts_.empty() && unworn_nodes_.empty() ? nullptr : &hidden_nodes_;
  return item;
}

mat4 Performer::place_of(const world::Attachment& attachment) {
  const int bone = attachment.bone.empty() ? none : puppet_->node_named(attachment.bone);
  if (bone == none) return to_matrix(attachment.local);
  if (world_.empty()) {
    world_.resize(puppet_->figure.rig().size());
    anim::to_world(puppet_->figure.rig(), own_pose(), world_);
  }
  return glm::scale(world_[bone].matrix(), vec3(1 / puppet_->rest_scales[bone])) * to_matrix(attachment.local);
}

}  // namespace gg::view
