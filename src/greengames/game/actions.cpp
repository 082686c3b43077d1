#include "greengames/game/actions.hpp"

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

struct NamedControl {
  std::string name;
  std::string english;
  Control control;
  std::string label = english;
};

std::vector<NamedControl> named_controls() {
  using enum Control::Device;
  // clang-format off
  std::vector<NamedControl> all{
      {"Espacio", "Space", {keyboard, 44}}, {"Intro", "Enter", {keyboard, 40}}, {"Tab", "Tab", {keyboard, 43}},
      {"Esc", "Escape", {keyboard, 41}, "Esc"}, {"Retroceso", "Backspace", {keyboard, 42}},
      {"Mayus", "Shift", {keyboard, 225}}, {"Control", "Ctrl", {keyboard, 224}}, {"Alt", "Alt", {keyboard, 226}},
      {"Arriba", "Up", {keyboard, 82}}, {"Abajo", "Down", {keyboard, 81}},
      {"Izquierda", "Left", {keyboard, 80}}, {"Derecha", "Right", {keyboard, 79}},
      {"raton1", "mouse1", {mouse, 1}, "left click"}, {"raton2", "mouse2", {mouse, 3}, "right click"},
      {"raton3", "mouse3", {mouse, 2}, "middle click"},
      {"mandoA", "padA", {gamepad, 0}, "A"}, {"mandoB", "padB", {gamepad, 1}, "B"},
      {"mandoX", "padX", {gamepad, 2}, "X"}, {"mandoY", "padY", {gamepad, 3}, "Y"},
      {"mandoLB", "padLB", {gamepad, 9}, "LB"}, {"mandoRB", "padRB", {gamepad, 10}, "RB"},
      {"mandoLT", "padLT", {trigger, 4}, "LT"}, {"mandoRT", "padRT", {trigger, 5}, "RT"},
      {"mandoL3", "padL3", {gamepad, 7}, "L3"}, {"mandoR3", "padR3", {gamepad, 8}, "R3"},
      {"mandoBack", "padBack", {gamepad, 4}, "Back"}, {"mandoStart", "padStart", {gamepad, 6}, "Start"},
      {"mandoArriba", "padUp", {gamepad, 11}, "pad up"}, {"mandoAbajo", "padDown", {gamepad, 12}, "pad down"},
      {"mandoIzquierda", "padLeft", {gamepad, 13}, "pad left"},
      {"mandoDerecha", "padRight", {gamepad, 14}, "pad right"}};
  // clang-format on
  const auto add_key = [&](const std::string& name, int usage) { all.push_back({name, name, {keyboard, usage}}); };
  constexpr int usage_of_a = 4, usage_of_f1 = 58;
  for (int usage = usage_of_a; const char key : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890")) {
    add_key({key}, usage++);
  }
  for (int i = 0; i < 10; ++i) add_key('F' + std::to_string(i + 1), usage_of_f1 + i);  // F11 is the window's.
  return all;
}

}  // namespace

std::optional<Control> control_named(std::string_view name) {
  const std::string plain = slug(name);
  for (const NamedControl& known : named_controls()) {
    if (plain == ascii_lower(known.name) || plain == ascii_lower(known.english)) return known.control;
  }
  return std::nullopt;
}

std::vector<std::string> control_names() {
  std::vector<std::string> names;
  for (NamedControl& known : named_controls()) names.push_back(std::move(known.name));
  return names;
}

std::string label_of(Control control) {
  const std::vector<NamedControl> all = named_controls();
  const auto found = std::ranges::find(all, control, &NamedControl::control);
  return found == all.end() ? "" : found->label;
}

}  // namespace gg::game
