#include "support/reference.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "greengames/script/internal/api/api.hpp"

namespace gg::script::api {
namespace {

constexpr const char* introduction = R"(# Script members

Members in **bold** are shown by the GreenGames contract, API 1.2. Those marked + are our additions, which
`validar --contrato` refuses. [Scripting](../guides/scripting.md) explains the conventions. Pieces and characters also have a
read-only `id`; the player's is `"jugador"`.
)";

std::string in_table(std::string_view text) {
  std::string cell;
  for (const char letter : text) cell += letter == '|' ? std::string("\\|") : std::string(1, letter);
  return cell;
}

std::string section(const Interface& kind) {
  const std::string title = &kind == &kinds::figure   ? "Pieces and characters"
                            : &kind == &kinds::player ? "jugador and actors"
                            : kind.global != nullptr  ? kind.global
                                                      : kind.name;
  std::string text = fmt::format("\n## {}{}\n\n| Member | Meaning |\n|---|---|\n", title,
                                 kind.standing == Standing::addition ? " +" : "");
  for (const Member& member : kind.members) {
    const bool method = member.is_method();
    text += fmt::format("| {0}`{1}{2}{3}`{0}{4}{5} | {6} |\n", member.standing == Standing::contract ? "**" : "",
                        member.name, method ? "" : ": ", in_table(member.signature),
                        member.standing == Standing::addition ? " +" : "",
                        method || member.set != nullptr ? "" : ", read-only", member.meaning);
  }
  return text;
}

TEST(Reference, ScriptMembers) {
  std::string page = introduction;
  for (const Interface* kind : all_interfaces()) page += section(*kind);
  const std::string all = declarations();
  const std::size_t first = all.find("/**");
  test::expect_reference("script.md", page + "\n## Types\n\n```ts\n" +
                                          all.substr(first, all.find("\ninterface Mundo ") - first) + "```\n");
}

TEST(Reference, ScriptDeclarations) {
  test::expect_generated("src/greengames/script_check/greengames.d.ts", declarations());
}

}  // namespace
}  // namespace gg::script::api
