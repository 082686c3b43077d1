#pragma once

#include <map>
#include <set>
#include <vector>

#include "greengames/fo3d/internal/wardrobe.hpp"
#include "greengames/fo3d/parts.hpp"

/// Which choices can change one piece of an outfit. It may name too many, but never too few.
namespace gg::fo3d {

/// A model that some outfit wears, at one place among the attachments.
struct Wearable {
  const Body* body = nullptr;
  const Link* link = nullptr;  ///< Null for the character's own.
  int parent = none;
  std::map<int, int> needs;  ///< The values of the layers that it is worn under.

  [[nodiscard]] int layer() const { return link == nullptr ? 0 : link->layer; }
};

/// For each layer that matters, its values in groups that all act alike.
using ValueGroups = std::map<int, std::vector<std::vector<int>>>;

class ChoiceEffects {
 public:
  ChoiceEffects(const Wardrobe& wardrobe, const Layers& initial, const Offer& offer);

  /// Parents first.
  [[nodiscard]] const std::vector<Wearable>& wearables() const { return wearables_; }
  /// One for all the cuts that differ only in where they are written and which layers they reach.
  [[nodiscard]] const Cut* representative(const Cut* cut) const { return representatives_.at(cut); }
  /// The representatives of the cuts that can reach a layer, each with the offered layers that make it.
  [[nodiscard]] std::vector<std::pair<const Cut*, std::set<int>>> cuts_on(int layer) const;
  /// Whether a choice changes the speed of the character's own clips.
  [[nodiscard]] bool changes_speed() const;

  /// For a mesh of which only `cuts` touch the stretch in question; or, without one, for the model's own transform.
  [[nodiscard]] ValueGroups on(int wearable, const FileMesh* mesh, const std::set<const Cut*>& cuts) const;

 private:
  /// A link that modifies one wearable.
  struct Site {
    int wearable;
    const Link* link;
    std::map<int, int> needs;
  };

  [[nodiscard]] bool can_add(const std::map<int, int>& needs, const Link& link) const;
  void add(const Wearable& wearable, int depth);
  [[nodiscard]] std::string effect_of(const Site& site, std::span<const int> chain, const FileMesh* mesh,
                                      const std::set<const Cut*>& cuts) const;

  const Wardrobe& wardrobe_;
  const Layers& initial_;
  const Offer& offer_;
  std::vector<Wearable> wearables_;
  std::vector<Site> sites_;
  std::vector<bool> inherits_;  ///< By wearable, whether it may take a texture from its parent.
  std::vector<const Cut*> distinct_cuts_;
  std::map<const Cut*, const Cut*> representatives_;
};

/// Throws FO504. `counts` has a number of `what` for each layer.
[[noreturn]] void refuse_wardrobe(const Bundle& bundle, std::string_view what, std::size_t limit,
                                  const std::map<int, std::size_t>& counts);

}  // namespace gg::fo3d
