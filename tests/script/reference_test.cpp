#include "support/reference.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "greengames/script/internal/api/api.hpp"

namespace gg::script::api {
namespace {

constexpr const char* introduction = R"(# Script members

Members in **bold** come from the GreenGames contract, API 1.2. The others are this project's own.
[Scripting](../guides/scripting.md) explains the conventions, and `greengames.d.ts` in a new game declares the types.
Pieces and characters also have a read-only `id`; the player's is `"jugador"`.
)";

std::string section(std::string_view title, std::span<const Member> members) {
  std::string text = fmt::format("\n## {}\n\n| Member | Meaning |\n|---|---|\n", title);
  for (const Member& member : members) {
    const bool method = member.is_method();
    text +=
        fmt::format("| {0}`{1}{2}{3}`{0}{4} | {5} |\n", member.in_contract ? "**" : "", member.name, method ? "" : ": ",
                    member.signature, method || member.set != nullptr ? "" : ", read-only", member.meaning);
  }
  return text;
}

TEST(Reference, ScriptMembers) {
  test::expect_reference(
      "script.md", introduction + section("mundo", world_members()) + section("Pieces", piece_members()) +
                       section("jugador and actors", character_members()) + section("Actors only", actor_members()) +
                       section("sonido", sound_members()) + section("console", console_members()));
}

}  // namespace
}  // namespace gg::script::api
