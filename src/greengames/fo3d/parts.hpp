#pragma once

#include <map>
#include <string>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/transparency.hpp"

/// Many outfits as one model, of which each outfit draws some nodes. Wearing one then needs no composing.
namespace gg::fo3d {

/// The layers that may change, each with the values that it may take, rising. Zero is among them.
using Offer = std::map<int, std::vector<int>>;

/// It holds where each layer that it names has one of those values.
using Case = std::map<int, std::vector<int>>;
/// It holds where any of its cases does.
using Condition = std::vector<Case>;

[[nodiscard]] bool holds(const Condition& condition, const Layers& layers);

/// A mesh, or the stretch of one that some cuts reach, with one texture and one set of cuts.
struct OptionalPart {
  std::string node;
  Condition when;
};

/// How a choice's `Root` moves the whole model.
struct Stance {
  mat4 matrix{1};
  Condition when;
};

struct Parted {
  /// As `flatten` makes one. No two nodes have one name, and those that `parts` leaves out are always drawn.
  Model model;
  int initial_nodes = 0;  ///< So many of its first nodes are the joints of the initial outfit.
  std::vector<OptionalPart> parts;
  std::vector<Stance> stances;  ///< At most one holds.
};

inline constexpr std::size_t most_parts = 4096;
inline constexpr std::size_t most_combinations = 200'000;  ///< Summed over meshes, of the values that change each.

/// Every outfit that differs from `initial` only by values of `offer`, which has those of `initial` too.
/// Throws FO504 past those limits, naming the layers that weigh most.
[[nodiscard]] Parted make_parts(const Character& character, const Layers& initial, const Offer& offer, Diagnostics& log,
                                const AlphaModeOf& alpha_mode_of = {}, const Host& host = {});

}  // namespace gg::fo3d
