#include "greengames/convert/clip_names.hpp"

#include <algorithm>
#include <set>

#include "greengames/text/unicode.hpp"
#include "support/environment.hpp"

namespace gg::convert {
namespace {

using Names = std::vector<std::string>;

std::vector<Clip> clips_called(const Names& names) {
  std::vector<Clip> clips;
  for (const std::string& name : names) clips.push_back({name, name, 1});
  return clips;
}

Names names_of(const std::vector<Clip>& clips) {
  Names names;
  for (const Clip& clip : clips) names.push_back(clip.name);
  return names;
}

Names named(const Names& sources, const Path& file = "a.fbx") {
  std::vector<Clip> clips = clips_called(sources);
  name_clips(clips, file, profile::contract);
  return names_of(clips);
}

TEST(ClipNames, BecomeUniqueSlugs) {
  EXPECT_EQ(named({"Armature|Wave Fast", "Rig|Take 001|BaseLayer", "", "走る", "Hit", "hit", "hit-2"}),
            (Names{"wave-fast", "take-001", "clip-3", "clip-4", "hit", "hit-3", "hit-2"}));
  const Names alike = named(Names(200, std::string(60, 'x')));
  EXPECT_EQ(std::set(alike.begin(), alike.end()).size(), 200U);
  EXPECT_TRUE(std::ranges::all_of(alike, is_valid_id));
}

TEST(ClipNames, TheBestClipGetsEachRole) {
  EXPECT_EQ(
      named({"2H_Melee_Idle", "Jump_Idle", "Idle", "Jump_Land", "Jump_Start", "Running_A", "Walking_Backwards",
             "Walking_A"}),
      (Names{"2h-melee-idle", "caer", "quieto", "jump-land", "saltar", "running-a", "walking-backwards", "caminar"}));
  EXPECT_EQ(named({"Rig|HeroIdle", "Rig|HeroRun", "Death_Fall", "Sit_Idle", "Stand Up"}),
            (Names{"quieto", "caminar", "death-fall", "sit-idle", "stand-up"}));
  EXPECT_EQ(named({"Idle", "quieto", "Falling Idle", "Fallout"}), (Names{"idle", "quieto", "caer", "fallout"}));
  EXPECT_EQ(named({"Idle.001", "Idle_Gun", "Idle", "Walk_B", "Walk_A", "Air_Dash"}),
            (Names{"idle-001", "idle-gun", "quieto", "walk-b", "caminar", "air-dash"}));
  EXPECT_EQ(named({"Walk_Carry", "Sprint", "Run", "Idle10", "Idle2"}),
            (Names{"walk-carry", "sprint", "caminar", "idle10", "quieto"}));
  EXPECT_EQ(named({"Fly_Idle", "Fly_Walk", "Fly_Death"}), (Names{"quieto", "caminar", "fly-death"}));
  EXPECT_EQ(named({"mixamo.com"}, "Walking.fbx"), Names{"caminar"});
  EXPECT_EQ(named({"mixamo.com", "Idle"}, "Walking.fbx"), (Names{"caminar", "quieto"}));
}

TEST(ClipNames, LeaveRoomForTheParts) {
  std::vector<Clip> clips = clips_called({"dance", "dance-2"});
  clips[0].seconds = 45;
  name_clips(clips, "a", profile::contract);
  EXPECT_EQ(names_of(clips), (Names{"dance", "dance-2-2"}));
  EXPECT_EQ(count_clips(clips, profile::contract), 3U);
}

TEST(ClipNames, OverTheLimitRolesAndNamedClipsComeFirst) {
  Names sources;
  for (int i = 0; i < 33; ++i) sources.push_back("Move " + std::to_string(i));
  sources.emplace_back("Idle");
  std::vector<Clip> clips = clips_called(sources);
  clips[0].seconds = 31;
  name_clips(clips, "a", profile::contract);
  EXPECT_EQ(limit_clips(clips, Names{"move-32"}, profile::contract), (Names{"Move 29", "Move 30", "Move 31"}));
  EXPECT_EQ(count_clips(clips, profile::contract), 32U);
  EXPECT_EQ(clips.back().name, "quieto");
}

TEST(ClipNames, AChoiceOverridesEverything) {
  const auto source = clips_called({"Rig|Idle", "Rig|Walk", "Rig|Run Fast", "Rig|Jump"});
  auto clips = source;
  EXPECT_EQ(choose_clips(clips, {{{"run fast", "caminar"}, {"Rig|Idle"}, {"saltar"}, {"Jump", "caer"}}}, "a",
                         profile::contract)
                .dropped,
            Names{"Rig|Walk"});
  EXPECT_EQ(names_of(clips), (Names{"caminar", "idle", "saltar", "caer"}));
  EXPECT_EQ(clips[3].source, "Rig|Jump");
  const auto refusal = [&](const std::vector<ClipChoice>& choices) {
    clips = source;
    return test::refusal_of([&] { return choose_clips(clips, choices, "a", profile::contract); });
  };
  EXPECT_EQ(refusal({{"Wlak"}}).fix, "did you mean \"Walk\"?");
  EXPECT_EQ(refusal({{"Walk", "a"}, {"Idle", "a"}}).code, "GB853");
  EXPECT_EQ(refusal(std::vector<ClipChoice>(32, {"Walk"})).code, "");
  EXPECT_EQ(refusal(std::vector<ClipChoice>(33, {"Walk"})).code, "GB853");
}

}  // namespace
}  // namespace gg::convert
