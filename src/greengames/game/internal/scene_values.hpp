#pragma once

#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/scene_reader.hpp"

namespace gg::game {

[[nodiscard]] inline bool is_null(Json value) { return value.type() == JsonType::null; }

template <class T>
void assign(T& target, std::optional<T> value) {
  if (value) target = std::move(*value);
}

/// Reads the values that scenes are made of, for `SceneReader`.
struct SceneValues : Fields {
  explicit SceneValues(const SceneReader& reader)
      : Fields{reader.document, reader.problems, Code::malformed_scene, Code::unknown_scene_key}, game(reader.game) {}

  void report(Code code, Json at, std::string message, std::string fix, std::vector<Remedy> remedies = {}) const;

  /// A list, or nothing of it where it is longer than `most`.
  [[nodiscard]] JsonRange<Json> bounded_list(Json value, std::string_view name, std::size_t most) const;
  [[nodiscard]] std::optional<std::string> id(Json value) const;
  [[nodiscard]] std::optional<Color> color(Json value, std::string_view name) const;
  /// This and the next two give a name that exists, or an empty one for null.
  [[nodiscard]] std::optional<std::string> model(Json value) const;
  [[nodiscard]] std::optional<std::string> texture(Json value) const;
  [[nodiscard]] std::optional<std::string> clip(Json value, const std::string& model_id) const;
  [[nodiscard]] std::optional<vec3> size(Json value, Shape shape) const;
  /// Any number of turns.
  [[nodiscard]] std::optional<vec3> angles(Json value) const;
  /// One factor, or one for each axis.
  [[nodiscard]] vec3 scale(Json value) const;
  [[nodiscard]] std::optional<float> within(Json holder, std::string_view key, Range range) const {
    return number(holder[key], key, range.least, range.most);
  }
  [[nodiscard]] PieceMaterial material(Json value) const;
  [[nodiscard]] Motion motion(Json value) const;
  [[nodiscard]] std::vector<std::string> tags(Json value) const;
  [[nodiscard]] Appearance appearance(Json holder) const;
  [[nodiscard]] glm::ivec3 cell(Json value, std::string_view name) const;
  [[nodiscard]] Block block(Json value) const;
  [[nodiscard]] Sun sun(Json value) const;
  [[nodiscard]] std::optional<Fog> fog(Json value, Color sky) const;
  [[nodiscard]] Viewpoint viewpoint(Json value) const;

  void check_unique(std::set<std::string>& seen, const std::string& name, Json at, std::string_view what) const;
  void check_model_load(const std::vector<Piece>& pieces, Json at) const;

  const Game& game;
};

}  // namespace gg::game
