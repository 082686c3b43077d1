#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/view/outfit/engine_view.hpp"
#include "greengames/view/outfit/outfit_stage.hpp"
#include "greengames/view/player/overlay.hpp"
#include "greengames/view/render/setting.hpp"
#include "greengames/workshop/internal/preview.hpp"
#include "greengames/workshop/internal/widgets.hpp"

namespace gg::workshop {
namespace {

std::string name_of(const fo3d::Settings& settings, std::optional<fo3d::AnimationKey> key) {
  if (!key) return "as it starts";
  return name_or_number(settings, fo3d::state_enum, key->state) + " " +
         name_or_number(settings, fo3d::action_enum, key->action);
}

class OutfitPreview : public Preview {
 public:
  OutfitPreview(fo3d_bake::Loaded description, Picks& picks, view::Textures& textures)
      : instance_(description.character),
        faults_(std::move(description.faults)),
        picks_(picks),
        textures_(textures),
        choices_(description.character->choices()),
        animations_(description.character->animations()) {
    picks_.layers.resize(description.character->settings().layers);
    instance_.advance(0);
    box = view::box_around(view::points_of(instance_));
  }

  void draw_controls() override {
    if (!choices_.empty()) ImGui::SeparatorText("Layers");
    if (pick_layers()) picks_applied_ = false;
    ImGui::SeparatorText("Animation");
    if (pick_animation()) picks_applied_ = false;
    pick_directions();
    pick_view();
    list_hidden();
  }

  void add_to(view::RenderScene& scene, float seconds_passed) override {
    if (!std::exchange(picks_applied_, true)) apply_picks();
    instance_.set_move_direction(picks_.move_degrees, picks_.playing);
    instance_.set_look_direction(picks_.look_degrees);
    instance_.set_move_speed(picks_.move_speed);
    troupe_.advance(std::array{&instance_}, picks_.playing ? seconds_passed : 0);
    as_in_engine = picks_.as_in_engine;
    stage_.add_to(scene, instance_, textures_, as_in_engine ? view::Effects::engine : view::Effects::named);
  }

  [[nodiscard]] std::vector<Edge> bones() const override {
    const std::span<const mat4> world = instance_.world();
    std::vector<Edge> bones;
    for (const int parent : joint_parents(*instance_.outfit())) {
      const vec3 end(world[bones.size()][3]);
      bones.emplace_back(parent == none ? end : vec3(world[parent][3]), end);
    }
    return bones;
  }

 private:
  void apply_picks() {
    if (picks_.animation) {
      instance_.play(*picks_.animation, picks_.layers);
    } else {
      instance_.dress(picks_.layers);
    }
  }

  [[nodiscard]] const fo3d::Settings& settings() const { return instance_.character().settings(); }

  /// Its name in the layer's enum, or else what it does.
  [[nodiscard]] std::string title_of(const fo3d::Choice& option) const {
    const std::string name = value_name(settings(), option.layer, option.value);
    const bool is_named = name != std::to_string(option.value);
    if (faults_.error_of(option.layer, option.value) != nullptr) return name + " (faulty)";
    return is_named ? name : option.label;
  }

  [[nodiscard]] bool pick_value(const fo3d::Choice& option, bool is_worn) const {
    const Diagnostic* fault = faults_.error_of(option.layer, option.value);
    if (fault != nullptr)
      ImGui::PushStyleColor(ImGuiCol_Text, {view::error_color.r, view::error_color.g, view::error_color.b, 1});
    const bool picked = choice(option.value, title_of(option), std::to_string(option.value), is_worn);
    if (fault != nullptr) ImGui::PopStyleColor();
    ImGui::SetItemTooltip("%s", printable(fault != nullptr ? fault->message : option.label).c_str());
    return picked;
  }

  void pick_view() {
    const auto face = [&](int direction) {
      picks_.move_degrees = picks_.look_degrees = view::engine::facing_of(direction);
    };
    if (ImGui::Checkbox("As in the engine", &picks_.as_in_engine) && picks_.as_in_engine) face(2);
    for (int direction = 0; picks_.as_in_engine && direction < view::engine::directions; ++direction) {
      if (direction > 0) ImGui::SameLine();
      if (ImGui::Button(std::to_string(direction).c_str(), {28, 0})) face(direction);
    }
  }

  [[nodiscard]] bool pick_layers() {
    bool changed = false;
    for (auto first = choices_.begin(); first != choices_.end();) {
      const int layer = first->layer;
      const std::span options(first, std::ranges::upper_bound(choices_, layer, {}, &fo3d::Choice::layer));
      first += std::ssize(options);
      int& value = picks_.layers.at(layer);
      const auto worn = std::ranges::find(options, value, &fo3d::Choice::value);
      const std::string name = name_in(settings(), fo3d::layer_enum, layer);
      ImGui::PushID(layer);
      if (ImGui::BeginCombo(field(name.empty() ? fmt::format("Layer {}", layer) : name),
                            worn == options.end() ? "empty" : title_of(*worn).c_str())) {
        const int before = value;
        if (choice(0, "empty", "0", value == 0)) value = 0;
        for (const fo3d::Choice& option : options) {
          if (pick_value(option, option.value == value)) value = option.value;
        }
        changed = changed || value != before;
        ImGui::EndCombo();
      }
      if (const Diagnostic* fault = faults_.error_of(layer, value))
        view::draw_text(fmt::format("Left out for {} at line {}", name_of(fault->code), fault->place.line),
                        view::error_color);
      ImGui::PopID();
    }
    return changed;
  }

  [[nodiscard]] bool pick_animation() {
    const fo3d::Character& character = instance_.character();
    const std::optional<fo3d::AnimationKey> before = picks_.animation;
    if (ImGui::BeginCombo(field("Action"), name_of(character.settings(), before).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
      for (int index = 0; index < std::ssize(animations_); ++index) {
        const fo3d::AnimationKey key = animations_[index];
        const auto found = character.find_animation(key);
        if (choice(index, name_of(character.settings(), key), found ? found->clip : "", key == before))
          picks_.animation = key;
      }
      ImGui::EndCombo();
    }
    if (const fo3d::FoundAnimation* playing = instance_.animation()) {
      if (ImGui::Button(picks_.playing ? "Pause###play" : "Play###play", {56, 0})) picks_.playing = !picks_.playing;
      ImGui::SameLine();
      view::draw_text(fmt::format("{}{}, {} ms", playing->reversed ? "~" : "", playing->clip, playing->duration_ms),
                      view::dim_color);
      float fraction = instance_.fraction();
      if (ImGui::SliderFloat(field("Time"), &fraction, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp) &&
          picks_.animation) {
        picks_.playing = false;
        // A looping request that repeats the last one is ignored, so each position is first asked for as a single play.
        for (const bool once : {true, false}) {
          instance_.play(*picks_.animation, picks_.layers,
                         {.once = once, .no_fade = true, .start = std::min(fraction, 0.999F)});
        }
      }
    }
    return picks_.animation != before;
  }

  void pick_directions() {
    constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    const fo3d::Character& character = instance_.character();
    const bool twists = !character.description().rotation_bone.text.empty();
    const bool turned = ImGui::SliderFloat(field("Move"), &picks_.move_degrees, -180, 180, "%.0f°", clamped);
    if (turned && (!twists || !character.description().backward)) picks_.look_degrees = picks_.move_degrees;
    ImGui::BeginDisabled(!twists);
    ImGui::SliderFloat(field("Look"), &picks_.look_degrees, -180, 180, "%.0f°", clamped);
    ImGui::SliderFloat(field("Speed"), &picks_.move_speed, 0, character.settings().run_base_speed * 1.5F, "%.1f",
                       clamped);
    ImGui::EndDisabled();
    if (!twists) view::draw_text("Look and speed need a RotationBone.", view::dim_color);
  }

  void list_hidden() const {
    const fo3d::Outfit& outfit = *instance_.outfit();
    ImGui::SeparatorText("Meshes");
    view::draw_text(
        fmt::format("{} drawn in {}", outfit.meshes.size(), counted(outfit.batches.size(), "batch", "batches")));
    for (const fo3d::HiddenMesh& mesh : outfit.hidden) {
      view::draw_text(fmt::format("{} is hidden by {}", mesh.name, mesh.by), view::warning_color);
    }
    for (const fo3d::Emitter& emitter : outfit.emitters) {
      view::draw_text(fmt::format("{} emits at {}", emitter.resource, emitter.bone), view::dim_color);
    }
  }

  fo3d::Instance instance_;
  fo3d_bake::Faults faults_;
  fo3d::Troupe troupe_;
  Picks& picks_;
  view::Textures& textures_;
  view::OutfitStage stage_;
  std::vector<fo3d::Choice> choices_;
  std::vector<fo3d::AnimationKey> animations_;
  bool picks_applied_ = false;
};

}  // namespace

std::string Picks::layers_text() const {
  std::string text;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer] != 0) text += fmt::format("{}{}={}", text.empty() ? "" : ",", layer, layers[layer]);
  }
  return text;
}

std::unique_ptr<Preview> preview_outfit(fo3d_bake::Loaded description, Picks& picks, view::Textures& textures) {
  return std::make_unique<OutfitPreview>(std::move(description), picks, textures);
}

}  // namespace gg::workshop
