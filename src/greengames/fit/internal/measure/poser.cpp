#include "greengames/fit/internal/measure/poser.hpp"

#include <algorithm>

#include "greengames/model/float4.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {

Poser::Poser(const anim::Rig& rig) : rig_(rig), pose_(rig), world_(rig.size()) {}

void Poser::play(const Clip* clip) {
  clip_ = clip;
  pose_ = rig_.rest();
  next_keys_.assign(clip == nullptr ? 0 : clip->tracks.size(), 0);
}

std::span<const anim::Affine> Poser::at(float seconds) {
  for (std::size_t i = 0; i < next_keys_.size(); ++i) {
    const Track& track = clip_->tracks[i];
    std::size_t& next = next_keys_[i];
    if (next == track.times.size()) continue;  // It already holds its last value.
    while (next < track.times.size() && track.times[next] <= seconds) ++next;
    pose_.set(track.node, track.property, sample(track, seconds, next));
  }
  anim::to_world(rig_, pose_, world_);
  return world_;
}

std::vector<Moment> spread_moments(const Model& model, std::size_t count) {
  std::vector<Moment> moments(1);
  for (int clip = 0; clip < std::ssize(model.clips); ++clip) {
    const float seconds = model.clips[clip].seconds;
    const std::size_t share = seconds > 0 ? std::max<std::size_t>(2, count / model.clips.size()) : 1;
    // Not at simple fractions of the clip, where a cycle may always pass through one pose.
    for (std::size_t i = 0; i < share; ++i) moments.push_back({clip, seconds * (i + 0.618F) / share});
  }
  return moments;
}

std::vector<std::vector<anim::Affine>> poses_at(const Model& model, std::span<const Moment> moments) {
  const anim::Rig rig(model);
  Poser poser(rig);
  std::vector<std::vector<anim::Affine>> poses;
  int playing = none;
  for (const Moment moment : moments) {
    if (moment.clip != playing) poser.play(moment.clip == none ? nullptr : &model.clips[moment.clip]);
    playing = moment.clip;
    poses.emplace_back(std::from_range, poser.at(moment.seconds));
  }
  return poses;
}

float squared_gap(const anim::Affine& a, const anim::Affine& b, const Box& box) {
  // Four corners at a time, for each of the two faces across Z.
  const Float4 xs{box.min.x, box.max.x, box.min.x, box.max.x}, ys{box.min.y, box.min.y, box.max.y, box.max.y};
  Float4 near{}, far{};
  for (int axis = 0; axis < 3; ++axis) {
    const Float4 row = to_float4(a.rows[axis]) - to_float4(b.rows[axis]), shared = row[0] * xs + row[1] * ys + row[3];
    const Float4 at_near = shared + row[2] * box.min.z, at_far = shared + row[2] * box.max.z;
    near += at_near * at_near;
    far += at_far * at_far;
  }
  const Float4 worst = near > far ? near : far;
  return std::max(std::max(worst[0], worst[1]), std::max(worst[2], worst[3]));
}

}  // namespace gg::fit
