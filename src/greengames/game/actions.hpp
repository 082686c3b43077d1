#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What a game calls the keys and buttons that it uses.
namespace gg::game {

inline constexpr std::size_t max_actions = 32;
inline constexpr std::size_t max_controls = 8;  ///< Of one action.

struct Control {
  enum class Device : std::uint8_t { keyboard, mouse, gamepad, trigger };

  Device device = Device::keyboard;
  /// A key's USB usage, which names its position; or a button's or an axis's number, as SDL has them.
  int code = 0;

  bool operator==(const Control&) const = default;
};

struct Action {
  std::string name;
  std::vector<Control> controls;
};

/// In any letter case, in Spanish or in English: "F", "Espacio", "raton1", "mandoX".
[[nodiscard]] std::optional<Control> control_named(std::string_view name);
/// As a manifest writes them.
[[nodiscard]] std::vector<std::string> control_names();
/// For the player to read: "F", "Space", "left click", "X".
[[nodiscard]] std::string label_of(Control control);

}  // namespace gg::game
