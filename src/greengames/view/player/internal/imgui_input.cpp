#include <SDL3/SDL_clipboard.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "greengames/view/player/internal/controls.hpp"

namespace gg::view {
namespace {

/// With the letters, the keys that edit text or move the focus.
// clang-format off
constexpr auto imgui_keys = std::to_array<std::pair<SDL_Keycode, ImGuiKey>>({
    {SDLK_TAB, ImGuiKey_Tab}, {SDLK_LEFT, ImGuiKey_LeftArrow}, {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow}, {SDLK_DOWN, ImGuiKey_DownArrow}, {SDLK_PAGEUP, ImGuiKey_PageUp},
    {SDLK_PAGEDOWN, ImGuiKey_PageDown}, {SDLK_HOME, ImGuiKey_Home}, {SDLK_END, ImGuiKey_End},
    {SDLK_INSERT, ImGuiKey_Insert}, {SDLK_DELETE, ImGuiKey_Delete}, {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_SPACE, ImGuiKey_Space}, {SDLK_RETURN, ImGuiKey_Enter}, {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape}});
constexpr auto imgui_buttons = std::to_array<std::pair<SDL_GamepadButton, ImGuiKey>>({
    {SDL_GAMEPAD_BUTTON_SOUTH, ImGuiKey_GamepadFaceDown}, {SDL_GAMEPAD_BUTTON_EAST, ImGuiKey_GamepadFaceRight},
    {SDL_GAMEPAD_BUTTON_DPAD_UP, ImGuiKey_GamepadDpadUp}, {SDL_GAMEPAD_BUTTON_DPAD_DOWN, ImGuiKey_GamepadDpadDown},
    {SDL_GAMEPAD_BUTTON_DPAD_LEFT, ImGuiKey_GamepadDpadLeft},
    {SDL_GAMEPAD_BUTTON_DPAD_RIGHT, ImGuiKey_GamepadDpadRight}});
// clang-format on

ImGuiKey look_up(const auto& table, auto wanted) {
  const auto found = std::ranges::find(table, wanted, [](const auto& row) { return row.first; });
  return found == table.end() ? ImGuiKey_None : found->second;
}

ImGuiKey key_of(SDL_Keycode key) {
  return key >= SDLK_A && key <= SDLK_Z ? static_cast<ImGuiKey>(ImGuiKey_A + (key - SDLK_A)) : look_up(imgui_keys, key);
}

void send_key(ImGuiKey key, bool down) {
  if (key != ImGuiKey_None) ImGui::GetIO().AddKeyEvent(key, down);
}

}  // namespace

void connect_imgui() {
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
  io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
}

void connect_imgui_clipboard(std::string& pasted) {
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_ClipboardUserData = &pasted;
  platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { SDL_SetClipboardText(text); };
  platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
    std::string& kept = *static_cast<std::string*>(ImGui::GetPlatformIO().Platform_ClipboardUserData);
    char* text = SDL_GetClipboardText();
    kept = text;
    SDL_free(text);
    return kept.c_str();
  };
}

void send_to_imgui(const SDL_Event& event, float scale) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
      io.AddMousePosEvent(event.motion.x * scale, event.motion.y * scale);
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      io.AddMouseWheelEvent(-event.wheel.x, event.wheel.y);
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (event.button.button == SDL_BUTTON_LEFT) io.AddMouseButtonEvent(ImGuiMouseButton_Left, event.button.down);
      if (event.button.button == SDL_BUTTON_RIGHT) io.AddMouseButtonEvent(ImGuiMouseButton_Right, event.button.down);
      if (event.button.button == SDL_BUTTON_MIDDLE) io.AddMouseButtonEvent(ImGuiMouseButton_Middle, event.button.down);
      break;
    case SDL_EVENT_TEXT_INPUT:
      io.AddInputCharactersUTF8(event.text.text);
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      send_key(ImGuiMod_Ctrl, (event.key.mod & SDL_KMOD_CTRL) != 0);
      send_key(ImGuiMod_Shift, (event.key.mod & SDL_KMOD_SHIFT) != 0);
      send_key(key_of(event.key.key), event.key.down);
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      send_key(look_up(imgui_buttons, static_cast<SDL_GamepadButton>(event.gbutton.button)), event.gbutton.down);
      break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      io.AddFocusEvent(event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
      break;
    default:
      break;
  }
}

}  // namespace gg::view
