#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gg::fo3d {

inline constexpr std::string_view state_enum = "CritterStateAnim";
inline constexpr std::string_view action_enum = "CritterActionAnim";
/// Where a project declares this enum, its names also stand for layers in `parse_layers`.
inline constexpr std::string_view layer_enum = "Layer";

inline constexpr int most_layers = 1024;
inline constexpr int most_texture_slots = 64;
inline constexpr int most_bones_per_batch = 4096;

/// The built-in states and actions that the runtime itself asks for.
namespace states {
inline constexpr int no_state = 0, unarmed = 1;
}
namespace actions {
inline constexpr int idle = 1, walk = 3, run = 5, walk_back = 15, run_back = 16, turn_right = 17, turn_left = 18;
}

using Enum = std::map<std::string, int, std::less<>>;
using Enums = std::map<std::string, Enum, std::less<>>;

[[nodiscard]] Enums built_in_enums();

/// What `fo3d.json` holds. Angles are in degrees; speeds are in any one unit that the host chooses.
struct Settings {
  Enums enums = built_in_enums();
  bool closed_states = false;  ///< The project extends the enum, so no other number is a state.
  bool closed_actions = false;
  bool metres = false;  ///< Whether sources are converted to metres and Y up, or keep their own numbers.
  int layers = 30;
  int texture_slots = 8;
  int bones_per_batch = 54;
  float least_extent = 0.01F;  ///< Of a mesh file that is attached directly.
  float most_extent = 50;
  std::string head_bone;
  std::vector<std::string> leg_bones;
  float transition_ms = 150;
  float turn_angle = 100;
  float body_turn_factor = 0.6F;
  float head_turn_factor = 0.4F;
  float walk_base_speed = 60;
  float run_start_speed = 80;
  float run_base_speed = 120;
};

/// The first name that an enum has for `value`, or empty.
[[nodiscard]] std::string name_in(const Settings& settings, std::string_view enum_name, int value);

/// A layer's name in `layer_enum`, and that of one of its values in the enum that is called as the layer is; or else
/// the number.
[[nodiscard]] std::string layer_name(const Settings& settings, int layer);
[[nodiscard]] std::string value_name(const Settings& settings, int layer, int value);
/// A member's first name, or else its number.
[[nodiscard]] std::string name_or_number(const Settings& settings, std::string_view enum_name, int value);

/// A finite number as descriptions write it: `-2`, `1e3`, `0x10` or `1.5f`.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// A number (losing its fraction), `true`, `false`, `Enum::Name` or `Enum.Name`; or a bare name of `usual_enum`.
[[nodiscard]] std::optional<int> parse_integer(std::string_view word, const Settings& settings,
                                               std::string_view usual_enum = {});

/// Every `Enum::Name`, for suggestions.
[[nodiscard]] std::vector<std::string> enum_spellings(const Settings& settings);

/// Each layer's value, by index. Zero is empty, and so are the layers past the end.
using Layers = std::vector<int>;

/// Reads an integer that a user typed as `parse_integer` does, or throws GB803.
[[nodiscard]] int parse_argument(std::string_view word, const Settings& settings, std::string_view usual_enum);

/// Reads `1=2,Layer::Hat=1` into one value for each of the project's layers. Throws GB803, or FO500
/// for a layer that the project lacks.
[[nodiscard]] Layers parse_layers(std::string_view text, const Settings& settings);

}  // namespace gg::fo3d
