#pragma once

#include <SDL3/SDL_events.h>

#include <optional>
#include <utility>
#include <vector>

#include "greengames/view/render/camera.hpp"
#include "greengames/view/render/textures.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// A rectangle in ImGui's units.
struct Patch {
  vec2 corner{0};
  vec2 size{0};

  [[nodiscard]] bool holds(vec2 point) const {
    return glm::all(glm::greaterThanEqual(point, corner)) && glm::all(glm::lessThan(point, corner + size));
  }
};

/// Draws a script's texts, bars, pictures and menus with ImGui, and lets the player choose in the newest menu.
class Hud {
 public:
  /// Both outlive it.
  Hud(const game::Game& game, Textures& textures) : game_(game), textures_(textures) {}

  /// `camera` fills `screen`.
  void draw(const world::World& world, const Camera& camera, float fraction, const Patch& screen);

  /// Whether one was last drawn.
  [[nodiscard]] bool has_menu() const { return !entries_.empty(); }
  /// True where the menu took it. `scale` takes the window's coordinates to ImGui's.
  bool handle(const SDL_Event& event, float scale);
  /// Gives each choice once.
  [[nodiscard]] std::optional<world::Choice> take_choice() { return std::exchange(chosen_, std::nullopt); }

 private:
  struct Picture {
    SharedTexture texture;
    vec2 size{1};
    bool sharp = false;
  };

  const Picture& picture(const std::string& id);
  /// `unit` is the length of one of a script's pixels, and `widest` the most that text may take.
  [[nodiscard]] vec2 size_of(const world::HudItem& item, float unit, float widest);
  void draw_item(const world::HudItem& item, const Patch& place, float unit, float alignment);
  void draw_choices(const world::HudItem& menu, const Patch& place, float unit);
  bool move_selection(int steps);
  bool choose();
  bool point_at(vec2 place);

  const game::Game& game_;
  Textures& textures_;
  game::ById<Picture> pictures_;

  // Of the menu that takes input.
  std::string menu_;
  std::vector<std::string> choices_;
  std::vector<Patch> entries_;
  int selected_ = 0;
  int stick_ = 0;  ///< Which way it is pushed, if far enough.
  std::optional<world::Choice> chosen_;
};

}  // namespace gg::view
