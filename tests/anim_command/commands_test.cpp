#include <gmock/gmock.h>

#include "greengames/gltf/write.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/json.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using testing::HasSubstr;

class AnimCommands : public testing::Test {
 public:
  std::string saved() { return scratch.write("tubo ñ.GLB", as_text(gltf::write(model).bytes)); }

  void expect_pose(const Outcome& outcome, const std::vector<mat4>& world) const {
    ASSERT_EQ(outcome.status, 0) << outcome.out;
    const JsonDocument document(outcome.out, "", Code{});
    for (int node = 0; node < 5; ++node) {
      const Json matrix = document.root()["nodes"][model.nodes[node].name];
      ASSERT_EQ(matrix.size(), 16);
      int i = 0;
      for (const Json number : matrix.items()) {
        EXPECT_NEAR(*number.number(), world[node][i / 4][i % 4], 1e-3);
        ++i;
      }
    }
  }

  Scratch scratch;
  Model model = bending_tube(5, 2);
};

double checksum_of(std::vector<std::string> words) {
  words.insert(words.begin(), test::built_program("gg_crowd"));
  const Outcome outcome = run(words);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return JsonDocument(outcome.out, "", Code{}).root()["checksum"].number().value();
}

TEST_F(AnimCommands, PosePrintsWorldMatricesByColumn) {
  model.nodes[2].name = "a \"quoted\"\nname";
  expect_pose(greengames({"pose", saved(), "--clip", "clip-1", "--tiempo", "0.41", "--json"}),
              world_pose(model, &model.clips[1], 0.41F));
  expect_pose(greengames({"pose", saved(), "--clip", "clip-0", "--time", "99", "--json"}),
              world_pose(model, &model.clips[0], 1));
  expect_pose(greengames({"pose", saved(), "--json"}), world_pose(model));
}

TEST_F(AnimCommands, PoseShowsTheFirstOfTwoNodesWithOneName) {
  model.nodes[3].name = "joint-1";
  EXPECT_THAT(greengames({"pose", saved()}).out, HasSubstr("also called \"joint-1\""));
  const std::string json = greengames({"pose", saved(), "--json"}).out;
  EXPECT_EQ(json.find("\"joint-1\""), json.rfind("\"joint-1\""));
}

TEST_F(AnimCommands, PoseRefusesBadInput) {
  const Outcome misspelt = greengames({"pose", saved(), "--clip", "clp-1"});
  EXPECT_EQ(misspelt.status, 1);
  EXPECT_THAT(misspelt.out, testing::AllOf(HasSubstr("GB870"), HasSubstr("did you mean \"clip-1\"")));
  EXPECT_EQ(greengames({"pose", saved(), "--clip", "clip-1", "--tiempo", "nan"}).status, 2);
  EXPECT_EQ(greengames({"pose", saved(), "--tiempo", "1"}).status, 2);
  EXPECT_EQ(greengames({"pose", scratch.write("empty.glb", "")}).status, 1);
}

TEST_F(AnimCommands, CrowdRefusesAStillModel) {
  model.clips.clear();
  const Outcome outcome = run({test::built_program("gg_crowd"), saved()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("GB871"));
}

TEST_F(AnimCommands, CrowdSumsPalettesThatAreBoundAtRest) {
  model.clips = {
      {.name = "still", .seconds = 1, .tracks = {{.node = 0, .times = {0, 1}, .values = {vec4(0), vec4(0)}}}}};
  model.nodes[0].local.translation = vec3(0);
  EXPECT_NEAR(checksum_of({saved(), "--instances", "20", "--frames", "7"}), 3 * (7 + 20 * 5), 0.01);
}

TEST(Crowd, MatchesOzzAnimationsChecksums) {
  GG_REQUIRE_SHARED();
  EXPECT_NEAR(checksum_of({shared_path("peers/knight41.glb")}), 32457.29, 5);
  EXPECT_NEAR(checksum_of({shared_path("peers/knight41.glb"), "--mode", "blend"}), 33625.84, 5);
}

}  // namespace
}  // namespace gg::test
