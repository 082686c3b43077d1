#include "greengames/workshop/internal/widgets.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/view/player/overlay.hpp"

namespace gg::workshop {
namespace {

constexpr float label_width = 92;
constexpr ImU32 track_color = IM_COL32(46, 52, 59, 255), within_color = IM_COL32(36, 107, 71, 255),
                reduced_color = IM_COL32(140, 101, 28, 255);

/// Writes one text on the left of the last item and another on its right. The left one gives way.
void write_across(std::string_view left, std::string_view right, ImGuiCol right_color) {
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const float top = (low.y + high.y - ImGui::GetFontSize()) / 2;
  const float split = high.x - 5 - ImGui::CalcTextSize(right.data(), right.data() + right.size()).x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({split, top}, ImGui::GetColorU32(right_color), right.data(), right.data() + right.size());
  list.PushClipRect(low, {split - 4, high.y}, true);
  list.AddText({low.x + 5, top}, ImGui::GetColorU32(ImGuiCol_Text), left.data(), left.data() + left.size());
  list.PopClipRect();
}

void draw_meter(const fit::Usage& usage) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() + 1});
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const bool limited = usage.limit != profile::unlimited;
  const float share = !limited || usage.limit == 0 ? 0 : std::min(static_cast<float>(usage.after) / usage.limit, 1.F);
  const bool reduced = usage.before > usage.limit;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, track_color, 3);
  list.AddRectFilled(low, {std::lerp(low.x, high.x, share), high.y}, reduced ? reduced_color : within_color, 3);
  write_across(info_of(usage.what).name, with_commas(usage.after) + (limited ? " / " + with_commas(usage.limit) : ""),
               ImGuiCol_Text);
  ImGui::SetItemTooltip("The source has %s", with_commas(usage.before).c_str());
}

}  // namespace

WidgetId field(std::string_view label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.data(), label.data() + label.size());
  ImGui::SameLine(std::max(label_width, ImGui::GetItemRectSize().x + 20));
  ImGui::SetNextItemWidth(-FLT_MIN);
  return {fmt::format("##{}", label)};
}

bool choice(int id, std::string_view text, std::string_view detail, bool selected) {
  const std::string row = fmt::format("{}   {}", text, detail);
  const float row_width = ImGui::CalcTextSize(row.c_str()).x, room = ImGui::GetContentRegionAvail().x;
  const bool in_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);  // It grows to fit; a panel does not.
  ImGui::PushID(id);
  const bool clicked = ImGui::Selectable("##choice", selected, 0, {in_popup ? std::max(room, row_width) : room, 0});
  if (!in_popup && row_width > room) ImGui::SetItemTooltip("%s", row.c_str());
  if (selected) ImGui::SetItemDefaultFocus();
  ImGui::PopID();
  write_across(text, detail, selected ? ImGuiCol_Text : ImGuiCol_TextDisabled);
  return clicked;
}

void draw_meters(const import::Asset& asset) {
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 3);
  draw_meter({profile::Limit::bytes, asset.source_bytes, asset.bytes.size(), asset.byte_limit});
  for (const fit::Usage& usage : asset.usage) draw_meter(usage);
  ImGui::PopStyleVar();
  for (const convert::Change& change : asset.changes) {
    const fit::Wording wording = convert::describe(change.what);
    const std::string text = wording.summary + wording.details;
    view::draw_text(change.error ? fmt::format("{} (moves it by up to {:.2g} mm)", text, *change.error * 1000) : text,
                    view::dim_color);
  }
  for (const std::string& note : asset.notes) view::draw_text(note, view::dim_color);
}

void draw_diagnostics(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.items()) {
    constexpr std::array colors{view::dim_color, view::warning_color, view::error_color};
    view::draw_text(describe(diagnostic), colors[std::to_underlying(diagnostic.severity)]);
  }
}

}  // namespace gg::workshop
