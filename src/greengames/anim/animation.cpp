#include "greengames/anim/animation.hpp"

#include <cassert>
#include <optional>

#include "greengames/anim/internal/kernels/kernels.hpp"
#include "greengames/anim/internal/packing/pack.hpp"

namespace gg::anim {
namespace {

template <class... Items>
std::size_t heap_bytes(const std::vector<Items>&... vectors) {
  return (... + (vectors.capacity() * sizeof(Items)));
}

}  // namespace

Animation::Animation(const Rig& rig, const Clip& clip, float tolerance) : seconds_(clip.seconds) {
  auto packed = std::make_shared<PackedClip>(pack(rig, clip, tolerance));
  packed->rest = rig.rest_;
  packed_ = std::move(packed);
}

float Animation::nearest_key(float seconds) const {
  const Timeline& keys = packed_->source_keys;
  const auto [index, fraction] = keys.locate(seconds);
  return keys[fraction < 0.5F ? index : index + 1];
}

std::size_t Animation::bytes() const {
  const PackedClip& clip = *packed_;
  std::size_t bytes =
      sizeof(*this) + sizeof(clip) + clip.rows.heap_bytes() + clip.source_keys.heap_bytes() +
      heap_bytes(clip.coarse.words, clip.fine.keys, clip.constants, clip.targets, clip.touched, clip.exact);
  for (const Track& track : clip.exact) bytes += heap_bytes(track.times, track.values);
  return bytes;
}

std::vector<Animation> make_animations(const Rig& rig, const Model& model, float tolerance, const Host& host) {
  std::vector<std::optional<Animation>> made(model.clips.size());
  host.for_each(made.size(), [&](std::size_t i) { made[i].emplace(rig, model.clips[i], tolerance); });
  std::vector<Animation> animations;
  animations.reserve(made.size());
  for (std::optional<Animation>& animation : made) animations.push_back(std::move(*animation));
  return animations;
}

void sample(const Animation& animation, float seconds, Pose& pose) {
  assert(pose.size() == animation.packed().rest->size());
  pose.instruction_set().kernels().sample(animation.packed(), seconds, pose);
}

}  // namespace gg::anim
