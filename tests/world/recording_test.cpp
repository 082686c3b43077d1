#include "greengames/world/recording.hpp"

#include <gmock/gmock.h>

#include <random>

#include "support/environment.hpp"

namespace gg::world {
namespace {

constexpr std::string_view by_hand =
    "\xEF\xBB\xBF{ \"entradas\": [\r\n"
    R"({ "cuadro": 5, "mover": [0, 1] }, { "cuadro": 9, "saltar": true },
                                        { "cuadro": 20, "mover": [0, 0] } ], "hashes": ["00000000000000ff"] })";

TEST(Recording, MovesHoldAndJumpsLastOneTick) {
  const Recording recording = parse_recording(by_hand, "ruta.json");
  EXPECT_EQ(recording.input_at(4), Input());
  EXPECT_EQ(recording.input_at(9), (Input{{0, 1}, true}));
  EXPECT_EQ(recording.input_at(10), (Input{{0, 1}, false}));
  EXPECT_EQ(recording.input_at(5000), Input());
}

TEST(Recording, KeepsAnyInputsExactly) {
  std::mt19937_64 random(2);
  std::uniform_real_distribution<float> axis(-1.5F, 1.5F);
  Recording recording{.game = "a \"game\"", .seed = max_seed};
  std::vector<Input> played(1);
  while (played.size() < 2000) {
    played.push_back(
        sanitized({random() % 3 == 0 ? vec2(axis(random), axis(random)) : played.back().move, random() % 9 == 0}));
  }
  for (const Input& input : played) recording.add_tick(input, random());
  const Recording read = parse_recording(to_text(recording), "partida.json");
  EXPECT_EQ(read, recording);
  for (std::size_t tick = 0; tick < played.size(); ++tick) ASSERT_EQ(read.input_at(tick), played[tick]);
}

TEST(Recording, AnInputIsAlwaysFinite) { EXPECT_EQ(sanitized({{NAN, -INFINITY}}).move, vec2(0, -1)); }

TEST(Recording, NamesEachMistakeWithItsLine) {
  const std::pair<std::string, const char*> cases[] = {
      {R"({ "cuadro": 1, "saltr": true })", "saltar"},
      {R"({ "cuadro": 0 })", "from 1"},
      {R"({ "mover": [0, 1] })", "cuadro"},
      {R"({ "cuadro": 1, "mover": [0, 0, 1] })", "mover"},
      {R"({ "cuadro": 1, "mover": [0, 5] })", "from -1 to 1"},
      {R"({ "cuadro": 7 }, { "cuadro": 7 })", "in order"},
  };
  for (const auto& [entry, words] : cases) {
    const Diagnostic fault =
        test::refusal_of([&] { return parse_recording("{ \"entradas\": [\n" + entry + "] }", "f"); });
    EXPECT_EQ(fault.code, "GB880") << entry;
    EXPECT_EQ(fault.place.line, 2) << entry;
    EXPECT_THAT(describe(fault), testing::HasSubstr(words));
  }
}

TEST(Recording, RefusesANewerFormat) {
  EXPECT_EQ(test::refusal_of([] { return parse_recording(R"({ "formato": 2, "nuevo": 1 })", "f"); }).code, "GB881");
}

TEST(Recording, RefusesEveryTruncation) {
  for (std::size_t size = 0; size < by_hand.size(); ++size) {
    EXPECT_EQ(test::refusal_of([&] { return parse_recording(by_hand.substr(0, size), "f"); }).code, "GB880") << size;
  }
}

}  // namespace
}  // namespace gg::world
