#include "greengames/view/player/internal/screens.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>

#include "greengames/view/player/overlay.hpp"

namespace gg::view {
namespace {

constexpr float hint_seconds = 6;
constexpr float scroll_speed = 600;  ///< Pixels a second.

constexpr std::array<std::array<const char*, 3>, 6> control_rows{{{"Walk", "W A S D or arrows", "left stick"},
                                                                  {"Jump", "Space", "A"},
                                                                  {"Look", "drag, Q E, wheel", "right stick"},
                                                                  {"Pause", "Esc", "Start"},
                                                                  {"Credits", "C", "Back"},
                                                                  {"Full screen", "F11", ""}}};

/// The opacity of something that lasts `seconds` and then fades in half a second.
float fade(float age, float seconds) { return std::clamp((seconds - age) * 2 + 1, 0.F, 1.F); }

void begin_panel(const char* id, std::string_view title) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 110));
  const float width = std::min(480.F, screen.x);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y * 0.9F});
  ImGui::Begin(id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  if (ImGui::IsWindowAppearing()) ImGui::SetNavCursorVisible(true);
  ImGui::PushFont(nullptr, 24);
  draw_text(title);
  ImGui::PopFont();
  ImGui::Separator();
}

bool wide_button(const char* label) { return ImGui::Button(label, {-FLT_MIN, 30}); }

void draw_credits(const game::Game& game) {
  const auto held = [](ImGuiKey key, ImGuiKey button) {
    return ImGui::IsKeyDown(key) || ImGui::IsKeyDown(button) ? 1 : 0;
  };
  const int direction =
      held(ImGuiKey_DownArrow, ImGuiKey_GamepadDpadDown) - held(ImGuiKey_UpArrow, ImGuiKey_GamepadDpadUp);
  if (direction != 0) ImGui::SetScrollY(ImGui::GetScrollY() + direction * scroll_speed * ImGui::GetIO().DeltaTime);
  if (game.credits.empty()) draw_text("This game lists no credits.", dim_color);
  for (const game::Credit& credit : game.credits) {
    ImGui::Spacing();
    draw_text(credit.title.empty() ? credit.resource : credit.title, good_color);
    draw_text(credit.author + ", " + (credit.license == "propia" ? "own work" : credit.license));
    draw_text(credit.origin, dim_color);
    draw_text(credit.changes, dim_color);
  }
}

void draw_controls() {
  if (!ImGui::BeginTable("controls", 3, ImGuiTableFlags_SizingStretchProp)) return;
  for (const auto& row : control_rows) {
    for (const char* cell : row) {
      ImGui::TableNextColumn();
      ImGui::TextDisabled("%s", cell);
    }
  }
  ImGui::EndTable();
}

}  // namespace

void draw_messages(const world::World& world, bool replaying) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const world::Line& message = world.message();
  const float reading_seconds = 3 + message.text.size() / 15.F;
  draw_label(message.text, {screen.x / 2, screen.y * 0.06F}, {0.5F, 0}, std::clamp(screen.y / 26, 15.F, 40.F),
             fade((world.tick() - message.tick) * world::tick_seconds, reading_seconds));
  draw_label(replaying ? "Replay" : "W A S D walk   Space jump   drag to look   C credits   Esc pause",
             {screen.x / 2, screen.y - 10}, {0.5F, 1}, 15,
             replaying ? 1 : fade(world.tick() * world::tick_seconds, hint_seconds));
}

Screen draw_menu(Screen screen, const game::Game& game) {
  Screen chosen = screen;
  if (screen == Screen::credits) {
    begin_panel("credits", game.manifest.title + ": credits");
    if (wide_button("Continue")) chosen = Screen::game;
    draw_credits(game);
  } else {
    begin_panel("pause", game.manifest.title);
    if (wide_button("Continue")) chosen = Screen::game;
    if (wide_button("Credits")) chosen = Screen::credits;
    if (wide_button("Quit")) chosen = Screen::quit;
    draw_controls();
  }
  ImGui::End();
  return chosen;
}

bool draw_failure(const Diagnostic& failure) {
  begin_panel("failure", "The game has stopped");
  draw_text(describe(failure), error_color);
  const bool dismissed = wide_button("Quit");
  ImGui::End();
  return dismissed;
}

}  // namespace gg::view
