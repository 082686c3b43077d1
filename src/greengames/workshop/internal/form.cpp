#include "greengames/workshop/internal/form.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <set>
#include <utility>

#include "greengames/convert/clip_names.hpp"
#include "greengames/profile/contract.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/view/player/overlay.hpp"
#include "greengames/workshop/internal/widgets.hpp"

namespace gg::workshop {
namespace {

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
  std::ranges::fill(texts_, "");
  destination.start_over();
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
  const std::vector<PartRow> old_parts = std::exchange(parts_, {});
  seen.clear();
  for (const Node& node : source.nodes) {
    if (node.mesh == none || node.name.empty() || !seen.insert(node.name).second) continue;
    const auto old = std::ranges::find(old_parts, node.name, &PartRow::name);
    parts_.push_back({node.name, old == old_parts.end() || old->kept});
  }
}

void Form::follow(const import::Asset& result) {
  if (clips_chosen_) return;
  for (ClipRow& row : clips_) row.kept = !std::ranges::contains(result.dropped_clips, row.wanted);
}

bool Form::draw_typed(bool folded) {
  bool changed = false;
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    const TypedOptions::Field& typed = typed_.fields[i];
    if (typed.folded != folded) continue;
    changed |= ImGui::InputTextWithHint(field(typed.label), typed.hint.c_str(), &texts_[i]);
    ImGui::SetItemTooltip("%s", typed.help.c_str());
  }
  return changed;
}

bool Form::draw_shape() {
  bool changed = draw_typed(false);
  int turn = static_cast<int>(options_.placement.turn_degrees);
  changed |= ImGui::InputInt(field("Turn"), &turn, 90, 15);
  ImGui::SetItemTooltip("Degrees about Y. The front must follow the blue arrow.");
  options_.placement.turn_degrees = turn % 360;
  int up = std::to_underlying(options_.placement.up);
  changed |= ImGui::Combo(field("Up axis"), &up, "X\0Y\0Z\0");
  options_.placement.up = static_cast<import::Axis>(up);

  constexpr const char* unchanged = "default";
  if (destination.is_game() &&
      ImGui::BeginCombo(field("Collision"), options_.collision ? name_of(*options_.collision) : unchanged)) {
    using enum game::CollisionType;
    if (ImGui::Selectable(unchanged, !options_.collision)) options_.collision.reset();
    for (const game::CollisionType type : {box, capsule, hull, compound, none}) {
      if (ImGui::Selectable(name_of(type), options_.collision == type)) options_.collision = type;
    }
    ImGui::EndCombo();
  }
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
    changed |= ImGui::InputTextWithHint("##name", (destination.is_game() ? row.id : row.wanted).c_str(), &row.name);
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
  if (std::ranges::any_of(typed_.fields, &TypedOptions::Field::folded) &&
      ImGui::TreeNodeEx("More options", ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
    changed |= draw_typed(true);
  }
  return changed;
}

void Form::draw_credit() {
  ImGui::InputText(field("Author"), &options_.credit.author);
  ImGui::InputTextWithHint(field("Licence"), "CC-BY-4.0, propia, ...", &options_.credit.license);
  ImGui::InputTextWithHint(field("Title"), "the file's name", &options_.credit.title);
  ImGui::InputText(field("Origin"), &options_.credit.origin);
}

import::Options Form::options(const FileSource& files) const {
  import::Options options = options_;
  destination.apply(options, files);
  if (clips_chosen_) {
    options.clips.emplace();
    for (const ClipRow& row : clips_) {
      const std::string id = row.name.empty() ? row.id : slug(row.name);
      if (row.kept) options.clips->push_back({row.wanted, options.budget.profile.clip_ids ? id : row.name});
    }
  }
  for (const PartRow& part : parts_) {
    if (!part.kept) options.remove.push_back(part.name);
  }
  if (typed_.apply) typed_.apply(texts_, options);
  return options;
}

}  // namespace gg::workshop
