#pragma once

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "greengames/model/model.hpp"

/// A `.fo3d` file as plain data, with its includes expanded. Files go by their resource name: their path from the
/// resource root, with forward slashes.
namespace gg::fo3d {

/// One pass over a file's text: the description's own, or that of one `Include`.
struct Reading {
  std::string file;
  int includer = none;  ///< An earlier reading.
  int line = 0;         ///< Of the `Include`, in the includer.
};

struct Origin {
  int reading = 0;
  int line = 0;
  int column = 0;
};

/// An argument, and where it was written.
struct Word {
  std::string text;
  Origin origin;

  /// As the name of a mesh or a shape, where no text means all of them.
  [[nodiscard]] bool selects(std::string_view name) const { return text.empty() || text == name; }
};

struct LayerName {
  int layer = 0;
  Origin origin;
};

/// A `Texture` or `Effect` directive.
struct Override {
  Word mesh;        ///< Empty for all.
  int slot = none;  ///< `none` for the effect.
  bool from_parent = false;
  /// An effect's resource name, or a texture's path from the mesh file. With `from_parent`, a mesh of the parent, or
  /// empty for its shallowest.
  Word source;
};

struct Cut {
  Word file;
  std::vector<int> layers;
  std::vector<Word> shapes;  ///< An empty name stands for all but the unskin shape.
  Word inner_bone;           ///< Bone 1. Without an unskin shape the bones do nothing.
  Word outer_bone;
  Word unskin_shape;
  bool swap_sides = false;
};

enum class LinkKind : std::uint8_t { root, child, particles };

/// What one `Root`, `Attach` or `AttachParticles` opens. A number that is zero contributes nothing.
struct Link {
  LinkKind kind = LinkKind::root;
  int layer = none;
  int value = 0;
  Word resource;  ///< Empty for a `Root`, but still with its origin.
  Word bone;
  vec3 rotate{0};  ///< Degrees.
  vec3 move{0};
  vec3 scale{0};
  float speed = 0;
  std::vector<LayerName> disabled_layers;
  std::vector<Word> disabled_meshes;  ///< An empty name stands for all.
  std::vector<Override> overrides;
  std::vector<Cut> cuts;
};

struct AnimationKey {
  int state = 0;
  int action = 0;

  auto operator<=>(const AnimationKey&) const = default;
};

struct Animation {
  Word file;  ///< Empty for the model's own.
  Word clip;  ///< `Base` stands for the file's first.
  bool reversed = false;
};

struct LayerValue {
  int layer = 0;
  int value = 0;
};

struct Description {
  std::vector<Reading> readings;  ///< The first is the description itself.
  Word model;
  Link root;  ///< The default link.
  std::vector<Link> links;
  std::map<AnimationKey, Animation> animations;
  std::map<AnimationKey, float> animation_speeds;
  std::map<AnimationKey, std::vector<LayerValue>> animation_layers;
  std::map<int, int> state_aliases;
  std::map<int, int> action_aliases;
  std::vector<Word> fast_transition_bones;
  Word rotation_bone;
  bool shadow = true;
  bool interpolation = true;
  bool backward = true;

  [[nodiscard]] const std::string& name() const { return readings.front().file; }
  [[nodiscard]] const std::string& file_of(const Animation& animation) const {
    return animation.file.text.empty() ? model.text : animation.file.text;
  }
  /// The pair of the `Anim` that is written first, with includes in their places.
  [[nodiscard]] std::optional<AnimationKey> first_animation() const;
  /// Applies each alias once.
  [[nodiscard]] AnimationKey after_aliases(AnimationKey key) const;
  /// The `AnimSpeed` of a pair that aliases have been applied to, or one.
  [[nodiscard]] float speed_of(AnimationKey key) const;
  /// "hero.fo3d:12".
  [[nodiscard]] std::string where(Origin origin) const;
};

/// The resource name of `path`, as written in the file called `holder`. Backslashes count as slashes.
[[nodiscard]] std::string beside(std::string_view holder, std::string_view path);

/// Whether a resource name ends in `.fo3d`, in any letter case.
[[nodiscard]] bool is_description_name(std::string_view name);

}  // namespace gg::fo3d
