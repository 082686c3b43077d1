#include "greengames/fo3d_bake/faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"

namespace gg::fo3d_bake {
namespace {

using Kind = Blame::Kind;

bool is_error(const Fault& fault) { return fault.diagnostic.severity == Severity::error; }

bool draws_bare(const fo3d::Outfit& outfit, const Blame& blame) {
  return std::ranges::any_of(outfit.batches, [&](const fo3d::Batch& batch) {
    return std::ranges::any_of(batch.sections, [&](const fo3d::Section& section) {
      const fo3d::VisibleMesh& mesh = outfit.meshes[section.mesh];
      return section.texture == none && mesh.file == blame.mesh_file && std::ranges::contains(blame.meshes, mesh.name);
    });
  });
}

bool meets(const fo3d::Outfit& outfit, const fo3d::Member& member, const Blame& blame) {
  const fo3d::Description& description = member.description();
  if (description.name() != blame.description) return false;
  const bool is_worn = blame.link == none || std::ranges::contains(member.links, &description.links[blame.link]);
  return is_worn && (blame.kind != Kind::texture || draws_bare(outfit, blame));
}

}  // namespace

Diagnostics Faults::met_by(const fo3d::Character& character, const fo3d::Outfit& outfit,
                           std::optional<fo3d::AnimationKey> request) const {
  const fo3d::Description& own = character.description();
  const auto is_met = [&](const Fault& fault) {
    const Blame& blame = fault.blame;
    if (is_error(fault) && blame.kind == Kind::nothing) return false;
    if (is_error(fault) && blame.kind == Kind::animations) {
      return request && blame.description == own.name() &&
             std::ranges::contains(blame.animations, own.after_aliases(*request));
    }
    return std::ranges::any_of(outfit.members,
                               [&](const fo3d::Member& member) { return meets(outfit, member, blame); });
  };
  Diagnostics met;
  std::set<std::string> said;
  for (const Fault& fault : faults_) {
    if (is_met(fault) && said.insert(describe(fault.diagnostic)).second) met.add(fault.diagnostic);
  }
  return met;
}

std::optional<Diagnostic> Faults::error_worn(const fo3d::Character& character, const fo3d::Layers& layers,
                                             std::optional<fo3d::AnimationKey> shown) const {
  const Diagnostics met = met_by(character, *character.compose(layers, shown));
  const auto error = std::ranges::find(met.items(), Severity::error, &Diagnostic::severity);
  return error == met.items().end() ? std::nullopt : std::optional(*error);
}

const Diagnostic* Faults::error_of(int layer, int value, std::string_view description) const {
  const auto found = std::ranges::find_if(faults_, [&](const Fault& fault) {
    return is_error(fault) && fault.choice && fault.choice->layer == layer && fault.choice->value == value &&
           (description.empty() || fault.blame.description == description);
  });
  return found == faults_.end() ? nullptr : &found->diagnostic;
}

void Faults::warn_of_all(const fo3d::Character& character, Diagnostics& log) const {
  const auto first = std::ranges::find_if(faults_, is_error);
  if (first == faults_.end()) return;
  std::set<std::pair<std::string_view, int>> links;
  std::set<std::pair<std::string_view, fo3d::AnimationKey>> animations;
  std::size_t others = 0;
  for (const Fault& fault : faults_) {
    const Blame& blame = fault.blame;
    if (!is_error(fault)) continue;
    if (blame.kind == Kind::link) links.emplace(blame.description, blame.link);
    for (const fo3d::AnimationKey key : blame.animations) animations.emplace(blame.description, key);
    if (blame.kind == Kind::texture || blame.kind == Kind::nothing) ++others;
  }
  std::vector<std::string> counts;
  if (!links.empty()) counts.push_back(counted(links.size(), "faulty link"));
  if (!animations.empty()) counts.push_back(counted(animations.size(), "faulty animation"));
  if (others > 0) counts.push_back(counted(others, counts.empty() ? "fault" : "other fault"));
  log.warning(Code::faults_left_out, first->diagnostic.place,
              fmt::format("{} is used without {}; the first: {}", character.description().name(), listed(counts),
                          first->diagnostic.message),
              "check the description to list them all", {Remedy::check_descriptions});
}

bool Faults::check(const fo3d::Character& character, const fo3d::Layers& layers,
                   std::optional<fo3d::AnimationKey> request, Diagnostics& log) const {
  if (faults_.empty()) return true;
  const Diagnostics met = met_by(character, *character.compose(layers, request), request);
  log.add(met);
  if (!met.has_errors()) warn_of_all(character, log);
  return !met.has_errors();
}

}  // namespace gg::fo3d_bake
