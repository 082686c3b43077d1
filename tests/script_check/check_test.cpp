#include "greengames/script_check/check.hpp"

#include <gmock/gmock.h>

#include "support/environment.hpp"

namespace gg::script_check {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Diagnostics check(const Sources& sources) {
  Diagnostics problems;
  check_scripts(sources, problems);
  return problems;
}

TEST(ScriptCheck, AcceptsModernModulesAndRunsNone) {
  const Diagnostics problems = check({
      {"scripts/principal.js", "\xEF\xBB\xBFimport { a } from './lib/año 1.js';\r\nawait a?.();\r\nwhile (true) {}"},
      {"scripts/lib/año 1.js", "import '../principal.js'; export const a = class { #x = 1n; }; while (true) {}"},
  });
  EXPECT_EQ(test::text_of(problems), "");
}

TEST(ScriptCheck, ReportsEverySyntaxErrorWithItsLine) {
  const Diagnostics problems =
      check({{"scripts/principal.js", "import './b.js';\n\nlet x = ;"}, {"scripts/b.js", "\r\nif (1 {}"}});
  ASSERT_THAT(test::codes_of(problems), ElementsAre("GB770", "GB770"));
  EXPECT_THAT(test::text_of(problems), HasSubstr("scripts/b.js:2:"));
  EXPECT_THAT(test::text_of(problems), HasSubstr("scripts/principal.js:3:"));
}

TEST(ScriptCheck, KeepsImportsInsideScripts) {
  for (const std::string specifier :
       {"../juego.json", "./../../b.js", "/scripts/b.js", "std", "os", "b.js", "./B.js"}) {
    const std::string text = "\nimport '" + specifier + "';";
    const Diagnostics problems = check({{"scripts/principal.js", text}, {"scripts/b.js", ""}});
    ASSERT_THAT(test::codes_of(problems), ElementsAre("GB771")) << specifier;
    EXPECT_EQ(problems.items()[0].place.line, 2);
    EXPECT_THAT(problems.items()[0].message, HasSubstr("./b.js"));
  }
}

TEST(ScriptCheck, SuggestsTheMissingExtension) {
  const Diagnostics problems = check({{"scripts/principal.js", "import './b'"}, {"scripts/b.js", ""}});
  EXPECT_THAT(test::text_of(problems), HasSubstr("did you mean \"./b.js\"?"));
}

TEST(ScriptCheck, NamesTheExportsThatExist) {
  const Diagnostics problems = check({{"scripts/principal.js", "\n\nimport { puntoz } from './b.js';"},
                                      {"scripts/b.js", "export let puntos, vidas;"}});
  ASSERT_THAT(test::codes_of(problems), ElementsAre("GB771"));
  EXPECT_THAT(test::text_of(problems), HasSubstr("scripts/principal.js:3"));
  EXPECT_THAT(test::text_of(problems), HasSubstr("it exports puntos, vidas"));
}

TEST(ScriptCheck, WarnsWhereNoScriptWouldRun) {
  const Diagnostics problems = check({{"scripts/main.js", ""}});
  EXPECT_THAT(test::codes_of(problems), ElementsAre("GB772"));
  EXPECT_FALSE(problems.has_errors());
}

TEST(ScriptCheck, RefusesEndlessNesting) {
  const std::string text = std::string(200'000, '{');
  EXPECT_THAT(test::codes_of(check({{"scripts/principal.js", text}})), ElementsAre("GB770"));
}

TEST(ScriptCheck, SurvivesEveryTruncation) {
  const std::string_view text = "import { b } from './b.js'; export default `ñ${/[a]/u.test(b) ? [...b] : { b }}`;";
  int refused = 0;
  for (std::size_t size = 0; size < text.size(); ++size) {
    refused += check({{"scripts/principal.js", text.substr(0, size)}, {"scripts/b.js", "export let b"}}).has_errors();
  }
  EXPECT_GT(refused, 60);
}

}  // namespace
}  // namespace gg::script_check
