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

namespace {

Loaded load_source_or_bake(const Path& description, bool is_strict, Diagnostics& log, const Host& host) {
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
    for (const std::string& file : verdict.files()) {
      if (file != path.string()) loaded.files.emplace_back(file);
    }
    if (!is_strict && verdict.is_wearable()) {
      auto [bundle, faults] = verdict.wearable_part();
      loaded.character = std::make_shared<fo3d::Character>(std::move(bundle), nullptr, host);
      loaded.faults = std::move(faults);
      return loaded;
    }
    Findings findings = verdict.log;
    if (!is_strict)
      std::erase_if(findings, [](const Finding& one) { return one.blame.kind != Blame::Kind::description; });
    report_once(std::span(&findings, 1), log);
    if (!verdict.has_errors()) loaded.character = std::make_shared<fo3d::Character>(verdict.bundle(), nullptr, host);
  } catch (const Refusal& refusal) {
    log.add(refusal.diagnostic);
  }
  return loaded;
}

}  // namespace

Loaded load(const Path& description, Diagnostics& log, const Host& host) {
  return load_source_or_bake(description, true, log, host);
}

Loaded load_wearable(const Path& description, Diagnostics& log, const Host& host) {
  return load_source_or_bake(description, false, log, host);
}

Model read_outfit(const Path& description, std::string_view layers, Diagnostics& log, const Host& host) {
  Diagnostics found;
  const Loaded loaded = load_wearable(description, found, host);
  const fo3d::Layers worn = loaded.character ? choose_layers(*loaded.character, layers, found) : fo3d::Layers();
  if (loaded.character) loaded.faults.check(*loaded.character, worn, {}, found);
  hand_over(found, log);
  return fo3d::flatten(*loaded.character, worn, log, gltf::alpha_mode_of_file, host);
}

fo3d::Layers choose_layers(const fo3d::Character& character, std::string_view text, Diagnostics& log) {
  fo3d::Layers layers = fo3d::parse_layers(text, character.settings());
  const std::vector<fo3d::Choice> choices = character.choices();
  for (int layer = 0; layer < std::ssize(layers); ++layer) {
    if (layers[layer] == 0) continue;
    std::vector<std::string> offered;
    for (const fo3d::Choice& choice : choices) {
      if (choice.layer == layer) offered.push_back(value_name(character.settings(), layer, choice.value));
    }
    if (std::ranges::contains(offered, value_name(character.settings(), layer, layers[layer]))) continue;
    log.warning(Code::undeclared_layer_value, {character.description().name()},
                fmt::format("nothing is declared for value {} of layer {}", layers[layer], layer),
                offered.empty() ? "the description does not use that layer" : "its values are " + listed(offered));
  }
  return layers;
}

}  // namespace gg::fo3d_bake
