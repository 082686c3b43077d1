#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "greengames/game/fields.hpp"

/// vestuarios/<id>.json: which nodes of a character's models each outfit draws.
namespace gg::game {

inline constexpr int wardrobe_format = 1;

/// For each of a wardrobe's layers, the index of its value.
using Outfit = std::vector<int>;

struct Wardrobe {
  struct Value {
    std::string name;
    int number = 0;
  };
  struct Layer {
    std::string name;
    int number = 0;
    std::vector<Value> values{1};  ///< The first is the empty layer, which has no name.
    int initial = 0;
  };
  /// It holds where the layer has one of the values. Both are indices.
  struct Clause {
    int layer = 0;
    std::vector<int> values;
  };
  /// It holds where all the clauses of any of its cases do.
  using Condition = std::vector<std::vector<Clause>>;
  struct Part {
    std::string node;
    Condition when;
  };
  /// It moves the whole model.
  struct Stance {
    mat4 matrix{1};
    Condition when;
  };

  std::vector<std::string> models;  ///< The ids of those that hold the parts which the character's own lacks.
  std::vector<Layer> layers;
  std::vector<Part> parts;  ///< Any other node is always drawn.
  std::vector<Stance> stances;

  [[nodiscard]] Outfit initial() const;
  /// Of the first stance that holds, or the identity.
  [[nodiscard]] mat4 stance_of(const Outfit& outfit) const;
};

[[nodiscard]] bool holds(const Wardrobe::Condition& condition, const Outfit& outfit);

/// Faults go to `problems` (GB747, and GB781 for a later format).
[[nodiscard]] Wardrobe read_wardrobe(std::string_view text, const std::string& file, Diagnostics& problems);

[[nodiscard]] std::string write_wardrobe(const Wardrobe& wardrobe);

/// Reads `capas`, which names layers and values or gives their numbers. The others keep their initial values.
[[nodiscard]] Outfit read_outfit(Json layers, const Wardrobe& wardrobe, const Fields& read);

}  // namespace gg::game
