#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/view/render/figure.hpp"
#include "greengames/workshop/internal/preview.hpp"
#include "greengames/workshop/internal/widgets.hpp"

namespace gg::workshop {
namespace {

class ModelPreview : public Preview {
 public:
  ModelPreview(Model model, Transport& transport, view::Textures& textures)
      : figure_(std::move(model), textures), transport_(transport) {
    box = rest_box(figure_.model());
    std::map<std::string, int> seen;
    for (const Clip& clip : figure_.model().clips)
      keys_.push_back(fmt::format("{} {}", clip.source, seen[clip.source]++));
  }

  void draw_controls() override {
    const std::vector<Clip>& clips = figure_.model().clips;
    if (clips.empty()) return;
    ImGui::SeparatorText("Clips");
    const int chosen = chosen_clip();
    ImGui::BeginDisabled(chosen == none);
    if (ImGui::Button(transport_.playing ? "Pause###play" : "Play###play", {56, 0}))
      transport_.playing = !transport_.playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const float length = chosen == none ? 0 : clips[chosen].seconds;
    if (ImGui::SliderFloat("##time", &transport_.seconds, 0, length, "%.2f s", ImGuiSliderFlags_AlwaysClamp)) {
      transport_.playing = false;
    }
    ImGui::SliderFloat(field("Speed"), &transport_.speed, 0.1F, 2, "%.1fx", ImGuiSliderFlags_AlwaysClamp);
    ImGui::EndDisabled();

    ImGui::BeginChild("clips", {0, 0}, ImGuiChildFlags_NavFlattened);
    if (choice(none, "rest pose", "", chosen == none)) transport_.clip.reset();
    for (int index = 0; index < std::ssize(clips); ++index) {
      const Clip& clip = clips[index];
      const std::string name = clip.name.empty() ? fmt::format("clip {}", index + 1) : clip.name;
      if (choice(index, name, fmt::format("{:.2f} s", clip.seconds), index == chosen)) {
        transport_ = {.clip = keys_[index], .speed = transport_.speed};
      }
    }
    ImGui::EndChild();
  }

  void add_to(view::RenderScene& scene, float seconds_passed) override {
    const int clip = chosen_clip();
    if (const float length = clip == none ? 0 : figure_.model().clips[clip].seconds; length > 0 && transport_.playing) {
      transport_.seconds = std::fmod(transport_.seconds + seconds_passed * transport_.speed, length);
    }
    figure_.add_to(scene, clip, transport_.seconds);
  }

  [[nodiscard]] std::vector<Edge> bones() const override {
    const Model& model = figure_.model();
    const int clip = chosen_clip();
    const std::vector<mat4> world = world_pose(model, clip == none ? nullptr : &model.clips[clip], transport_.seconds);
    // Without a skin, the nodes themselves are what clips move.
    const std::vector<bool> is_bone = model.skins.empty() ? std::vector(model.nodes.size(), true) : joint_nodes(model);
    const std::vector<int> above = Tree(model.nodes).nearest_above(is_bone);
    std::vector<Edge> bones;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
      if (is_bone[node]) bones.emplace_back(world[above[node] == none ? node : above[node]][3], world[node][3]);
    }
    return bones;
  }

 private:
  [[nodiscard]] int chosen_clip() const {
    const auto found = std::ranges::find(keys_, transport_.clip);
    return found == keys_.end() ? none : static_cast<int>(found - keys_.begin());
  }

  view::Figure figure_;
  Transport& transport_;
  std::vector<std::string> keys_;  ///< For each clip, what `Transport::clip` calls it.
};

}  // namespace

std::unique_ptr<Preview> preview_model(Model model, Transport& transport, view::Textures& textures) {
  return std::make_unique<ModelPreview>(std::move(model), transport, textures);
}

}  // namespace gg::workshop
