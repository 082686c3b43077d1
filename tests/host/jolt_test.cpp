#include <Jolt/Jolt.h>
// After Jolt.h:
#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include "greengames/script/match.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

std::uint64_t hash_of_example() {
  Diagnostics problems;
  const game::Game game = script::load_game(test::source_path("examples/isla"), problems);
  script::Match match(game);
  for (int i = 0; i < 30; ++i) match.step({.move = {0, 1}});
  return match.world().hash();
}

TEST(HostWithJolt, KeepsItsHooksAndItsFactory) {
  static int allocations = 0;
  JPH::RegisterDefaultAllocator();
  static const JPH::AllocateFunction usual = JPH::Allocate;
  const JPH::AllocateFunction counting = JPH::Allocate = [](std::size_t size) {
    ++allocations;
    return usual(size);
  };
  const JPH::TraceFunction trace = JPH::Trace;
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();

  allocations = 0;
  const std::uint64_t hash = hash_of_example();
  EXPECT_GT(allocations, 0);
  EXPECT_EQ(JPH::Allocate, counting);
  EXPECT_EQ(JPH::Trace, trace);
  EXPECT_EQ(JPH::Factory::sInstance, &factory);
  EXPECT_NE(factory.Find("BoxShapeSettings"), nullptr);

  // Once the host has shut its own physics down, a match still plays, and leaves no factory behind.
  JPH::UnregisterTypes();
  JPH::Factory::sInstance = nullptr;
  JPH::Allocate = usual;
  EXPECT_EQ(hash_of_example(), hash);
  EXPECT_EQ(JPH::Factory::sInstance, nullptr);
}

}  // namespace
}  // namespace gg
