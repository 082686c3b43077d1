#include "greengames/platform/programs.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/web/outside.hpp"

namespace gg {

void refuse_starting(const Path& program, int /*error*/) {
  throw Refusal(Code::no_helper, {}, program.filename().string() + " draws, so it is not in the npm package",
                "use the release archive for Linux; or, in a browser, play the game packed for the web, and look at "
                "models in the converter page");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the system's version changes them.
ProgramOutcome run_program(const Path& program, std::vector<std::string> /*arguments*/, ByteView /*input*/,
                           const Host& /*host*/) {
  refuse_starting(program, 0);
}

// Each request gets a new instance of the helpers' module, so one that crashes harms nothing.
HelperAnswer HelperPrograms::ask(Helper helper, ByteView request, const Host& /*host*/) const {
  constexpr std::array<std::string_view, 3> names{"assimp", "sound", "image"};
  auto answer = web::ask("help", bytes_of(names[static_cast<std::size_t>(helper)]), request);
  if (answer) return {HelperAnswer::End::answered, std::move(*answer)};
  return {answer.error().contains("timed out") ? HelperAnswer::End::too_slow : HelperAnswer::End::crashed};
}

}  // namespace gg
