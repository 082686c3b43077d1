#pragma once

#include <memory>
#include <span>

#include "greengames/anim/animation.hpp"
#include "greengames/anim/skinning.hpp"

namespace gg::anim {

/// What one member of a crowd shows: a clip, or a mix of two.
struct Instance {
  const Animation* animation = nullptr;  ///< Null for the rest pose.
  const Animation* other = nullptr;      ///< Null where there is nothing to mix in.
  float seconds = 0;
  float other_seconds = 0;
  float other_weight = 0;
};

/// Takes many instances of one rig from clips to palettes in one call. It owns the working memory, so one call runs
/// on it at a time.
class Crowd {
 public:
  /// `executor` must outlive it. Without one, it works on the calling thread.
  Crowd(const Rig& rig, const Binding& binding, Executor* executor = nullptr);
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  /// Writes `binding.size()` matrices for each instance, in model space. Large crowds are spread over the
  /// executor's threads, which changes no result.
  void animate(std::span<const Instance> instances, std::span<Affine> palettes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gg::anim
