#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "commands.hpp"
#include "greengames/core/text.hpp"
#include "greengames/workshop/workshop.hpp"
#include "options/import_options.hpp"

namespace gg::commands {
namespace {

/// The options of `importar` that the workshop has no widget for.
workshop::TypedOptions typed_options() {
  constexpr auto with_widgets =
      std::to_array<std::string_view>({"--girar", "--arriba", "--en-sitio", "--quitar", "--capas"});
  constexpr auto in_view = std::to_array<std::string_view>({"--alto", "--triangulos", "--peso", "--texturas"});
  std::vector<cli::Option> options = shaping_options();
  std::erase_if(options, [&](const cli::Option& option) { return std::ranges::contains(with_widgets, option.name); });

  workshop::TypedOptions typed;
  for (const cli::Option& option : options) {
    std::string label = (option.alias.empty() ? option.name : option.alias).substr(2);
    label.front() = static_cast<char>(label.front() - 'a' + 'A');
    const std::string hint = (option.choices.empty() ? ascii_lower(option.value) : listed(option.choices)) +
                             (option.arity == cli::Arity::many ? ";..." : "");
    typed.fields.push_back(
        {label, hint, option.name + ": " + option.help, !std::ranges::contains(in_view, option.name)});
  }
  typed.apply = [options](std::span<const std::string> texts, import::Options& result) {
    std::map<std::string, std::vector<std::string>> values;
    for (const auto& [option, text] : std::views::zip(options, texts)) {
      if (text.empty()) continue;
      if (!option.choices.empty() && !std::ranges::contains(option.choices, text))
        cli::refuse_usage(fmt::format("{} is \"{}\"", option.name, text), "write one of " + listed(option.choices));
      if (option.arity != cli::Arity::many) {
        values[option.name] = {text};
      } else {
        for (const auto part : std::views::split(text, ';')) values[option.name].emplace_back(std::from_range, part);
      }
    }
    Diagnostics none;  // What a window is typed is always UTF-8.
    apply_options(cli::Arguments(std::move(values)), result, none);
  };
  return typed;
}

void run_workshop(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const workshop::Options options{.file = arguments.text("PATH").value_or(""),
                                  .game = arguments.text("--juego").value_or("games/mi-juego"),
                                  .shadows = !arguments.has("--sin-sombras"),
                                  .on_log = [](std::string_view text) { fmt::print(stderr, "{}", text); },
                                  .profile = arguments.text("--perfil").value_or(""),
                                  .typed = typed_options()};
  const media::Size size = read_size(arguments, {1280, 800});
  Window window("greengames workshop", {size.width, size.height});
  report.fields.key("imported").begin_array();
  for (const Path& asset : workshop::run(window, options, host)) {
    report.fields.value(asset.string());
    report.text += printable(asset.string()) + '\n';
  }
  report.fields.end_array();
}

}  // namespace

cli::Command workshop_command() {
  return {.name = "taller",
          .alias = "workshop",
          .summary = "Inspect, import and convert models in a window",
          .examples = {"greengames taller heroe.fbx --juego games/mi-juego", "greengames taller heroe.fo3d"},
          .options = {{.name = "PATH", .help = "A file to open, or a game folder to import into"},
                      {"--juego", "--game", "DIR", "The game to import into (default: games/mi-juego)"},
                      {"--perfil", "--profile", "PROFILE", "Save a loose GLB of this profile instead"},
                      size_option("The window's size (default: 1280x800)"),
                      no_shadows_option()},
          .run = run_workshop};
}

}  // namespace gg::commands
