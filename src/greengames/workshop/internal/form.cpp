#include "greengames/workshop/internal/form.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "greengames/convert/clip_names.hpp"
#include "greengames/profile/contract.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/view/player/overlay.hpp"
#include "greengames/workshop/internal/widgets.hpp"

namespace gg::workshop {
namespace {

constexpr float least_height = 1e-6F, most_height = 1e6F;

/// A decimal comma is as good as a point.
std::optional<float> parse_height(std::string text) {
  std::ranges::replace(text, ',', '.');
  std::erase(text, ' ');
  float height = 0;
  const bool whole = std::from_chars(text.data(), text.data() + text.size(), height).ptr == text.data() + text.size();
  return whole && height >= least_height && height <= most_height ? std::optional(height) : std::nullopt;
}

bool check_box(int id, bool& checked) {
  ImGui::PushID(id);
  const bool changed = ImGui::Checkbox("##kept", &checked);
  ImGui::PopID();
  ImGui::SameLine();
  return changed;
}

}  // namespace

void Form::start_over() {
  options_ = {.credit = {.author = options_.credit.author,
                         .license = options_.credit.license,
                         .origin = options_.credit.origin}};
  height_.clear();
  clips_.clear();
  parts_.clear();
  clips_chosen_ = false;
}

void Form::list_contents(const Model& source, const Path& file) {
  std::vector<Clip> named = source.clips;
  convert::name_clips(named, file, profile::contract);
  const std::vector<ClipRow> old_clips = std::exchange(clips_, {});
  std::set<std::string> seen;
  for (const Clip& clip : named) {
    const std::string& wanted = !clip.source.empty() && seen.insert(clip.source).second ? clip.source : clip.name;
    const auto old = std::ranges::find(old_clips, wanted, &ClipRow::wanted);
    clips_.push_back(clips_chosen_ && old != old_clips.end() ? *old : ClipRow{wanted, clip.name});
  }
  const std::vector<std::string> removed = options().remove;
  parts_.clear();
  seen.clear();
  for (const Node& node : source.nodes) {
    if (node.mesh == none || node.name.empty() || !seen.insert(node.name).second) continue;
    parts_.push_back({node.name, !std::ranges::contains(removed, node.name)});
  }
}

void Form::follow(const import::Asset& result) {
  if (clips_chosen_) return;
  for (ClipRow& row : clips_) row.kept = !std::ranges::contains(result.dropped_clips, row.wanted);
}

bool Form::draw_shape() {
  bool changed = ImGui::InputTextWithHint(field("Height"), "its real size", &height_);
  if (!height_.empty() && !parse_height(height_))
    view::draw_text("Write a number above 0, such as 1.8.", view::error_color);
  int turn = static_cast<int>(options_.placement.turn_degrees);
  changed |= ImGui::InputInt(field("Turn"), &turn, 90, 15);
  ImGui::SetItemTooltip("Degrees about Y. The front must follow the blue arrow.");
  options_.placement.turn_degrees = turn % 360;
  int up = std::to_underlying(options_.placement.up);
  changed |= ImGui::Combo(field("Up axis"), &up, "X\0Y\0Z\0");
  options_.placement.up = static_cast<import::Axis>(up);

  constexpr const char* unchanged = "default";
  if (ImGui::BeginCombo(field("Collision"), options_.collision ? name_of(*options_.collision) : unchanged)) {
    using enum game::CollisionType;
    if (ImGui::Selectable(unchanged, !options_.collision)) options_.collision.reset();
    for (const game::CollisionType type : {box, capsule, hull, none}) {
      if (ImGui::Selectable(name_of(type), options_.collision == type)) options_.collision = type;
    }
    ImGui::EndCombo();
  }
  int triangles = static_cast<int>(options_.budget.tightened()[profile::Limit::triangles]);
  changed |= ImGui::SliderInt(field("Triangles"), &triangles, 50, profile::contract[profile::Limit::triangles],
                              "up to %d", ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
  options_.budget.triangles = triangles;
  return changed;
}

bool Form::draw_clips() {
  bool changed = false;
  if (ImGui::SmallButton("Keep none")) {
    for (ClipRow& row : clips_) row.kept = false;
    changed = true;
  }
  for (int index = 0; index < std::ssize(clips_); ++index) {
    ClipRow& row = clips_[index];
    changed |= check_box(index, row.kept);
    ImGui::PushID(index);
    ImGui::SetNextItemWidth(-FLT_MIN);
    changed |= ImGui::InputText("##name", &row.name);
    ImGui::SetItemTooltip("%s", row.wanted.c_str());
    ImGui::PopID();
  }
  clips_chosen_ = clips_chosen_ || changed;
  return changed;
}

bool Form::draw_contents() {
  bool changed = false;
  if (!clips_.empty() && ImGui::TreeNodeEx("Clips to keep, and their names", ImGuiTreeNodeFlags_SpanAvailWidth)) {
    changed |= ImGui::Checkbox("Play on the spot", &options_.in_place);
    changed |= draw_clips();
    ImGui::TreePop();
  }
  if (parts_.size() > 1 && ImGui::TreeNodeEx("Parts to keep", ImGuiTreeNodeFlags_SpanAvailWidth)) {
    for (int index = 0; index < std::ssize(parts_); ++index) {
      changed |= check_box(index, parts_[index].kept);
      view::draw_text(parts_[index].name);
    }
    ImGui::TreePop();
  }
  return changed;
}

void Form::draw_credit() {
  ImGui::InputText(field("Author"), &options_.credit.author);
  ImGui::InputTextWithHint(field("Licence"), "CC-BY-4.0, propia, ...", &options_.credit.license);
  ImGui::InputTextWithHint(field("Title"), "the file's name", &options_.credit.title);
  ImGui::InputText(field("Origin"), &options_.credit.origin);
}

bool Form::draw_destination(const std::string& default_id) {
  bool changed = ImGui::InputTextWithHint(field("Game"), "a folder; or drop one", &game_);
  changed |= ImGui::InputTextWithHint(field("Id"), default_id.c_str(), &options_.id);
  ImGui::Checkbox("Replace an asset with that id", &options_.replace);
  return changed;
}

bool Form::is_complete() const { return !game_.empty() && (height_.empty() || parse_height(height_)); }

import::Options Form::options() const {
  import::Options options = options_;
  options.placement.height = parse_height(height_);
  if (clips_chosen_) {
    options.clips.emplace();
    for (const ClipRow& row : clips_) {
      if (row.kept) options.clips->push_back({row.wanted, slug(row.name)});
    }
  }
  for (const PartRow& part : parts_) {
    if (!part.kept) options.remove.push_back(part.name);
  }
  return options;
}

}  // namespace gg::workshop
