#include "greengames/text/json.hpp"

#include <random>

#include "greengames/core/codes.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

Diagnostic fault_in(std::string_view text) {
  return test::refusal_of([&] { return JsonDocument(text, "a.json", Code::malformed_scene); });
}

TEST(Json, ReadsEveryType) {
  const JsonDocument document(R"({"a": [1, 2.5, 3.0], "b": {"c": "x\n"}, "d": true, "e": null})", "a.json",
                              Code::malformed_scene);
  const Json root = document.root();
  std::vector<std::optional<std::int64_t>> integers;
  for (const Json item : root["a"].items()) integers.push_back(item.integer());
  EXPECT_EQ(integers, (std::vector<std::optional<std::int64_t>>{1, std::nullopt, 3}));
  EXPECT_EQ(root["b"]["c"].string(), "x\n");
  EXPECT_EQ(root["d"].boolean(), true);
  EXPECT_EQ(root["e"].type(), JsonType::null);
  EXPECT_EQ(root.size(), 4U);
  EXPECT_FALSE(root["absent"]["deeper"].exists());
  EXPECT_FALSE(root["d"].number());
}

TEST(Json, KnowsWhereValuesStandDespiteBomAndCrlf) {
  const JsonDocument document("\uFEFF{\r\n \"a\": [1, -2e3],\r\n \"b\": {\"c\": 7}\r\n}", "a.json",
                              Code::malformed_scene);
  const Place place = document.place_of(document.root()["b"]["c"]);
  EXPECT_EQ(place.line, 3);
  EXPECT_EQ(place.column, 13);
  EXPECT_EQ(document.source_of(document.root()["a"]), "[1, -2e3]");
  EXPECT_EQ(document.source_of(document.root()["b"]["c"]), "7");
}

TEST(Json, PlacesValuesInWhateverItAccepts) {
  for (const std::string& text : {std::string("\uFEFF\uFEFF[0,2]"), "[0." + std::string(400, '0') + "1,2]"}) {
    const JsonDocument document(text, "a.json", Code::malformed_scene);
    std::string_view last;
    for (const Json item : document.root().items()) last = document.source_of(item);
    EXPECT_EQ(last, "2");
  }
}

TEST(Json, NamesTheLineAndCauseOfTypingMistakes) {
  const std::vector<std::pair<std::string, std::string>> cases{{"{\n\"a\": 1,\n}", "trailing comma"},
                                                               {"[1\n2]", "a comma or ]"},
                                                               {"{\n// why\n}", "comment"},
                                                               {"{\n'a': 1}", "quotes"},
                                                               {"{\na: 1}", "key in double quotes"},
                                                               {"[\n\"C:\\mis\"]", "backslash"},
                                                               {"[\n\"a\xf1o\"]", "not UTF-8"},
                                                               {"[\n01]", "a value"},
                                                               {"[\n.5]", "a value"},
                                                               {"[\n1e999]", "a value"},
                                                               {"[1,\n", "the file ends"},
                                                               {"[[1\n", "the file ends"},
                                                               {"[1,2\n,]", "trailing comma"},
                                                               {"{\"a\"\n1}", "a colon"},
                                                               {"{\"a\":\n}", "a value"},
                                                               {"[\ntru]", "a value"},
                                                               {"[\nnul]", "a value"},
                                                               {"[1\n}", "a comma or ]"},
                                                               {"[\n\"a\n\"]", "line break"},
                                                               {"[\n\"a", "never ends"},
                                                               {"{\n\"C:\\users\":1}", "\\u"},
                                                               {"{\n// a 5\" disk\n}", "comment"},
                                                               {"{}\n// end", "comment"},
                                                               {"1\n]", "the end of the file"},
                                                               {"\n", "the file ends"},
                                                               {"{}\n{}", "the end of the file"}};
  for (const auto& [text, cause] : cases) {
    const Diagnostic fault = fault_in(text);
    EXPECT_EQ(fault.code, "GB760") << text;
    EXPECT_EQ(fault.place.line, 2) << text;
    EXPECT_TRUE(fault.message.contains(cause)) << fault.message;
  }
}

TEST(Json, ReadsAnyRootAndKeepsLargeIntegersExact) {
  const JsonDocument document(" 9007199254740993\n", "a.json", Code::malformed_scene);
  EXPECT_EQ(document.root().integer(), 9'007'199'254'740'993);
  EXPECT_EQ(document.source_of(document.root()), "9007199254740993");
  EXPECT_TRUE(fault_in("\xff\xfe[").message.contains("UTF-16"));
}

TEST(Json, RefusesEveryTruncation) {
  const std::string text = R"({"a": [1, {"b\n": null}, [], {}], "c": "d", "e": [[true, -2.5e3]]})";
  for (std::size_t size = 0; size < text.size(); ++size)
    EXPECT_EQ(fault_in(text.substr(0, size)).code, "GB760") << size;
  EXPECT_EQ(fault_in(text).code, "");
}

TEST(Json, RefusesNestingPastTheLimit) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + '0' + std::string(depth, ']'); };
  EXPECT_EQ(fault_in(nested(limits::json_depth)).code, "");
  EXPECT_TRUE(fault_in(nested(limits::json_depth + 1)).message.contains("levels deep"));
  EXPECT_TRUE(fault_in(nested(100'000)).message.contains("levels deep"));
}

TEST(JsonWriter, AnyBytesAndNumbersReadBack) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string name(random() % 12, ' ');
    for (char& c : name) c = static_cast<char>(random());
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    JsonWriter writer;
    writer.begin_object().field("name", name).field("number", number).end_object();
    const JsonDocument document(writer.text(), "a.json", Code::malformed_scene);
    EXPECT_EQ(document.root()["name"].string(), valid_utf8(name));
    if (std::isfinite(number)) {
      EXPECT_EQ(static_cast<float>(*document.root()["number"].number()), number);
    } else {
      EXPECT_EQ(document.root()["number"].type(), JsonType::null);
    }
  }
}

}  // namespace
}  // namespace gg
