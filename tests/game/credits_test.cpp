#include "games.hpp"

namespace gg::test {
namespace {

using namespace game;

TEST(Credits, AnUpdateKeepsEveryOtherByte) {
  const std::string before =
      "\xef\xbb\xbf[ {\"recurso\":\"a\",  \"nota\": [1]},\r\n\t{ \"autor\" : \"Ana\", \"recurso\": \"b\", \"titulo\": "
      "\"T\" } ]\r\n";
  EXPECT_EQ(
      with_credit(before, {.resource = "b", .author = "Eva \"E\"", .license = "propia"}),
      "\xef\xbb\xbf[ {\"recurso\":\"a\",  \"nota\": [1]},\r\n\t{ \"autor\" : \"Eva \\\"E\\\"\", \"recurso\": \"b\", "
      "\"titulo\": \"T\", \"licencia\": \"propia\" } ]\r\n");
  EXPECT_EQ(with_credit(before, {.resource = "b", .author = "Ana"}), before);
  EXPECT_EQ(with_credit(before, {.resource = "c"}),
            before.substr(0, before.size() - 4) + ",\r\n  { \"recurso\": \"c\" } ]\r\n");
}

TEST(Credits, ANewFileReadsBack) {
  Diagnostics problems;
  const std::vector<Credit> credits = read_credits(with_credit("", {"modelos/a", "T", "A", "L", "O", "C\n"}), problems);
  EXPECT_EQ(text_of(problems), "");
  EXPECT_THAT(credits, ElementsAre(testing::FieldsAre("modelos/a", "T", "A", "L", "O", "C\n", 2)));
}

TEST(Credits, ADamagedFileIsNotOverwritten) {
  for (const char* text : {"[{", "{}"}) {
    EXPECT_EQ(refusal_of([&] { return with_credit(text, {.resource = "a"}); }).code, "GB740");
    EXPECT_THAT(check_with(credits_path, text).codes, ElementsAre("GB740"));
  }
}

TEST(Credits, AuthorAndLicenceAreRequired) {
  EXPECT_THAT(check_with(credits_path, R"([{"recurso": "modelos/robot", "autor": " "}])").errors,
              ElementsAre("GB741", "GB741"));
}

TEST(Credits, UnmatchedOnesAreWarnings) {
  Files files = sample_game();
  files["sonidos/campanas.wav"] = files.extract("sonidos/campana.wav").mapped();
  const Checked checked = check(files);
  EXPECT_THAT(checked.codes, ElementsAre("GB742", "GB743"));
  EXPECT_THAT(checked.errors, IsEmpty());
  EXPECT_THAT(checked.text, HasSubstr("did you mean \"sonidos/campanas\""));
}

}  // namespace
}  // namespace gg::test
