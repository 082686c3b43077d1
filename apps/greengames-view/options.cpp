#include <fmt/format.h>

#include <charconv>

#include "commands.hpp"
#include "greengames/core/text.hpp"
#include "greengames/script/match.hpp"
#include "greengames/view/render/limits.hpp"

namespace gg::commands {

cli::Option size_option(std::string help) { return {"--tamano", "--size", "WxH", std::move(help)}; }

cli::Option no_shadows_option() { return {"--sin-sombras", "--no-shadows", "", "Draw no shadows", cli::Arity::flag}; }

cli::Option inputs_option(std::string help) { return {"--entradas", "--inputs", "FILE", std::move(help)}; }

cli::Option seed_option() {
  return {"--semilla", "--seed", "N",
          fmt::format("The game's random seed (default: the recording's, or {})", script::default_seed)};
}

media::Size read_size(const cli::Arguments& arguments, media::Size usual) {
  constexpr int smallest_side = 16;
  if (!arguments.has("--tamano")) return usual;
  const std::string text = ascii_lower(*arguments.text("--tamano"));
  const auto side = [&](std::string_view digits) {
    int pixels = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, pixels).ptr != end || pixels < smallest_side ||
        pixels > view::largest_picture) {
      cli::refuse_usage(
          fmt::format("--tamano: \"{}\" is not a size", text),
          fmt::format("write it as 800x600, with sides of {} to {}", smallest_side, view::largest_picture));
    }
    return pixels;
  };
  const std::size_t cross = text.find('x');
  return {side(text.substr(0, cross)), side(text.substr(cross + 1))};  // Without a cross, both are the whole text.
}

world::Recording read_inputs(const cli::Arguments& arguments, const game::Game& game, const Host& host) {
  world::Recording inputs;
  if (const auto path = arguments.text("--entradas")) inputs = world::read_recording(*path, host, &game.manifest);
  inputs.seed = arguments.integer("--semilla", 0, world::max_seed).value_or(inputs.seed.value_or(script::default_seed));
  return inputs;
}

}  // namespace gg::commands
