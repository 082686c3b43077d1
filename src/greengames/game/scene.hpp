#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/game/color.hpp"
#include "greengames/model/math.hpp"

/// What a file in escenas/ holds. An empty id, model, clip or texture name means none.
namespace gg::game {

/// The box that every character collides as.
inline constexpr float avatar_width = 0.8F;
inline constexpr float avatar_height = 1.8F;

// Bounds of this reader, far past any real scene.
inline constexpr float max_magnitude = 1'000'000;  ///< Of any number.
inline constexpr std::size_t max_pieces = 20'000;
inline constexpr std::size_t max_actors = 1'000;
inline constexpr std::size_t max_blocks = 20'000;
inline constexpr std::size_t max_lights = 200;

enum class Shape : std::uint8_t { box, sphere, cylinder, ramp, sheet, model };

/// As scenes write it: "caja", "esfera", ...
[[nodiscard]] const char* name_of(Shape shape);

struct PieceMaterial {
  Color color;
  std::string texture;
  vec2 repeat{1};  ///< Above zero.

  bool operator==(const PieceMaterial&) const = default;
};

struct Motion {
  enum class Kind : std::uint8_t { none, shuttle, spin };

  Kind kind = Kind::none;
  vec3 to{0};         ///< Shuttle: the position at the far end.
  float seconds = 0;  ///< Shuttle: the time one way, above zero.
  vec3 spin{0};       ///< Spin: degrees a second about X, Y and Z.

  bool operator==(const Motion&) const = default;
};

struct Piece {
  std::string id;  ///< Unique among a scene's pieces. Only a sheet may have none.
  Shape shape = Shape::box;
  vec3 position{0};  ///< The centre of its box.
  vec3 size{1};      ///< Above zero, except that a model or a sheet may have one zero side.
  vec3 rotation{0};  ///< Degrees, applied about Z, then X, then Y.
  PieceMaterial material;
  float opacity = 1;
  bool visible = true;
  bool dynamic = false;  ///< `fisica`.
  bool solid = true;
  Motion motion;
  std::string group;
  std::vector<std::string> tags;

  std::string model;      ///< Only for `Shape::model`.
  std::string animation;  ///< Only for `Shape::model`: the clip that loops from the start.

  std::string texture;  ///< This and the next two are only for `Shape::sheet`.
  bool mirrored = false;
  bool faces_camera = false;

  bool operator==(const Piece&) const = default;
};

/// `apariencia`.
struct Appearance {
  std::string model;
  std::optional<Color> color;  ///< Of the plain figure that is drawn where there is no model.
  float scale = 1;             ///< Of what is drawn. It collides as ever.
  std::vector<int> outfit;     ///< `capas`, as a `game::Outfit`. Empty exactly where the model has no wardrobe.

  bool operator==(const Appearance&) const = default;
};

/// The avatar, which has no id, or an actor.
struct Character {
  std::string id;
  vec3 position{0};  ///< Its feet.
  Appearance appearance;

  bool operator==(const Character&) const = default;
};

/// A run of unit cubes. The cube at cell (x, y, z) fills x to x + 1, y to y + 1 and z to z + 1.
struct Block {
  glm::ivec3 from{0};
  glm::ivec3 to{0};  ///< Included, and on no axis below `from`.
  Color color;

  bool operator==(const Block&) const = default;
};

struct Sun {
  vec3 direction{-0.45F, -0.8F, 0.4F};  ///< That its light goes in, of any length: over a new player's left shoulder.
  Color color;
  float intensity = 1;
};

/// Things fade into its colour between two distances from the camera.
struct Fog {
  Color color;
  float start = 0;
  float end = 0;  ///< Above `start`.
};

/// A point of light.
struct Light {
  vec3 position{0};
  Color color;
  float intensity = 8;  ///< In candelas, where the full sun gives about 3 lux.
  float range = 10;     ///< It lights nothing farther.
};

/// How the camera follows.
struct Viewpoint {
  float distance = 7;
  float pitch = 20;          ///< Degrees above the horizon.
  float field_of_view = 55;  ///< Degrees from bottom to top.
  float heading = 0;         ///< Degrees about Y that it looks in; at 0, along +Z.
};

/// The least and the most that a number may be.
struct Range {
  float least;
  float most;
};
inline constexpr Range camera_distances{0, 500}, camera_pitches{-89, 89}, camera_fields{5, 150};
inline constexpr Range appearance_scales{0.01F, 100}, light_intensities{0, 100'000}, light_ranges{0.01F, 10'000};

struct Scene {
  float gravity = 20;  ///< Downwards, in units a second squared.
  Color sky{0x88, 0xbb, 0xff};
  Character avatar;
  std::vector<Piece> pieces;
  std::vector<Character> actors;
  std::vector<Block> terrain;

  Sun sun;
  std::optional<Color> ambient;  ///< Without it, daylight with a tinge of the sky.
  std::optional<Fog> fog;
  std::vector<Light> lights;
  Viewpoint camera;
};

}  // namespace gg::game
