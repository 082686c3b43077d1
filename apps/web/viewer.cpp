// Draws a source and its result side by side on the page's canvas.
#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/gltf/read.hpp"
#include "greengames/platform/opengl/context.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/view/render/figure.hpp"
#include "greengames/view/render/renderer.hpp"
#include "greengames/view/render/setting.hpp"
#include "serve.hpp"

namespace gg::app {
namespace {

/// What the page sends for a frame. The clips are those of the source and the result, or -1.
struct Sight {
  float width, height, yaw, pitch, zoom, seconds;
  std::array<float, 2> clips;
};

class Comparison {
 public:
  /// Gives the names of its clips, as a JSON list.
  Bytes show(std::size_t side, ByteView glb) {
    sides_[side].reset();
    if (glb.empty()) return to_bytes("[]");
    Diagnostics ignored;
    Model model = gltf::read_without_draco(glb, {.file = "the model"}, ignored);
    view::cancel_travel(model);
    JsonWriter names;
    names.begin_array();
    for (const Clip& clip : model.clips) names.value(as_utf8(clip.name));
    sides_[side].emplace(std::move(model), renderer_.textures());
    return to_bytes(names.end_array().text());
  }

  void draw(const Sight& sight) {
    const int width = static_cast<int>(sight.width), height = static_cast<int>(sight.height);
    if (!target_ || target_->area().width != width || target_->area().height != height)
      target_.emplace(width, height, !is_software_gl());
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      const view::Rect area{static_cast<int>(side) * (width / 2), 0, side == 0 ? width / 2 : width - width / 2, height};
      view::RenderScene scene{.background = {0.19F, 0.24F, 0.29F}};
      if (sides_[side]) sides_[side]->arrange(scene, sight, static_cast<int>(sight.clips[side]), area.aspect());
      renderer_.draw(scene, *target_, area);
    }
    target_->show();
  }

 private:
  struct Side {
    Side(Model model, view::Textures& textures)
        : figure(std::move(model), textures), box(view::box_around(figure.points(none, 0))) {}

    /// It frames the ball around the model, so that turning changes no size.
    void arrange(view::RenderScene& scene, const Sight& sight, int clip, float aspect) {
      view::Camera& camera = scene.camera;
      const float reach = std::tan(glm::radians(camera.field_of_view / 2)) * std::min(aspect, 1.F);
      camera = {box.centre(), sight.yaw, sight.pitch, std::max(box.diagonal(), 1e-4F) * 0.55F / reach / sight.zoom};
      view::set_floor(scene, box, true);
      const float length = clip == none ? 0 : figure.model().clips.at(clip).seconds;
      figure.add_to(scene, clip, length > 0 ? std::fmod(sight.seconds, length) : 0);
    }

    view::Figure figure;
    Box box;
  };

  view::Renderer renderer_;
  std::optional<view::Target> target_;
  std::array<std::optional<Side>, 2> sides_;
};

}  // namespace

Bytes answer(std::string_view name, ByteView request) {
  static Comparison comparison;
  if (name != "frame") return comparison.show(name == "source" ? 0 : 1, request);
  comparison.draw(load<Sight>(request.data()));
  return {};
}

}  // namespace gg::app
