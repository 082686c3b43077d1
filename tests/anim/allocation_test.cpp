#include <atomic>
#include <cstdlib>
#include <new>

#include "greengames/anim/crowd.hpp"
#include "greengames/anim/player.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "reference.hpp"
#include "support/models.hpp"

namespace {

std::atomic<std::size_t> allocations;

[[maybe_unused]] void* counted(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  ++allocations;
  return memory;
}

}  // namespace

// AddressSanitizer has its own, and checks that they are paired.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* operator new(std::size_t size) { return counted(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif

namespace gg::test {
namespace {

TEST(Frames, AllocateNothing) {
  ThreadPool pool(2);
  const Model model = bending_tube(20, 2);
  const anim::Rig rig(model);
  const anim::Binding binding(model.skins[0]);
  const anim::SkinnedMesh mesh(model.meshes[0].primitives[0]);
  const std::vector clips{anim::Animation(rig, model.clips[0]), anim::Animation(rig, model.clips[1], 0)};
  const std::vector<anim::Instance> instances(2003, {&clips[0], &clips[1], 0.1F, 0.2F, 0.5F});
  anim::Crowd crowd(rig, binding, &pool);
  anim::Player player(rig);
  anim::Pose pose(rig);
  std::vector<anim::Affine> world(rig.size()), palettes(instances.size() * binding.size());
  std::vector<vec3> positions(mesh.size()), normals(mesh.size());
  crowd.animate(instances, palettes);  // Starts the threads.

  const std::size_t before = allocations;
  if (before == 0) GTEST_SKIP() << "allocations are not counted in this build";
  for (int frame = 0; frame < 6; ++frame) {
    player.play(frame % 3 == 2 ? nullptr : &clips[frame % 3], {}, 0.2F);
    player.advance(0.1);
    player.evaluate(pose);
    anim::to_world(rig, pose, world);
    anim::to_palette(binding, world, palettes);
    anim::skin_vertices(mesh, palettes, positions, normals);
    crowd.animate(instances, palettes);
  }
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace gg::test
