#include "greengames/fo3d_bake/load.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/flatten.hpp"
#include "greengames/fo3d_bake/internal/check/checker.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"
#include "greengames/gltf/alpha_mode.hpp"

namespace gg::fo3d_bake {

Loaded load(const Path& description, Diagnostics& log, const Host& host) {
  Checker checker(host);
  Loaded loaded{.files = {description}};
  const Path path = checker.cache.locator.absolute(description);
  try {
    if (is_template_name(path)) {
      throw Refusal(Code::not_a_description, {checker.cache.locator.shown(path)}, "a template is only ever included",
                    "name a description that includes it");
    }
    if (is_baked_file(checker.cache, path)) {
      loaded.character =
          std::make_shared<fo3d::Character>(fo3d::read_baked(description, &loaded.files, host), nullptr, host);
      return loaded;
    }
    const Verdict verdict = checker.check(std::span(&path, 1)).front();
    report_once(verdict.log, log);
    for (const std::string& file : verdict.files()) {
      if (file != path.string()) loaded.files.emplace_back(file);
    }
    if (!verdict.has_errors()) loaded.character = std::make_shared<fo3d::Character>(verdict.bundle(), nullptr, host);
  } catch (const Refusal& refusal) {
    log.add(refusal.diagnostic);
  }
  return loaded;
}

Model read_outfit(const Path& description, std::string_view layers, Diagnostics& log, const Host& host) {
  Diagnostics found;
  const Loaded loaded = load(description, found, host);
  const auto& items = found.items();
  const auto last_error = std::ranges::find_last(items, Severity::error, &Diagnostic::severity).begin();
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (item != last_error) log.add(*item);
  }
  if (last_error != items.end()) throw Refusal(*last_error);
  const fo3d::Character& character = *loaded.character;
  return fo3d::flatten(character, choose_layers(character, layers, log), log, gltf::alpha_mode_of_file, host);
}

fo3d::Layers choose_layers(const fo3d::Character& character, std::string_view text, Diagnostics& log) {
  fo3d::Layers layers = fo3d::parse_layers(text, character.settings());
  const std::vector<fo3d::Choice> choices = character.choices();
  for (int layer = 0; layer < std::ssize(layers); ++layer) {
    std::vector<std::string> offered;
    for (const fo3d::Choice& choice : choices) {
      if (choice.layer == layer) offered.push_back(std::to_string(choice.value));
    }
    if (layers[layer] == 0 || std::ranges::contains(offered, std::to_string(layers[layer]))) continue;
    log.warning(Code::undeclared_layer_value, {character.description().name()},
                fmt::format("nothing is declared for value {} of layer {}", layers[layer], layer),
                offered.empty() ? "the description does not use that layer" : "its values are " + listed(offered));
  }
  return layers;
}

}  // namespace gg::fo3d_bake
