#include "greengames/view/player/internal/imgui_input.hpp"

#include <SDL3/SDL_clipboard.h>
#include <imgui.h>

#include <string>

namespace gg::view {
namespace {

/// The keys that edit text or move the focus.
ImGuiKey key_of(SDL_Keycode key) {
  if (key >= SDLK_A && key <= SDLK_Z) return static_cast<ImGuiKey>(ImGuiKey_A + (key - SDLK_A));
  switch (key) {
    case SDLK_TAB:
      return ImGuiKey_Tab;
    case SDLK_LEFT:
      return ImGuiKey_LeftArrow;
    case SDLK_RIGHT:
      return ImGuiKey_RightArrow;
    case SDLK_UP:
      return ImGuiKey_UpArrow;
    case SDLK_DOWN:
      return ImGuiKey_DownArrow;
    case SDLK_PAGEUP:
      return ImGuiKey_PageUp;
    case SDLK_PAGEDOWN:
      return ImGuiKey_PageDown;
    case SDLK_HOME:
      return ImGuiKey_Home;
    case SDLK_END:
      return ImGuiKey_End;
    case SDLK_INSERT:
      return ImGuiKey_Insert;
    case SDLK_DELETE:
      return ImGuiKey_Delete;
    case SDLK_BACKSPACE:
      return ImGuiKey_Backspace;
    case SDLK_SPACE:
      return ImGuiKey_Space;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
      return ImGuiKey_Enter;
    case SDLK_ESCAPE:
      return ImGuiKey_Escape;
    default:
      return ImGuiKey_None;
  }
}

ImGuiKey key_of(SDL_GamepadButton button) {
  switch (button) {
    case SDL_GAMEPAD_BUTTON_SOUTH:
      return ImGuiKey_GamepadFaceDown;
    case SDL_GAMEPAD_BUTTON_EAST:
      return ImGuiKey_GamepadFaceRight;
    case SDL_GAMEPAD_BUTTON_DPAD_UP:
      return ImGuiKey_GamepadDpadUp;
    case SDL_GAMEPAD_BUTTON_DPAD_DOWN:
      return ImGuiKey_GamepadDpadDown;
    case SDL_GAMEPAD_BUTTON_DPAD_LEFT:
      return ImGuiKey_GamepadDpadLeft;
    case SDL_GAMEPAD_BUTTON_DPAD_RIGHT:
      return ImGuiKey_GamepadDpadRight;
    default:
      return ImGuiKey_None;
  }
}

void send_key(ImGuiKey key, bool down) {
  if (key != ImGuiKey_None) ImGui::GetIO().AddKeyEvent(key, down);
}

}  // namespace

void connect_imgui(std::string& pasted) {
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
  io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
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
      send_key(key_of(static_cast<SDL_GamepadButton>(event.gbutton.button)), event.gbutton.down);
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
