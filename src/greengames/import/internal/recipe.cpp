#include "greengames/import/internal/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "greengames/text/json_writer.hpp"

namespace gg::import {
namespace {

constexpr auto recipe_keys = std::to_array<std::string_view>(
    {"alto", "escala", "girar", "arriba", "colision", "clips", "animaciones", "huesos", "en-sitio", "solo", "quitar",
     "conservar", "textura", "capas", "vestuario", "triangulos", "peso", "texturas", "esfuerzo"});
constexpr std::array effort_names{"rapido", "normal"};
constexpr std::array axis_names{"x", "y", "z"};

/// An object on one line, spaced as people write them.
struct Members {
  std::vector<std::string> written;

  void add(std::string_view key, const std::string& json) { written.push_back(as_json(key) + ": " + json); }

  void add_list(std::string_view key, const auto& items, const auto& text_of) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const auto& item : items) texts.push_back(as_json(text_of(item)));
    add(key, fmt::format("[{}]", fmt::join(texts, ", ")));
  }

  void add_names(std::string_view key, const std::vector<std::string>& names) {
    if (!names.empty()) add_list(key, names, std::identity());
  }

  [[nodiscard]] std::string text() const {
    return written.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(written, ", "));
  }
};

/// As it is typed. The new name follows the last equals sign.
std::string choice_text(const ClipChoice& choice) {
  return choice.name.empty() && !choice.wanted.contains('=') ? choice.wanted : choice.wanted + '=' + choice.name;
}

void add_model_options(const Options& options, Members& recipe) {
  const Placement& placement = options.placement;
  if (placement.height) recipe.add("alto", as_json(*placement.height));
  if (placement.scale != 1) recipe.add("escala", as_json(placement.scale));
  if (placement.turn_degrees != 0) recipe.add("girar", as_json(placement.turn_degrees));
  if (placement.up != Axis::y) recipe.add("arriba", as_json(axis_names[static_cast<std::size_t>(placement.up)]));
  if (options.collision) recipe.add("colision", as_json(name_of(*options.collision)));
  if (options.clips) recipe.add_list("clips", *options.clips, choice_text);
  if (!options.animations.empty())
    recipe.add_list("animaciones", options.animations, [](const Path& file) { return file.generic_string(); });
  Members bones, maps;
  for (const convert::BonePair& pair : options.bones) bones.add(pair.lender, as_json(pair.model));
  for (const convert::ColorMap& map : options.color_maps) maps.add(map.material, as_json(map.file.generic_string()));
  if (!options.bones.empty()) recipe.add("huesos", bones.text());
  if (options.in_place) recipe.add("en-sitio", as_json(true));
  recipe.add_names("solo", options.only);
  recipe.add_names("quitar", options.remove);
  recipe.add_names("conservar", options.budget.keep);
  if (!options.color_maps.empty()) recipe.add("textura", maps.text());
  if (!options.layers.empty()) recipe.add("capas", as_json(options.layers));
  if (!options.wardrobe.empty()) recipe.add("vestuario", as_json(options.wardrobe));
  if (options.budget.triangles != profile::unlimited) recipe.add("triangulos", as_json(options.budget.triangles));
  if (options.budget.effort != profile::Effort::normal)
    recipe.add("esfuerzo", as_json(effort_names[std::to_underlying(options.budget.effort)]));
}

}  // namespace

std::string write_recipe(const Options& options, game::AssetKind kind) {
  Members recipe;
  if (kind == game::AssetKind::model) add_model_options(options, recipe);
  if (options.budget.bytes != profile::unlimited) recipe.add("peso", as_json(options.budget.bytes));
  if (kind != game::AssetKind::sound && options.budget.image_side != profile::Budget().image_side)
    recipe.add("texturas", as_json(options.budget.image_side));
  return recipe.text();
}

Options read_recipe(Json recipe, const game::Fields& read) {
  Options options;
  if (!read.object(recipe, "opciones", recipe_keys)) return options;
  const auto names = [&](const char* key) {
    std::vector<std::string> all;
    for (const Json item : read.list(recipe[key], key)) all.push_back(read.text(item, key).value_or(""));
    return all;
  };
  const auto pairs = [&](const char* key, auto& into) {
    if (recipe[key].exists() && !recipe[key].is_object()) read.mismatch(recipe[key], key, "an object, { ... }");
    for (const auto [name, value] : recipe[key].members())
      into.emplace_back(std::string(name), read.text(value, key).value_or(""));
  };
  const auto amount = [&]<class Number>(const char* key, Number& limit) {
    const std::int64_t given = recipe[key].integer().value_or(0);
    if (given > 0 && std::in_range<Number>(given)) {
      limit = static_cast<Number>(given);
    } else if (recipe[key].exists()) {
      read.mismatch(recipe[key], key, "a whole number above 0");
    }
  };
  constexpr float most = std::numeric_limits<float>::max(), least_size = 1e-9F;
  options.placement = {.up = static_cast<Axis>(read.choice(recipe["arriba"], "arriba", axis_names).value_or(1)),
                       .turn_degrees = read.number(recipe["girar"], "girar", -most, most).value_or(0),
                       .scale = read.number(recipe["escala"], "escala", least_size, most).value_or(1),
                       .height = read.number(recipe["alto"], "alto", least_size, most)};
  if (const auto type = read.text(recipe["colision"], "colision")) {
    options.collision = game::collision_type_named(*type);
    if (!options.collision) read.mismatch(recipe["colision"], "colision", "a type of collision");
  }
  if (recipe["clips"].exists()) options.clips.emplace();
  for (const std::string& item : names("clips")) {
    const std::size_t equals = item.rfind('=');
    options.clips->push_back({item.substr(0, equals), equals == std::string::npos ? "" : item.substr(equals + 1)});
  }
  options.animations.append_range(names("animaciones"));
  pairs("huesos", options.bones);
  options.in_place = read.boolean(recipe["en-sitio"], "en-sitio").value_or(false);
  options.only = names("solo");
  options.remove = names("quitar");
  options.budget.keep = names("conservar");
  pairs("textura", options.color_maps);
  options.layers = read.text(recipe["capas"], "capas").value_or("");
  options.wardrobe = read.text(recipe["vestuario"], "vestuario").value_or("");
  amount("triangulos", options.budget.triangles);
  options.budget.effort =
      static_cast<profile::Effort>(read.choice(recipe["esfuerzo"], "esfuerzo", effort_names).value_or(1));
  amount("peso", options.budget.bytes);
  amount("texturas", options.budget.image_side);
  return options;
}

}  // namespace gg::import
