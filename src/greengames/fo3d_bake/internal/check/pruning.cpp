// A description is shown in spite of its faults by taking out what they spoil. A spoiled link becomes a Root that does
// nothing, so links keep their numbers, and a composed outfit still tells whether it would have worn that one.
#include <algorithm>

#include "greengames/fo3d_bake/internal/check/checker.hpp"

namespace gg::fo3d_bake {
namespace {

using Kind = Blame::Kind;

bool is_fatal(const Finding& finding) {
  return finding.severity == Severity::error && finding.blame.kind == Kind::description;
}

/// A Root disables layers even from one that is itself disabled, so that part of it stays.
fo3d::Link idle(const fo3d::Link& link) {
  fo3d::Link left{.layer = link.layer, .value = link.value};
  if (link.kind != fo3d::LinkKind::root) return left;
  left.disabled_layers = link.disabled_layers;
  left.disabled_meshes = link.disabled_meshes;
  return left;
}

}  // namespace

bool Verdict::is_wearable() const {
  const std::string& own = units.front()->description().name();
  return std::ranges::none_of(log, [&](const Finding& finding) {
    return is_fatal(finding) && (finding.blame.description == own || finding.blame.description.empty());
  });
}

std::pair<fo3d::Bundle, Faults> Verdict::wearable_part() const {
  fo3d::Bundle kept = bundle();
  std::map<std::string_view, const Finding*> broken;
  Findings findings;
  for (const Finding& finding : log) {
    if (is_fatal(finding)) {
      broken.try_emplace(finding.blame.description, &finding);
    } else {
      findings.push_back(finding);
    }
  }

  // A description that cannot be worn spoils each link that attaches it.
  std::map<std::string_view, std::shared_ptr<fo3d::Description>> copies;
  for (const Unit* unit : units) {
    const fo3d::Description& description = unit->description();
    if (broken.contains(description.name())) {
      kept.descriptions.erase(description.name());
      continue;
    }
    kept.descriptions[description.name()] = copies[description.name()] =
        std::make_shared<fo3d::Description>(description);
    for (const fo3d::Link& link : description.links) {
      if (const auto cause = broken.find(link.resource.text);
          link.kind == fo3d::LinkKind::child && cause != broken.end())
        findings.emplace_back(*cause->second).blame = blame_of(description, link);
    }
  }

  std::vector<Fault> faults;
  for (const Finding& finding : findings) {
    Blame blame = finding.blame;
    if (blame.description.empty()) blame.description = kept.name;
    const auto holder = copies.find(blame.description);
    if (holder == copies.end()) continue;
    fo3d::Description& description = *holder->second;
    Fault& fault = faults.emplace_back(finding.in_full(), blame);
    if (blame.link != none) fault.choice = {description.links[blame.link].layer, description.links[blame.link].value};
    if (finding.severity != Severity::error) continue;
    if (blame.kind == Kind::link) description.links[blame.link] = idle(description.links[blame.link]);
    for (const fo3d::AnimationKey key : blame.animations) description.animations.erase(key);
  }
  return {std::move(kept), Faults(std::move(faults))};
}

}  // namespace gg::fo3d_bake
