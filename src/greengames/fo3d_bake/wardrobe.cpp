#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/gltf/alpha_mode.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {
namespace {

/// The one of `numbers` that `word` means. `enum_name` is that of its bare names.
int choose(std::string_view word, const std::vector<int>& numbers, const fo3d::Character& character,
           std::string_view enum_name, const std::string& lacking) {
  const fo3d::Settings& settings = character.settings();
  const std::optional<int> meant = fo3d::parse_integer(word, settings, enum_name);
  if (meant && std::ranges::contains(numbers, *meant)) return *meant;
  std::vector<std::string> names;
  names.reserve(numbers.size());
  for (const int each : numbers) names.push_back(name_or_number(settings, enum_name, each));
  throw Refusal(Code::bad_wardrobe_choice, {character.description().name()},
                fmt::format("{} \"{}\"; it has {}", lacking, word, names.empty() ? "none" : listed(names, 40)),
                suggestion(word, names, "choose among those"));
}

std::vector<std::string_view> items_of(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (const auto range : std::views::split(text, separator)) {
    const std::string_view item(range);
    const std::size_t first = item.find_first_not_of(' ');
    if (first != std::string_view::npos) items.push_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
  }
  return items;
}

/// The values of a layer that the character reacts to, rising.
std::vector<int> values_of(const fo3d::Character& character, int layer) {
  std::vector<int> values;
  for (const fo3d::Choice& choice : character.choices()) {
    if (choice.layer == layer) values.push_back(choice.value);
  }
  return values;
}

/// What fails where the value joins the initial outfit, or would if that did not disable its layer.
std::optional<Diagnostic> error_of(const Loaded& loaded, fo3d::Layers layers, int layer, int value) {
  const fo3d::Character& character = *loaded.character;
  if (const Diagnostic* own = loaded.faults.error_of(layer, value, character.description().name())) return *own;
  layers[layer] = value;
  return loaded.faults.error_worn(character, layers);
}

/// A whole layer leaves out its faulty values, while one that is named must be sound.
fo3d::Offer choose_offer(const Loaded& loaded, const fo3d::Layers& initial, std::string_view text, Diagnostics& log) {
  const fo3d::Character& character = *loaded.character;
  fo3d::Offer offer;
  for (const std::string_view item : items_of(text, ',')) {
    const std::size_t equals = std::min(item.find('='), item.size());
    const std::vector<std::string_view> name = items_of(item.substr(0, equals), ','),
                                        named = items_of(item.substr(equals).substr(equals < item.size() ? 1 : 0), '+');
    const int layer = choose_layer(character, name.empty() ? "" : name.front());
    const std::vector<int> declared = values_of(character, layer);
    std::vector<int>& values = offer[layer];
    values.insert(values.end(), {0, initial[layer]});
    for (const std::string_view word : named) {
      values.push_back(choose(word, declared, character, name_in(character.settings(), fo3d::layer_enum, layer),
                              fmt::format("the layer {} has no value", layer_name(character.settings(), layer))));
      if (const std::optional<Diagnostic> fault = error_of(loaded, initial, layer, values.back())) log.add(*fault);
    }
    for (const int value : declared) {
      if (named.empty() && !error_of(loaded, initial, layer, value)) values.push_back(value);
    }
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
  }
  if (offer.empty()) (void)choose_layer(character, "");
  return offer;
}

}  // namespace

int choose_layer(const fo3d::Character& character, std::string_view word) {
  std::vector<int> layers;
  for (const fo3d::Choice& choice : character.choices()) {
    if (layers.empty() || layers.back() != choice.layer) layers.push_back(choice.layer);
  }
  return choose(word, layers, character, fo3d::layer_enum, "the description has no layer");
}

ReadWardrobe read_wardrobe(const Path& description, std::string_view layers, std::string_view wardrobe,
                           Diagnostics& log, const Host& host) {
  Diagnostics found;
  const Loaded loaded = load_wearable(description, found, host);
  if (!loaded.character) hand_over(found, log);
  const fo3d::Character& character = *loaded.character;
  ReadWardrobe read{character.settings(), choose_layers(character, layers, found)};
  if (loaded.faults.check(character, read.initial, {}, found))
    read.offer = choose_offer(loaded, read.initial, wardrobe, found);
  hand_over(found, log);
  read.parted = make_parts(character, read.initial, read.offer, log, gltf::alpha_mode_of_file, host);
  return read;
}

}  // namespace gg::fo3d_bake
