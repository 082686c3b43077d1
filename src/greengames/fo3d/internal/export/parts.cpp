// Outfits are too many to make one by one, but few layers bear on any one mesh. So each mesh is dressed once for each
// combination of just those, and what comes out alike is one part, drawn under the union of its combinations. A mesh is
// first divided by which layers' cuts touch each triangle, so that a hat's cut and a boot's do not multiply.
#include "greengames/fo3d/parts.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <ranges>

#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/fo3d/internal/export/choice_effects.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fo3d {
namespace {

/// Triangles of one primitive, and the cuts that touch any of them.
struct Region {
  std::vector<std::uint32_t> indices;
  std::set<const Cut*> cuts;
};

/// One way that a region is drawn.
struct Look {
  int member = 0;  ///< Of the merged outfit.
  std::vector<int> textures;
  std::string_view effect;
  std::vector<const Cut*> cuts;

  /// A model holds neither the effect nor the other slots.
  bool operator==(const Look& other) const {
    return member == other.member && textures[0] == other.textures[0] && cuts == other.cuts;
  }
};

/// The cases under which each outcome was seen, in order of first sight.
template <class Outcome>
struct Sightings : std::vector<std::pair<Outcome, Condition>> {
  void add(const Outcome& outcome, const Case& when) {
    const auto seen = std::ranges::find(*this, outcome, &std::pair<Outcome, Condition>::first);
    (seen != this->end() ? *seen : this->emplace_back(outcome, Condition())).second.push_back(when);
  }
};

/// Joins the cases that differ in one layer alone, and drops a layer that may have any value.
Condition simplified(Condition cases, const Offer& offer) {
  for (const auto& [layer, all] : offer) {
    if (!cases.front().contains(layer)) continue;
    std::map<Case, std::vector<int>> by_rest;
    for (Case& each : cases) {
      const std::vector<int> values = std::move(each.extract(layer).mapped());
      by_rest[each].append_range(values);
    }
    cases.clear();
    for (auto& [rest, values] : by_rest) {
      std::ranges::sort(values);
      cases.emplace_back(rest)[layer] = std::move(values);
    }
  }
  for (Case& each : cases)
    std::erase_if(each, [&](const auto& entry) { return entry.second == offer.at(entry.first); });
  return cases;
}

/// By triangle, whether a cut removes it, splits it or changes its weights.
std::vector<bool> touched_triangles(const Primitive& before, const Primitive& after) {
  using Triangle = std::array<std::uint32_t, 3>;
  const auto triangle_at = [](const Primitive& primitive, std::size_t at) {
    return Triangle{primitive.indices[at], primitive.indices[at + 1], primitive.indices[at + 2]};
  };
  std::vector<Triangle> left;
  for (std::size_t at = 0; at < after.indices.size(); at += 3) left.push_back(triangle_at(after, at));
  std::ranges::sort(left);
  const auto is_reweighted = [&](std::uint32_t v) {
    return !before.joints.empty() && (before.joints[v] != after.joints[v] || before.weights[v] != after.weights[v]);
  };
  std::vector<bool> touched;
  for (std::size_t at = 0; at < before.indices.size(); at += 3) {
    const Triangle triangle = triangle_at(before, at);
    touched.push_back(!std::ranges::binary_search(left, triangle) || std::ranges::any_of(triangle, is_reweighted));
  }
  return touched;
}

/// A part keeps its name, and so does the first of any other.
void make_names_unique(std::vector<Node>& nodes, std::span<const OptionalPart> parts) {
  const std::set<std::string> of_parts(std::from_range, parts | std::views::transform(&OptionalPart::node));
  std::set<std::string> taken;
  std::vector<Node*> repeated;
  for (const bool is_part : {true, false}) {
    for (Node& node : nodes) {
      if (node.name.empty() || (node.mesh != none && of_parts.contains(node.name)) != is_part) continue;
      if (!taken.insert(node.name).second) repeated.push_back(&node);
    }
  }
  for (int number = 0; Node* node : repeated) {
    const std::string stem = node->name;
    while (taken.contains(node->name)) node->name = fmt::format("{}.{}", stem, ++number);
    taken.insert(node->name);
  }
}

class PartMaker {
 public:
  PartMaker(const Character& character, const Layers& initial, const Offer& offer, const Host& host)
      : character_(character),
        wardrobe_(character.wardrobe()),
        initial_(initial),
        offer_(offer),
        host_(host),
        effects_(wardrobe_, initial, offer) {}

  Parted run(Diagnostics& log, const AlphaModeOf& alpha_mode_of) {
    const Outfit first = dress(wardrobe_, initial_, {}, Cutting::note).outfit;
    for (int member = 0; member < std::ssize(first.members); ++member) merge_member(first, member);
    const std::size_t initial_members = merged_.outfit.members.size();
    for (int wearable = 0; wearable < std::ssize(effects_.wearables()); ++wearable) {
      for (const FileMesh& mesh : effects_.wearables()[wearable].body->meshes) add_mesh(wearable, mesh);
    }
    add_stances();
    if (effects_.changes_speed()) log.note("left out the Speed of choices, since a clip's length is part of the match");
    Flattened made = flatten_dressed(character_, merged_, names_, log, alpha_mode_of, host_);
    make_names_unique(made.model.nodes, result_.parts);
    result_.model = std::move(made.model);
    result_.initial_nodes = made.nodes_up_to[initial_members - 1];
    return std::move(result_);
  }

 private:
  /// The member of the merged outfit that is placed as this one is. The character's own is always the initial one.
  int merge_member(const Outfit& outfit, int index) {
    std::vector<Member>& members = merged_.outfit.members;
    if (index == 0 && !members.empty()) return 0;
    Member member = outfit.members[index];
    if (index != 0) member.parent = merge_member(outfit, member.parent);
    std::vector<int>& alike = members_by_link_[{member.parent, member.link}];
    for (const int known : alike) {
      if (members[known].transform == member.transform && members[known].speed == member.speed) return known;
    }
    const auto renumber = [&](int& joint) {
      if (joint == none) return;
      const auto owner = std::ranges::upper_bound(outfit.members, joint, {}, &Member::first_joint) - 1;
      joint += members[merge_member(outfit, static_cast<int>(owner - outfit.members.begin()))].first_joint -
               owner->first_joint;
    };
    renumber(member.anchor);
    std::ranges::for_each(member.shared_joints, renumber);
    member.first_joint = merged_.outfit.joint_count;
    merged_.outfit.joint_count += static_cast<int>(member.body->rig.size());
    members.push_back(std::move(member));
    return alike.emplace_back(static_cast<int>(members.size()) - 1);
  }

  /// Calls `visit(dressed, when)` for one outfit of each combination of groups.
  void for_each_combination(const ValueGroups& groups, const auto& visit) {
    std::size_t count = 1;
    std::map<int, std::size_t> counts;
    for (const auto& [layer, values] : groups)
      count = std::min(count * (counts[layer] = values.size()), 2 * most_combinations);
    combinations_ += count;
    if (combinations_ > most_combinations)
      refuse_wardrobe(wardrobe_.bundle, "combinations that change its meshes", most_combinations, counts);
    for (std::size_t number = 0; number < count; ++number) {
      host_.check_cancelled();
      Layers layers = initial_;
      for (const int layer : offer_ | std::views::keys) layers[layer] = 0;
      Case when;
      for (std::size_t rest = number; const auto& [layer, values] : groups) {
        layers[layer] = (when[layer] = values[rest % values.size()]).front();
        rest /= values.size();
      }
      visit(dress(wardrobe_, layers, {}, Cutting::note), when);
    }
  }

  [[nodiscard]] bool is_member(int wearable, const Outfit& outfit, int member) const {
    const Wearable& wanted = effects_.wearables()[wearable];
    return outfit.members[member].link == wanted.link &&
           (wanted.link == nullptr || is_member(wanted.parent, outfit, outfit.members[member].parent));
  }

  void cut(Piece& piece, const Cut& how, int wearable) const {
    apply_cut(how, *required(wardrobe_.bundle.shapes, how.file.text), effects_.wearables()[wearable].body->skeleton,
              piece);
  }

  [[nodiscard]] std::vector<Region> regions_of(int wearable, const FileMesh& mesh, const Part& part) const {
    const Primitive& whole = *part.primitive;
    std::vector<std::set<int>> layers(whole.indices.size() / 3);
    std::vector<std::pair<const Cut*, std::vector<bool>>> touches;
    for (const auto& [how, makers] : effects_.cuts_on(effects_.wearables()[wearable].layer())) {
      Piece piece{&mesh, &part};
      cut(piece, *how, wearable);
      if (!piece.edited) continue;
      const std::vector<bool>& touched = touches.emplace_back(how, touched_triangles(whole, piece.primitive())).second;
      for (std::size_t triangle = 0; triangle < layers.size(); ++triangle) {
        if (touched[triangle]) layers[triangle].insert_range(makers);
      }
    }
    std::map<std::set<int>, Region> regions;
    for (std::size_t triangle = 0; triangle < layers.size(); ++triangle) {
      Region& region = regions[layers[triangle]];
      region.indices.append_range(std::span(whole.indices).subspan(3 * triangle, 3));
      for (const auto& [how, touched] : touches) {
        if (touched[triangle]) region.cuts.insert(how);
      }
    }
    return {std::from_range, regions | std::views::values};
  }

  [[nodiscard]] Sightings<Look> looks_of(int wearable, const FileMesh& mesh, const Part& part, const Region& region) {
    Sightings<Look> looks;
    for_each_combination(effects_.on(wearable, &mesh, region.cuts), [&](const Dressed& dressed, const Case& when) {
      for (const Emitter& emitter : dressed.outfit.emitters) {
        if (!std::ranges::contains(merged_.outfit.emitters, emitter.resource, &Emitter::resource))
          merged_.outfit.emitters.push_back({emitter.resource});  // Only to be noted as left out.
      }
      for (const Piece& piece : dressed.pieces) {
        const int member = dressed.outfit.meshes[piece.visible].member;
        if (piece.part != &part || !is_member(wearable, dressed.outfit, member)) continue;
        Look look{merge_member(dressed.outfit, member), piece.textures, piece.effect};
        for (const Cut* each : piece.cuts) {
          const Cut* how = effects_.representative(each);
          if (region.cuts.contains(how) && !std::ranges::contains(look.cuts, how)) look.cuts.push_back(how);
        }
        looks.add(look, when);
      }
    });
    return looks;
  }

  void add_mesh(int wearable, const FileMesh& mesh) {
    std::map<std::pair<int, Condition>, std::vector<Piece>> by_node;
    for (const Part& part : mesh.parts) {
      for (const Region& region : regions_of(wearable, mesh, part)) {
        for (auto& [look, when] : looks_of(wearable, mesh, part, region)) {
          Piece piece{&mesh, &part, look.textures, look.effect, Surface{*part.primitive, part.rest}};
          piece.edited->primitive.indices = region.indices;
          for (const Cut* how : look.cuts) cut(piece, *how, wearable);
          if (piece.primitive().indices.empty()) continue;
          drop_unused_vertices(piece.edited->primitive);
          piece.edited->rest = {};
          when = simplified(std::move(when), offer_);
          count_part(when, piece.primitive().indices.size() / 3);
          by_node[{look.member, std::move(when)}].push_back(std::move(piece));
        }
      }
    }
    for (auto& [key, pieces] : by_node) {
      const auto& [member, when] = key;
      for (Piece& piece : pieces) piece.visible = static_cast<int>(names_.size());
      merged_.pieces.append_range(pieces | std::views::as_rvalue);
      merged_.outfit.meshes.push_back({.name = mesh.name, .member = member});
      const bool is_optional = !when.front().empty();
      names_.push_back(is_optional ? fmt::format("{}#{}", mesh.name, result_.parts.size() + 1) : "");
      if (is_optional) result_.parts.push_back({names_.back(), when});
    }
  }

  void count_part(const Condition& when, std::size_t triangles) {
    for (const int layer : when.front() | std::views::keys) {
      ++parts_by_layer_[layer];
      triangles_by_layer_[layer] += triangles;
    }
    if (when.front().empty()) return;
    if (++parts_ > most_parts) refuse_wardrobe(wardrobe_.bundle, "parts", most_parts, parts_by_layer_);
    triangles_ += triangles;
    if (triangles_ > most_outfit_triangles)
      refuse_wardrobe(wardrobe_.bundle, "triangles", most_outfit_triangles, triangles_by_layer_);
  }

  void add_stances() {
    const Transform usual = merged_.outfit.members.front().transform;
    Sightings<Transform> transforms;
    for_each_combination(effects_.on(0, nullptr, {}), [&](const Dressed& dressed, const Case& when) {
      if (const Transform& own = dressed.outfit.members.front().transform; own != usual) transforms.add(own, when);
    });
    for (auto& [transform, when] : transforms)
      result_.stances.push_back(
          {to_matrix(transform) * glm::inverse(to_matrix(usual)), simplified(std::move(when), offer_)});
  }

  const Character& character_;
  const Wardrobe& wardrobe_;
  const Layers& initial_;
  const Offer& offer_;
  const Host& host_;
  ChoiceEffects effects_;
  Dressed merged_;                  ///< Every member and piece of every outfit, as if worn at once.
  std::vector<std::string> names_;  ///< By mesh of that; empty for one that is always drawn.
  std::map<std::pair<int, const Link*>, std::vector<int>> members_by_link_;
  std::size_t combinations_ = 0, parts_ = 0, triangles_ = 0;
  std::map<int, std::size_t> parts_by_layer_, triangles_by_layer_;
  Parted result_;
};

}  // namespace

bool holds(const Condition& condition, const Layers& layers) {
  return std::ranges::any_of(condition, [&](const Case& each) {
    return std::ranges::all_of(
        each, [&](const auto& entry) { return std::ranges::contains(entry.second, layers.at(entry.first)); });
  });
}

Parted make_parts(const Character& character, const Layers& initial, const Offer& offer, Diagnostics& log,
                  const AlphaModeOf& alpha_mode_of, const Host& host) {
  Layers layers = initial;
  layers.resize(character.settings().layers);
  return PartMaker(character, layers, offer, host).run(log, alpha_mode_of);
}

}  // namespace gg::fo3d
