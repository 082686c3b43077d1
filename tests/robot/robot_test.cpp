#include "greengames/gltf/read.hpp"
#include "greengames/model/pose.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

Bytes committed() { return read_file(test::source_path("examples/robot/robot.glb")); }

TEST(Robot, TheGeneratorMakesTheCommittedFile) {
  const test::Scratch scratch;
  ASSERT_EQ(test::run({test::built_program("make-robot"), scratch / "robot.glb"}).status, 0);
  EXPECT_EQ(hash_bytes(read_file(scratch / "robot.glb")), hash_bytes(committed()));
}

TEST(Robot, IsAvatarSizedAndItsLoopsCloseOnTheGround) {
  Diagnostics log;
  const Model robot = gltf::read(committed(), {}, log);
  EXPECT_NEAR(rest_box(robot).size().y, 1.8, 1e-5);
  EXPECT_LE(rest_box(robot).size().x, 0.8);
  EXPECT_NE(find_clip(robot, "saltar"), nullptr);
  for (const std::string name : {"quieto", "caminar", "caer", "saludar"}) {
    const Clip* clip = find_clip(robot, name);
    ASSERT_NE(clip, nullptr) << name;
    for (const Track& track : clip->tracks)
      EXPECT_LT(glm::distance(track.values.front(), track.values.back()), 1e-5F) << name;
    for (int step = 0; step < 10 && name != "caer"; ++step) {
      Box box;
      for (const vec3 point : posed_positions(robot, world_pose(robot, clip, clip->seconds * step / 10)))
        box.add(point);
      EXPECT_NEAR(box.min.y, 0, 0.01) << name << " " << step;
    }
  }
}

}  // namespace
}  // namespace gg
