#include "capture_outfit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/view/outfit/outfit_sheets.hpp"

namespace gg::commands {
namespace {

constexpr std::string_view table_mark = "greengames-sprites";
constexpr int table_version = 1;
/// Towards the lower right, so that it shows its front.
constexpr int usual_direction = 2;

std::optional<fo3d::AnimationKey> read_request(const cli::Arguments& arguments, const fo3d::Character& character) {
  if (const std::vector<std::string> pair = arguments.values("--anim"); !pair.empty()) {
    return fo3d::AnimationKey{parse_argument(pair[0], character.settings(), fo3d::state_enum),
                              parse_argument(pair[1], character.settings(), fo3d::action_enum)};
  }
  constexpr fo3d::AnimationKey idle{fo3d::states::unarmed, fo3d::actions::idle};
  if (arguments.has("--sprites") && character.find_animation(idle)) return idle;
  const std::vector<fo3d::AnimationKey> all = character.animations();
  if (all.empty() || !(arguments.has("--tiempo") || arguments.has("--sprites"))) return {};
  return all.front();
}

std::optional<int> read_direction(const cli::Arguments& arguments) {
  const std::optional<double> given = arguments.number("--direccion", 0, view::engine::directions - 1);
  if (given && *given != std::floor(*given)) cli::refuse_usage("--direccion is not a whole number", "write 0 to 5");
  if (given) return static_cast<int>(*given);
  return arguments.has("--motor") ? std::optional(usual_direction) : std::nullopt;
}

std::string table_of(const view::SpriteSheet& sheet, const view::Sitting& sitting, const Path& image) {
  JsonWriter json;
  json.begin_object().field("format", table_mark).field("version", table_version);
  json.field("image", as_utf8(image.filename().string()))
      .field("pixelsPerUnit", sitting.pixels_per_unit)
      .key("animation");
  if (const auto found = sitting.request ? sitting.character->find_animation(*sitting.request) : std::nullopt) {
    json.begin_object().field("state", found->key.state).field("action", found->key.action).field("clip", found->clip);
    json.field("durationMs", std::lround(sheet.seconds * 1000)).field("loops", sheet.loops).end_object();
  } else {
    json.null();
  }
  json.field("directions", view::engine::directions)
      .field("framesPerDirection", sheet.frames)
      .key("frames")
      .begin_array();
  for (int direction = 0; direction < view::engine::directions; ++direction) {
    for (int frame = 0; frame < sheet.frames; ++frame) {
      json.begin_object().field("direction", direction).field("frame", frame);
      json.field("timeMs", std::lround(sheet.time_of(frame) * 1000));
      json.field("x", frame * sheet.frame.width).field("y", direction * sheet.frame.height);
      json.field("width", sheet.frame.width)
          .field("height", sheet.frame.height)
          .key("anchor")
          .array(sheet.anchor)
          .end_object();
    }
  }
  return json.end_array().end_object().text() + '\n';
}

/// The empty layer first.
std::vector<view::Sample> samples_of(const fo3d_bake::Loaded& loaded, const view::Sitting& sitting, int layer) {
  const fo3d::Character& character = *loaded.character;
  std::vector<fo3d::Choice> choices = character.choices();
  std::erase_if(choices, [&](const fo3d::Choice& choice) { return choice.layer != layer; });
  choices.insert(choices.begin(), {layer, 0, "empty"});
  std::vector<view::Sample> samples;
  for (fo3d::Layers layers = sitting.layers; const auto& [its_layer, value, label] : choices) {
    layers[layer] = value;
    const std::optional<Diagnostic> fault = loaded.faults.error_worn(character, layers, sitting.request);
    const std::string name = value_name(character.settings(), layer, value);
    const std::string title = name == std::to_string(value) ? name : fmt::format("{} {}", value, name);
    const std::string detail =
        fault ? fmt::format("faulty: {}, line {}", name_of(fault->code), fault->place.line) : label;
    samples.push_back({value, fmt::format("{}\n{}", printable(title), printable(detail)), fault.has_value()});
  }
  return samples;
}

}  // namespace

OutfitPicture capture_outfit(const Path& path, const cli::Arguments& arguments, float seconds, view::Studio& studio,
                             const view::Shot& shot, Diagnostics& log, const Host& host) {
  const fo3d_bake::Loaded loaded = fo3d_bake::load_wearable(path, log, host);
  if (!loaded.character) return {};
  const fo3d::Character& character = *loaded.character;
  view::Sitting sitting{
      loaded.character,
      fo3d_bake::choose_layers(character, arguments.text("--capas").value_or(""), log),
      read_request(arguments, character),
      seconds,
      read_direction(arguments),
      static_cast<float>(arguments.number("--pixeles", 0.001, 10'000).value_or(view::engine::pixels_per_unit))};
  const std::optional<int> layer = arguments.text("--muestrario").transform([&](const std::string& name) {
    return fo3d_bake::choose_layer(character, name);
  });
  if (layer) sitting.layers[*layer] = 0;
  if (!loaded.faults.check(character, sitting.layers, sitting.request, log)) return {};
  if (sitting.request && !character.find_animation(*sitting.request)) {
    const std::vector<std::string> pair = arguments.values("--anim");
    log.warning(Code::no_such_shown_clip, {path.string()},
                fmt::format("has no animation for {} {}, so it stands as it starts", pair[0], pair[1]),
                "choose a pair that one of its Anim lines names");
  }
  if (layer) return {shoot_samples(studio, sitting, *layer, samples_of(loaded, sitting, *layer), shot)};
  if (!arguments.has("--sprites")) return {shoot_sitting(studio, sitting, shot)};

  constexpr double usual_rate = 10;
  view::SpriteSheet sheet =
      shoot_sprites(studio, sitting, static_cast<float>(arguments.number("--fps", 0.1, 120).value_or(usual_rate)),
                    arguments.has("--tamano") ? std::optional(shot.size) : std::nullopt, shot);
  std::string table = table_of(sheet, sitting, *arguments.text("--salida"));
  return {std::move(sheet.picture), std::move(table)};
}

bool is_sprite_table(ByteView file) {
  constexpr std::size_t head = 64;
  return as_text(file).substr(0, head).contains(table_mark);
}

}  // namespace gg::commands
