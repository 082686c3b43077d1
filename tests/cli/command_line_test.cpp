#include "greengames/text/json.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

std::string completions(const std::string& line) {
  return run({"env", "COMP_LINE=" + line, "COMP_POINT=" + std::to_string(line.size()),
              test::built_program("greengames")})
      .out;
}

TEST(CommandLine, EveryCommandHasHelpWithAnExample) {
  const std::vector<std::vector<std::string>> commands{{},
                                                       {"nuevo"},
                                                       {"importar"},
                                                       {"convertir"},
                                                       {"reimportar"},
                                                       {"quitar"},
                                                       {"validar"},
                                                       {"empaquetar"},
                                                       {"desempaquetar"},
                                                       {"info"},
                                                       {"pose"},
                                                       {"simular"},
                                                       {"jugar"},
                                                       {"captura"},
                                                       {"taller"},
                                                       {"fo3d", "comprobar"},
                                                       {"fo3d", "hornear"},
                                                       {"fo3d", "componer"},
                                                       {"fo3d", "tokens"}};
  for (std::vector<std::string> words : commands) {
    words.emplace_back("--help");
    const Outcome help = greengames(words);
    EXPECT_EQ(help.status, 0) << words[0];
    EXPECT_TRUE(help.out.contains("EXAMPLES:\n  greengames ")) << help.out;
  }
  EXPECT_TRUE(greengames({"--version"}).out.starts_with("greengames 0."));
}

TEST(CommandLine, WrongUsageExitsWithTwoAndSuggests) {
  const Outcome command = greengames({"vlaidar", "x"}), option = greengames({"validar", "x", "--jsno"});
  EXPECT_EQ(command.status, 2);
  EXPECT_TRUE(command.err.contains(R"(did you mean "validar"?)")) << command.err;
  EXPECT_TRUE(option.err.contains(R"(did you mean "--json"?)")) << option.err;
  EXPECT_EQ(greengames({}).status, 2);
  EXPECT_EQ(greengames({"validar", "x", "--hilos", "1,5"}).status, 2);
}

TEST(CommandLine, FailuresAreOneJsonObjectToo) {
  for (const auto& [words, status] :
       {std::pair{std::vector<std::string>{"validate", "no \"such\"\n", "--json"}, 1}, {{"import", "--json"}, 2}}) {
    const Outcome outcome = greengames(words);
    const JsonDocument report(outcome.out, "stdout", Code{});
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(report.root()["ok"].boolean(), false);
    EXPECT_EQ(report.root()["diagnostics"].size(), 1U);
  }
}

TEST(CommandLine, CompletesCommandsOptionsAndValues) {
  EXPECT_EQ(completions("greengames em"), "empaquetar\n");
  EXPECT_EQ(completions("greengames unp"), "unpack\n");
  EXPECT_EQ(completions("greengames fo3d com"), "comprobar\ncomponer\n");
  EXPECT_EQ(completions("greengames importar a.fbx --al"), "--alto\n");
  EXPECT_EQ(completions("greengames import  --collision ca"), "caja\ncapsula\n");
  EXPECT_EQ(completions("greengames simular --cua"), "--cuadros\n");
  EXPECT_EQ(completions("greengames validar "), "");
}

}  // namespace
}  // namespace gg::test
