#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "greengames/fo3d_bake/load.hpp"
#include "greengames/view/render/scene.hpp"
#include "greengames/view/render/textures.hpp"

namespace gg::workshop {

using Edge = std::pair<vec3, vec3>;

/// Something that stands in the workshop's viewport.
class Preview {
 public:
  virtual ~Preview() = default;

  /// Draws its part of the left panel.
  virtual void draw_controls() = 0;
  /// Moves its time on, and adds it to the scene.
  virtual void add_to(view::RenderScene& scene, float seconds_passed) = 0;
  /// As it was last added, each from its parent's place to its own. A root has both ends together.
  [[nodiscard]] virtual std::vector<Edge> bones() const = 0;

  Box box;                    ///< At rest.
  bool as_in_engine = false;  ///< It asks for the FOnline engine's camera.
};

/// Which clip plays, and where it is. The source and its result share one, so that they can be compared.
struct Transport {
  std::optional<std::string> clip;  ///< By its name in the source. Empty for the rest pose.
  float seconds = 0;
  float speed = 1;
  bool playing = true;
};

/// A model with a list of its clips and a timeline.
[[nodiscard]] std::unique_ptr<Preview> preview_model(Model model, Transport& transport, view::Textures& textures);

/// What the user has picked for a description. It outlasts a reload.
struct Picks {
  fo3d::Layers layers;
  std::optional<fo3d::AnimationKey> animation;
  float look_degrees = 0;
  float move_degrees = 0;
  float move_speed = 0;
  bool playing = true;
  bool as_in_engine = false;

  /// As `fo3d::parse_layers` takes them.
  [[nodiscard]] std::string layers_text() const;
};

/// A live `.fo3d` character with pickers for its layers and animations. Composing may throw a `Refusal`.
[[nodiscard]] std::unique_ptr<Preview> preview_outfit(fo3d_bake::Loaded description, Picks& picks,
                                                      view::Textures& textures);

}  // namespace gg::workshop
