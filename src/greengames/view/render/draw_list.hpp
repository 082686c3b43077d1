#pragma once

#include <cstdint>
#include <vector>

#include "greengames/view/render/scene.hpp"

namespace gg::view {

struct GpuBatch;

/// What the vertex shader gets for each instance.
struct Instance {
  static constexpr unsigned vectors = 5;
  anim::Affine transform;
  vec4 tint;
  vec4 details;
};

enum class Step : std::uint8_t {
  shadow,  ///< Into the shadow map.
  solid,
  depth,  ///< Ahead of a faded model's colour, so that only its nearest surface shows.
  blend,
};

struct Draw {
  const GpuBatch* batch = nullptr;
  Step step = Step::solid;
  bool mirrored = false;
  std::uint32_t first = 0;  ///< Into `DrawList::instances`.
  std::uint32_t count = 0;
  const std::vector<bool>* hidden = nullptr;  ///< As in `Item`.
};

/// A scene as draw calls: culled, sorted and instanced. It calls no OpenGL, and reuses its memory.
class DrawList {
 public:
  /// `sun_clip_from_world` is null where there are no shadows.
  void build(const RenderScene& scene, const mat4& clip_from_world, const mat4* sun_clip_from_world);

  std::vector<Instance> instances;
  std::vector<Draw> shadows;
  std::vector<Draw> solids;
  std::vector<Draw> blended;  ///< From back to front.

 private:
  struct Entry {
    std::uint64_t order = 0;
    const Item* item = nullptr;
    const GpuBatch* batch = nullptr;  ///< Of a blended entry that is not the whole of a faded model.
    bool mirrored = false;
  };

  void add_visible(const Item& item, bool mirrored, vec3 centre, vec3 eye);
  void add_instanced(std::vector<Entry>& entries, Step step, std::vector<Draw>& draws);
  void add_blended();
  std::uint32_t add_instance(const Item& item);

  std::vector<Entry> casters_;
  std::vector<Entry> solid_entries_;
  std::vector<Entry> blended_entries_;
};

}  // namespace gg::view
