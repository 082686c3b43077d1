// Each link that could change the piece has its effect written down as text, under the layer and value that make it
// active. So has each link that disables one of those layers. Values with the same text are interchangeable.
#include "greengames/fo3d/internal/export/choice_effects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"

namespace gg::fo3d {
namespace {

bool is_same_cut(const Cut& a, const Cut& b) {
  const auto facts = [](const Cut& cut) {
    return std::tie(cut.file.text, cut.inner_bone.text, cut.outer_bone.text, cut.unskin_shape.text, cut.swap_sides);
  };
  return facts(a) == facts(b) && std::ranges::equal(a.shapes, b.shapes, {}, &Word::text, &Word::text);
}

bool places(const Link& link) {
  return link.rotate != vec3(0) || link.move != vec3(0) || link.scale != vec3(0) || link.speed != 0;
}

}  // namespace

void refuse_wardrobe(const Bundle& bundle, std::string_view what, std::size_t limit,
                     const std::map<int, std::size_t>& counts) {
  std::vector<std::pair<int, std::size_t>> order(std::from_range, counts);
  std::ranges::stable_sort(order, std::greater(), &std::pair<int, std::size_t>::second);
  std::vector<std::string> layers;
  layers.reserve(order.size());
  for (const auto& [layer, count] : order)
    layers.push_back(fmt::format("layer {} ({})", layer_name(bundle.settings, layer), with_commas(count)));
  throw Refusal(Code::wardrobe_too_large, {bundle.name},
                fmt::format("the wardrobe has more than the limit of {} {}; what weighs most is {}", with_commas(limit),
                            what, listed(layers, 5)),
                "choose fewer layers, or only some of their values", {Remedy::wardrobe});
}

ChoiceEffects::ChoiceEffects(const Wardrobe& wardrobe, const Layers& initial, const Offer& offer)
    : wardrobe_(wardrobe), initial_(initial), offer_(offer) {
  add({wardrobe.main}, 0);
  inherits_.resize(wearables_.size());
  for (const Site& site : sites_) {
    for (const Override& rule : site.link->overrides) {
      if (rule.from_parent && rule.slot == 0) inherits_[site.wearable] = true;
    }
    for (const Cut& cut : site.link->cuts) {
      const auto same =
          std::ranges::find_if(distinct_cuts_, [&](const Cut* other) { return is_same_cut(cut, *other); });
      representatives_[&cut] = same != distinct_cuts_.end() ? *same : distinct_cuts_.emplace_back(&cut);
    }
  }
}

bool ChoiceEffects::can_add(const std::map<int, int>& needs, const Link& link) const {
  if (const auto needed = needs.find(link.layer); needed != needs.end()) return needed->second == link.value;
  if (const auto offered = offer_.find(link.layer); offered != offer_.end())
    return std::ranges::binary_search(offered->second, link.value);
  return link.layer >= 0 && link.layer < std::ssize(initial_) && initial_[link.layer] == link.value;
}

void ChoiceEffects::add(const Wearable& wearable, int depth) {
  if (depth > most_nesting) refuse_bundle(wardrobe_.bundle.name, "its attachments nest too deeply");
  if (wearables_.size() == most_parts) {
    std::map<int, std::size_t> counts;
    for (const Wearable& each : wearables_ | std::views::drop(1)) ++counts[each.layer()];
    refuse_wardrobe(wardrobe_.bundle, "attached models", most_parts, counts);
  }
  const int index = static_cast<int>(wearables_.size());
  wearables_.push_back(wearable);
  const Description& description = wearable.body->description;
  sites_.push_back({index, &description.root, wearable.needs});
  if (wearable.link != nullptr) sites_.push_back({index, wearable.link, wearable.needs});
  for (const Link& link : description.links) {
    if (!can_add(wearable.needs, link)) continue;
    std::map<int, int> needs = wearable.needs;
    needs[link.layer] = link.value;
    if (link.kind == LinkKind::root) sites_.push_back({index, &link, needs});
    if (link.kind == LinkKind::child)
      add({&required(wardrobe_.bodies, link.resource.text), &link, index, needs}, depth + 1);
  }
}

std::vector<std::pair<const Cut*, std::set<int>>> ChoiceEffects::cuts_on(int layer) const {
  std::vector<std::pair<const Cut*, std::set<int>>> found;
  for (const Site& site : sites_) {
    for (const Cut& cut : site.link->cuts) {
      if (!std::ranges::contains(cut.layers, layer)) continue;
      auto entry = std::ranges::find(found, representative(&cut), [](const auto& one) { return one.first; });
      if (entry == found.end()) entry = found.emplace(entry, representative(&cut), std::set<int>());
      for (const int needed : site.needs | std::views::keys) {
        if (offer_.contains(needed)) entry->second.insert(needed);
      }
    }
  }
  return found;
}

bool ChoiceEffects::changes_speed() const {
  return std::ranges::any_of(sites_, [&](const Site& site) {
    return site.wearable == 0 && site.link->speed != 0 && offer_.contains(site.link->layer);
  });
}

/// `chain` is the piece's wearable, then its ancestors.
std::string ChoiceEffects::effect_of(const Site& site, std::span<const int> chain, const FileMesh* mesh,
                                     const std::set<const Cut*>& cuts) const {
  const Link& link = *site.link;
  const auto step = std::ranges::find(chain, site.wearable);
  const auto selects = [&](const Word& name) { return name.selects(mesh->name); };
  std::string effect;
  if (step != chain.end() && places(link) && (site.wearable == 0) == (mesh == nullptr))
    effect += fmt::format("places {};", &site - sites_.data());
  if (mesh == nullptr) return effect;
  if (step == chain.begin() && std::ranges::any_of(link.disabled_meshes, selects)) effect += "hides;";
  const bool is_inherited =
      step != chain.end() && std::all_of(chain.begin(), step, [&](int below) { return inherits_[below]; });
  for (const Override& rule : link.overrides) {
    if (is_inherited && rule.slot == 0 && (step != chain.begin() || selects(rule.mesh)))
      effect += fmt::format("paints {} {} {} {};", site.wearable, rule.mesh.text, rule.from_parent, rule.source.text);
  }
  for (const Cut& cut : link.cuts) {
    if (cuts.contains(representative(&cut)) && std::ranges::contains(cut.layers, wearables_[chain.front()].layer()))
      effect +=
          fmt::format("cuts {};", std::ranges::find(distinct_cuts_, representative(&cut)) - distinct_cuts_.begin());
  }
  return effect;
}

ValueGroups ChoiceEffects::on(int wearable, const FileMesh* mesh, const std::set<const Cut*>& cuts) const {
  std::vector<int> chain;
  for (int at = wearable; at != none; at = wearables_[at].parent) chain.push_back(at);
  const std::map<int, int>& own_needs = wearables_[wearable].needs;
  std::map<int, std::map<int, std::string>> effects;  // By layer and value.
  for (const int layer : own_needs | std::views::keys) effects[layer];
  const auto note = [&](const Site& site, const std::string& effect) {
    // What takes several values at once acts like nothing else.
    const bool is_compound = site.needs.size() > 1;
    for (const auto& [layer, value] : site.needs)
      effects[layer][value] += is_compound ? fmt::format("site {};", &site - sites_.data()) : effect;
  };
  for (const Site& site : sites_) {
    if (const std::string effect = effect_of(site, chain, mesh, cuts); !effect.empty()) note(site, effect);
  }
  std::set<std::pair<const Site*, int>> noted;
  for (std::size_t known = 0; std::exchange(known, effects.size()) != effects.size();) {
    for (const Site& site : sites_) {
      for (const LayerName& disabled : site.link->disabled_layers) {
        if (effects.contains(disabled.layer) && noted.emplace(&site, disabled.layer).second)
          note(site, fmt::format("disables {} {};", site.wearable, disabled.layer));
      }
    }
  }

  ValueGroups groups;
  for (auto& [layer, by_value] : effects) {
    if (!offer_.contains(layer)) continue;
    if (own_needs.contains(layer)) {
      groups[layer] = {{own_needs.at(layer)}};
      continue;
    }
    std::map<std::string, std::vector<int>> alike;
    for (const int value : offer_.at(layer)) alike[by_value[value]].push_back(value);
    groups[layer].assign_range(alike | std::views::values);
  }
  return groups;
}

}  // namespace gg::fo3d
