#include "greengames/view/player/overlay.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

#include "greengames/platform/opengl/context.hpp"
#include "greengames/view/player/internal/font.hpp"

namespace gg::view {
namespace {

void set_style(ImGuiStyle& style) {
  style.FontSizeBase = 15;
  style.WindowPadding = {12, 10};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {8, 5};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
  const auto paint = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = color;
  };
  paint({0.10F, 0.115F, 0.13F, 1}, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  paint({0.18F, 0.205F, 0.23F, 1}, {ImGuiCol_FrameBg, ImGuiCol_TitleBgActive});
#if IMGUI_VERSION_NUM >= 19280
  style.Colors[ImGuiCol_CheckboxSelectedBg] = style.Colors[ImGuiCol_FrameBg];
#endif
  paint({0.24F, 0.28F, 0.31F, 1}, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Separator});
  paint({0.14F, 0.42F, 0.28F, 1}, {ImGuiCol_Button, ImGuiCol_Header});
  paint({0.18F, 0.53F, 0.35F, 1},
        {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
         ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
  paint({good_color.r, good_color.g, good_color.b, 1},
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_NavCursor});
}

}  // namespace

Overlay::Overlay() : hosts_context_(ImGui::GetCurrentContext()), context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  ImFontConfig font;
  font.FontDataOwnedByAtlas = false;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only reads what it does not own.
  io.Fonts->AddFontFromMemoryTTF(const_cast<std::uint8_t*>(font_file().data()), static_cast<int>(font_file().size()), 0,
                                 &font);
  set_style(ImGui::GetStyle());
  if (!ImGui_ImplOpenGL3_Init(glsl_version())) refuse_opengl("Dear ImGui cannot load its functions");
}

Overlay::~Overlay() {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context_);
  ImGui::SetCurrentContext(hosts_context_);
}

void Overlay::begin(const Target& target, float seconds_passed, float scale) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {target.area().width / scale, target.area().height / scale};
  io.DisplayFramebufferScale = {scale, scale};
  io.DeltaTime = std::max(seconds_passed, 1e-4F);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Overlay::end(const Target& target) {
  ImGui::Render();
  target.bind_finished();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

CaptionWriter imgui_captions() {
  return [overlay = std::shared_ptr<Overlay>()](const Target& target, std::string_view text, vec2 corner,
                                                float font_size) mutable {
    if (!overlay) overlay = std::make_shared<Overlay>();
    overlay->begin(target, 0);
    draw_label(text, corner, vec2(0), font_size);
    overlay->end(target);
  };
}

void draw_label(std::string_view text, vec2 position, vec2 pivot, float font_size, float opacity) {
  if (text.empty()) return;
  const vec2 padding(font_size * 0.4F, font_size * 0.2F);
  const float width = ImGui::GetIO().DisplaySize.x - 4 * padding.x;
  const char* end = text.data() + text.size();
  const ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(font_size, FLT_MAX, width, text.data(), end);
  const vec2 size = vec2(extent.x, extent.y) + 2.F * padding, corner = glm::round(position - size * pivot);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({corner.x, corner.y}, {corner.x + size.x, corner.y + size.y},
                     ImColor(0.08F, 0.1F, 0.12F, 0.75F * opacity), padding.y);
  list.AddText(ImGui::GetFont(), font_size, {corner.x + padding.x, corner.y + padding.y},
               ImColor(1.F, 1.F, 1.F, opacity), text.data(), end, width);
}

void draw_text(std::string_view text) {
  if (text.empty()) return;
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
}

void draw_text(std::string_view text, vec3 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, {color.r, color.g, color.b, 1});
  draw_text(text);
  ImGui::PopStyleColor();
}

}  // namespace gg::view
