#include "greengames/view/player/internal/screens.hpp"

#include <fmt/ranges.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "greengames/view/player/internal/controls.hpp"
#include "greengames/view/player/overlay.hpp"

namespace gg::view {
namespace {

constexpr float hint_seconds = 6;
constexpr float scroll_speed = 600;  ///< Pixels a second.

constexpr std::size_t most_faults_shown = 5;

/// A job, and what does it on a keyboard or a mouse, and on a gamepad.
using ControlRow = std::array<std::string, 3>;

/// The usual jobs, with only the controls that no action has taken; then the actions.
std::vector<ControlRow> control_rows(const std::vector<game::Action>& actions) {
  const auto free = [&](std::initializer_list<const char*> names) {
    std::vector<std::string> labels;
    for (const char* name : names) {
      const game::Control control = game::control_named(name).value_or(game::Control());
      if (!is_bound(actions, control)) labels.push_back(game::label_of(control));
    }
    return fmt::to_string(fmt::join(labels, " "));
  };
  const std::string drag = !free({"raton1"}).empty()   ? "drag"
                           : !free({"raton2"}).empty() ? "right drag"
                                                       : "middle drag";
  std::vector<ControlRow> rows{{"walk", free({"W", "A", "S", "D"}).size() == 7 ? "W A S D" : "arrows", "left stick"},
                               {"jump", free({"Espacio"}), free({"mandoA"})},
                               {"look", drag, "right stick"},
                               {"credits", free({"C"}), free({"mandoBack"})},
                               {"pause", free({"Esc"}), free({"mandoStart"})}};
  for (const game::Action& action : actions) {
    ControlRow& row = rows.emplace_back(ControlRow{action.name});
    for (const game::Control control : action.controls) {
      std::string& cell = row[control.device <= game::Control::Device::mouse ? 1 : 2];
      cell += (cell.empty() ? "" : " or ") + game::label_of(control);
    }
  }
  return rows;
}

/// The opacity of something that lasts `seconds` and then fades in half a second.
float fade(float age, float seconds) { return std::clamp((seconds - age) * 2 + 1, 0.F, 1.F); }

/// One that the player has not asked for waits for an arrow key, so that a jump presses none of its buttons.
void begin_panel(const char* id, std::string_view title, bool was_asked_for = true) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 110));
  const float width = std::min(480.F, screen.x);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y * 0.9F});
  ImGui::Begin(id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  if (ImGui::IsWindowAppearing()) ImGui::SetNavCursorVisible(was_asked_for);
  ImGui::PushFont(nullptr, 24);
  draw_text(title);
  ImGui::PopFont();
  ImGui::Separator();
}

bool wide_button(const char* label) { return ImGui::Button(label, {-FLT_MIN, 30}); }

void offer_entries(const PlayOptions& options, Chosen& chosen) {
  for (const MenuEntry& entry : options.entries) {
    if (wide_button(entry.label.c_str())) chosen.act = entry.act;
  }
  if (options.can_quit && wide_button("Quit")) chosen.screen = Screen::quit;
}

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

void draw_controls(const game::Manifest& manifest) {
  if (!ImGui::BeginTable("controls", 3, ImGuiTableFlags_SizingStretchProp)) return;
  std::vector<ControlRow> rows = control_rows(manifest.actions);
  rows.push_back({"full screen", "F11"});
  for (const ControlRow& row : rows) {
    for (const std::string& cell : row) {
      ImGui::TableNextColumn();
      draw_text(cell, dim_color);
    }
  }
  ImGui::EndTable();
}

}  // namespace

void draw_message(const world::World& world) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const world::Line& message = world.message();
  const float reading_seconds = 3 + message.text.size() / 15.F;
  draw_label(message.text, {screen.x / 2, screen.y * 0.06F}, {0.5F, 0}, std::clamp(screen.y / 26, 15.F, 40.F),
             fade((world.tick() - message.tick) * world::tick_seconds, reading_seconds));
}

void draw_status(std::string_view text, float opacity) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  draw_label(text, {screen.x / 2, screen.y - 10}, {0.5F, 1}, 15, opacity);
}

void draw_hint(const game::Manifest& manifest, float seconds) {
  const float opacity = fade(seconds, hint_seconds + manifest.actions.size());
  if (opacity == 0) return;
  const std::vector<ControlRow> rows = control_rows(manifest.actions);
  const std::size_t usual = rows.size() - manifest.actions.size();
  std::string text;
  for (std::size_t row = usual; row < rows.size(); ++row) {
    text += fmt::format("{}: {}\n", rows[row][1].empty() ? rows[row][2] : rows[row][1], rows[row][0]);
  }
  for (const auto& [job, keys, buttons] : std::span(rows).first(usual)) {
    if (!keys.empty()) text += fmt::format("{}: {}    ", keys, job);
  }
  draw_status(text.substr(0, text.find_last_not_of(' ') + 1), opacity);
}

Chosen draw_menu(Screen screen, const game::Game& game, const PlayOptions& options) {
  Chosen chosen{screen};
  if (screen == Screen::credits) {
    begin_panel("credits", game.manifest.title + ": credits");
    if (wide_button("Continue")) chosen.screen = Screen::game;
    draw_credits(game);
  } else {
    begin_panel("pause", game.manifest.title);
    if (wide_button("Continue")) chosen.screen = Screen::game;
    if (wide_button("Credits")) chosen.screen = Screen::credits;
    offer_entries(options, chosen);
    draw_controls(game.manifest);
  }
  ImGui::End();
  return chosen;
}

Chosen draw_faults(std::span<const Diagnostic> faults, const PlayOptions& options) {
  Chosen chosen;
  begin_panel("failure", "The game has stopped", false);
  for (const Diagnostic& fault : faults.first(std::min(faults.size(), most_faults_shown))) {
    draw_text(describe(fault), error_color);
  }
  if (faults.size() > most_faults_shown) draw_text(fmt::format("and {} more", faults.size() - most_faults_shown));
  if (options.follows_files) draw_text("Mend the file and save it, and the game goes on from here.", dim_color);
  offer_entries(options, chosen);
  ImGui::End();
  return chosen;
}

}  // namespace gg::view
