#pragma once

#include <memory>
#include <span>

#include "greengames/anim/animation.hpp"
#include "greengames/anim/skinning.hpp"

namespace gg::anim {

/// Takes many instances of one rig from clips to palettes in one call. It owns the working memory, so one call runs
/// on it at a time.
class Crowd {
 public:
  /// No node is more than one of the binding's joints. `executor` must outlive it. Without one, it works on the calling
  /// thread.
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
