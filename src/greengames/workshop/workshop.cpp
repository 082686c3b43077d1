#include "greengames/workshop/workshop.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/view/player/canvas.hpp"
#include "greengames/workshop/internal/open_file.hpp"
#include "greengames/workshop/internal/viewport.hpp"
#include "greengames/workshop/internal/widgets.hpp"

namespace gg::workshop {
namespace {

constexpr float left_width = 250, right_width = 330;
constexpr float import_button_height = 34;

void begin_panel(const char* id, float left, float width) {
  ImGui::SetNextWindowPos({left, 0});
  ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin(id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

class Workshop {
 public:
  Workshop(Window& window, const Options& options, const Host& host)
      : host_(host),
        window_(window),
        canvas_(window, host),
        viewport_(canvas_.textures(), options.shadows),
        opened_(options, canvas_.textures()) {
    window_.start_text_input();
    canvas_.connect_clipboard();
    if (!options.file.empty()) open(options.file);
  }

  std::vector<Path> run() {
    while (canvas_.begin_frame(window_.wait_for_frame())) {
      take_files();
      opened_.update(canvas_.seconds_passed());
      draw_left_panel();
      draw_right_panel();
      draw_viewport();
      canvas_.end_frame(viewport_.scene(), left_width, right_width);
    }
    return opened_.imported;
  }

 private:
  /// A folder becomes the game to import into, and a .json file the profile.
  void open(const Path& path) {
    if (const bool is_game = host_.files().is_folder(path); is_game || lower_extension(path) == ".json") {
      is_game ? opened_.form.destination.set_game(path) : opened_.form.destination.set_profile(path.string());
      if (!opened_.file.empty()) opened_.convert_again();
      return;
    }
    opened_.open(path);
    typed_path_ = path.string();
    show_result_ = !fo3d::is_description_name(typed_path_);
    window_.set_title(printable(path.filename().string()) + " - greengames workshop");
  }

  void take_files() {
    for (const SDL_Event& event : window_.events()) {
      if (event.type == SDL_EVENT_DROP_FILE) open(event.drop.data);
    }
    const Window::Chosen chosen = window_.take_chosen_file();
    if (!chosen.path.empty()) open(chosen.path);
    if (!chosen.failure.empty()) {
      opened_.messages.warning(Code::no_file_dialog, {}, "there is no file dialog: " + chosen.failure,
                               "type the path or drop the file on the window, or install zenity");
    }
  }

  /// The interface takes keys one by one, and on a slow frame can part a letter from its Ctrl.
  [[nodiscard]] bool was_pressed_with_control(SDL_Keycode key) const {
    return std::ranges::any_of(window_.events(), [&](const SDL_Event& event) {
      return event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat && event.key.key == key &&
             (event.key.mod & SDL_KMOD_CTRL) != 0;
    });
  }

  [[nodiscard]] Preview* shown() const {
    return (show_result_ && opened_.result ? opened_.result : opened_.source).get();
  }

  void draw_left_panel() {
    begin_panel("left", 0, left_width);
    ImGui::SetNextItemWidth(-64);
    if (ImGui::InputTextWithHint("##path", "a path, then Enter", &typed_path_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_ElideLeft) &&
        !typed_path_.empty()) {
      open(typed_path_);
    }
    ImGui::SameLine();
    ImGui::SetNextItemShortcut(ImGuiMod_Ctrl | ImGuiKey_O, ImGuiInputFlags_RouteGlobal);
    if (ImGui::Button("Open", {-FLT_MIN, 0})) window_.ask_for_file();
    ImGui::SeparatorText("Show");
    if (ImGui::RadioButton("Source", !show_result_)) show_result_ = false;
    ImGui::SameLine(128);
    if (ImGui::RadioButton("Result", show_result_)) show_result_ = true;
    viewport_.draw_controls();
    if (Preview* preview = shown()) attempt(opened_.messages, [&] { preview->draw_controls(); });
    ImGui::End();
  }

  void draw_right_panel() {
    begin_panel("right", ImGui::GetIO().DisplaySize.x - right_width, right_width);
    ImGui::BeginDisabled(opened_.file.empty());
    ImGui::BeginChild("form", {0, -import_button_height - ImGui::GetStyle().ItemSpacing.y},
                      ImGuiChildFlags_NavFlattened);
    Form& form = opened_.form;
    bool changed = form.destination.draw_target();
    changed |= form.draw_shape();
    changed |= form.draw_contents();
    if (form.destination.is_game()) {
      ImGui::SeparatorText("Credit");
      form.draw_credit();
    }
    ImGui::SeparatorText("Destination");
    changed |= form.destination.draw_place(opened_.file);
    if (changed) opened_.convert_again();
    if (opened_.asset) {
      ImGui::SeparatorText("Limits");
      draw_meters(*opened_.asset);
    }
    ImGui::EndChild();
    ImGui::EndDisabled();

    ImGui::BeginDisabled(!opened_.can_import());
    const bool shortcut = was_pressed_with_control(form.destination.is_game() ? SDLK_I : SDLK_S);
    const char* verb = form.destination.is_game() ? "Import (Ctrl+I)" : "Save (Ctrl+S)";
    if (ImGui::Button(verb, {-FLT_MIN, import_button_height}) || shortcut) opened_.import_now();
    ImGui::EndDisabled();
    ImGui::End();
  }

  /// Diagnostics lie along the bottom of the viewport, where they cannot be missed.
  void draw_messages(vec2 size) {
    const Diagnostics& log = opened_.messages;
    if (opened_.import_summary.empty() && log.items().empty()) return;
    ImGui::SetNextWindowPos({left_width + 8, size.y - 8}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({size.x - 16, 0}, {size.x - 16, size.y * 0.2F});
    ImGui::Begin("messages", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    view::draw_text(opened_.import_summary, view::good_color);
    draw_diagnostics(log);
    ImGui::End();
  }

  void draw_viewport() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const vec2 size(std::max(screen.x - left_width - right_width, 32.F), screen.y);
    Preview* preview = shown();
    const bool is_result = preview != nullptr && preview == opened_.result.get();
    bool arranged = false;
    attempt(opened_.messages, [&] {
      viewport_.arrange(preview, is_result && opened_.form.destination.is_game() ? &opened_.collision : nullptr, size,
                        canvas_.seconds_passed());
      arranged = true;
    });
    if (!arranged) {  // It would fail again on every frame.
      viewport_.arrange(nullptr, nullptr, size, 0);
      (is_result ? opened_.result : opened_.source).reset();
    } else if (preview != nullptr) {
      const vec3 sides = preview->box.size();
      view::draw_label(
          fmt::format("{}: {:.3g} x {:.3g} x {:.3g}", is_result ? "Result" : "Source", sides.x, sides.y, sides.z),
          {left_width + 8, 8}, vec2(0), 15);
    } else if (opened_.file.empty()) {
      view::draw_label("Drop a model or a .fo3d here", {left_width + size.x / 2, size.y / 2}, vec2(0.5F), 18);
    }
    if (const char* activity = opened_.activity()) view::draw_label(activity, {left_width + size.x - 8, 8}, {1, 0}, 15);
    draw_messages(size);
  }

  const Host& host_;
  Window& window_;
  view::Canvas canvas_;
  Viewport viewport_;
  OpenFile opened_;
  std::string typed_path_;
  bool show_result_ = true;
};

}  // namespace

std::vector<Path> run(Window& window, const Options& options, const Host& host) {
  return Workshop(window, options, host).run();
}

}  // namespace gg::workshop
