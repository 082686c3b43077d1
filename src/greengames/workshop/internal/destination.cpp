#include "greengames/workshop/internal/destination.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/profile/file.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/workshop/internal/widgets.hpp"

namespace gg::workshop {
namespace {

constexpr std::array target_labels{"a game", "any engine (gltf)", "the web (web)", "a game's limits (greengames)",
                                   "a profile of your own"};
constexpr int own_target = target_labels.size() - 1;
static_assert(own_target == profile::built_in_names.size() + 1);

}  // namespace

void Destination::set_game(const Path& folder) {
  game_ = folder.string();
  target_ = game_target;
}

void Destination::set_profile(const std::string& name_or_path) {
  const auto* const found = std::ranges::find(profile::built_in_names, ascii_lower(name_or_path));
  target_ = 1 + static_cast<int>(found - profile::built_in_names.begin());
  if (target_ == own_target) own_profile_ = name_or_path;
}

void Destination::start_over() {
  id_.clear();
  output_.clear();
  replace_ = false;
}

bool Destination::draw_target() {
  bool changed = ImGui::Combo(field("For"), &target_, target_labels.data(), target_labels.size());
  if (target_ == own_target)
    changed |= ImGui::InputTextWithHint(field("Profile"), "a .json; or drop one", &own_profile_);
  return changed;
}

bool Destination::draw_place(const Path& source) {
  bool changed = false;
  if (is_game()) {
    changed |= ImGui::InputTextWithHint(field("Game"), "a folder; or drop one", &game_);
    changed |= ImGui::InputTextWithHint(field("Id"), slug(source.stem().string()).c_str(), &id_);
  } else {
    ImGui::InputTextWithHint(field("File"), output(source).filename().string().c_str(), &output_);
    ImGui::SetItemTooltip("%s", output(source).string().c_str());
  }
  ImGui::Checkbox(is_game() ? "Replace an asset with that id" : "Replace a file of that name", &replace_);
  return changed;
}

std::string Destination::profile() const {
  if (is_game()) return {};
  return target_ == own_target ? own_profile_ : std::string(profile::built_in_names[target_ - 1]);
}

Path Destination::output(const Path& source) const {
  if (!output_.empty()) return lower_extension(output_) == ".glb" ? output_ : output_ + ".glb";
  return source.parent_path() / (source.stem().string() + '-' + Path(profile()).stem().string() + ".glb");
}

void Destination::apply(import::Options& options, const FileSource& files) const {
  options.replace = replace_;
  if (is_game()) {
    options.id = id_;
  } else {
    options.budget.profile = profile::find(profile(), files);
  }
}

}  // namespace gg::workshop
