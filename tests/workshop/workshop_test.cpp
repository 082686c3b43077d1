#include <random>
#include <thread>

#include "greengames/core/watcher.hpp"
#include "greengames/platform/background_job.hpp"
#include "greengames/view/render/setting.hpp"
#include "greengames/workshop/internal/viewport.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

using game::CollisionType;

const Box box{{-1, 0, -0.5F}, {1, 5, 0.5F}};

TEST(ColliderEdges, BoxHasTwelveAndNoDiagonals) {
  EXPECT_EQ(workshop::collider_edges({}, box).size(), 12U);
  EXPECT_TRUE(workshop::collider_edges({CollisionType::none}, box).empty());
}

TEST(ColliderEdges, CapsuleIsAsTallAsTheBoxAndAsWideAsItsLargerSide) {
  Box outline;
  for (const auto& [from, to] : workshop::collider_edges({CollisionType::capsule}, box)) outline.add(from);
  EXPECT_LT(glm::distance(outline.size(), vec3(2, 5, 2)), 1e-4F);
}

TEST(ColliderEdges, HullOfPointsOnASphereIsFullyTriangulated) {
  std::mt19937 random(2);
  std::normal_distribution<float> any;
  std::vector<vec3> points(12);
  for (vec3& point : points) point = glm::normalize(vec3{any(random), any(random), any(random)});
  points.emplace_back(0.01F);
  EXPECT_EQ(workshop::collider_edges({CollisionType::hull, points}, view::box_around(points)).size(), 3 * 12U - 6);
}

TEST(Watcher, ReportsEachChangeOnceAfterItSettles) {
  Scratch folder;
  const Path saved = folder.write("a.fo3d", "one"), later = folder / "b.fo3d";
  Watcher watcher(system_files());
  watcher.watch({saved, later});
  EXPECT_FALSE(watcher.changed(1));
  for (const char* name : {"a.fo3d", "b.fo3d"}) {
    folder.write(name, "three");
    watcher.watch({saved, later});
    EXPECT_FALSE(watcher.changed(1)) << "the file may still be being written";
    EXPECT_TRUE(watcher.changed(1));
    EXPECT_FALSE(watcher.changed(1));
  }
}

TEST(BackgroundJob, EndsByItselfOrIsCancelledWithItsOwner) {
  int answer = 0;
  const BackgroundJob quick({}, [&](const Host&) { answer = 42; });
  while (!quick.has_ended()) std::this_thread::yield();
  EXPECT_EQ(answer, 42);

  const auto endless = [](const Host& host) {
    for (;;) host.check_cancelled();
  };
  BackgroundJob cancelled({}, endless);
  EXPECT_FALSE(cancelled.has_ended());
  cancelled.cancel();
  const BackgroundJob cancelled_by_host({.is_cancelled = [] { return true; }}, endless);
  while (!cancelled.has_ended() || !cancelled_by_host.has_ended()) std::this_thread::yield();
  const BackgroundJob abandoned({}, endless);
}

}  // namespace
}  // namespace gg::test
