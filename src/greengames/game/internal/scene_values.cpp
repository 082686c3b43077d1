#include "greengames/game/internal/scene_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/rotation.hpp"
#include "greengames/game/wardrobe.hpp"

namespace gg::game {
namespace {

/// The id of one of `assets`; empty for null.
template <class Asset>
std::optional<std::string> reference(const SceneValues& read, Json value, std::string_view name, AssetKind kind,
                                     const ById<Asset>& assets, Code code) {
  if (is_null(value)) return "";
  std::optional<std::string> word = read.text(value, name);
  if (!word || assets.contains(*word)) return word;
  const std::vector<std::string> known(std::from_range, assets | std::views::keys);
  read.report(code, value,
              fmt::format("there is no {} {} in {}/, which has {}", name_of(kind), quote(*word), folder_of(kind),
                          known.empty() ? "none" : listed(known)),
              suggestion(*word, known, "import it, or name one that exists"));
  return std::nullopt;
}

}  // namespace

void SceneValues::report(Code code, Json at, std::string message, std::string fix, std::vector<Remedy> remedies) const {
  add({Severity::error, code, document.place_of(at), std::move(message), std::move(fix), std::move(remedies)});
}

JsonRange<Json> SceneValues::bounded_list(Json value, std::string_view name, std::size_t most) const {
  if (!value.is_array() || value.size() <= most) return list(value, name);
  report(Code::scene_too_large, value,
         fmt::format("{} has {} entries; the limit is {}", name, with_commas(value.size()), with_commas(most)),
         "use fewer, larger ones");
  return {};
}

std::optional<std::string> SceneValues::id(Json value) const {
  if (value.string() != "") return text(value, "id");
  mismatch(value, "id", "a name that is not empty");
  return std::nullopt;
}

std::optional<Color> SceneValues::color(Json value, std::string_view name) const {
  const std::optional<std::string> word = text(value, name);
  if (!word) return std::nullopt;
  if (const std::optional<Color> found = parse_color(*word)) return found;
  const std::vector<std::string> known = color_names();
  fault(value, fmt::format("{} is {}, which is not a colour", name, quote(*word)),
        suggestion(*word, known, "write \"#rrggbb\" or one of " + listed(known, known.size())));
  return std::nullopt;
}

std::optional<std::string> SceneValues::model(Json value) const {
  return reference(*this, value, "modelo", AssetKind::model, game.models, Code::no_such_model);
}

std::optional<std::string> SceneValues::texture(Json value) const {
  return reference(*this, value, "textura", AssetKind::texture, game.textures, Code::no_such_texture);
}

std::optional<std::string> SceneValues::clip(Json value, const std::string& model_id) const {
  if (is_null(value)) return "";
  std::optional<std::string> word = text(value, "animacion");
  const auto found = game.models.find(model_id);
  const bool readable = found != game.models.end() && found->second.stats.nodes > 0;
  if (!word || !readable || found->second.clip(*word) != nullptr) return word;
  const std::vector<std::string> known = found->second.clip_names();
  report(Code::no_such_scene_clip, value,
         fmt::format("model {} has no clip {}; it has {}", quote(model_id), quote(*word),
                     known.empty() ? "none" : listed(known, profile::contract[profile::Limit::clips])),
         suggestion(*word, known, "name one of its clips, or import it again with that one"));
  return std::nullopt;
}

std::optional<vec3> SceneValues::size(Json value, Shape shape) const {
  const std::optional<vec3> sides = vector(value, "tamano");
  if (!sides) return std::nullopt;
  const bool may_be_flat = shape == Shape::model || shape == Shape::sheet;
  const int positive = int{sides->x > 0} + int{sides->y > 0} + int{sides->z > 0};
  if (std::min({sides->x, sides->y, sides->z}) >= 0 && positive >= (may_be_flat ? 2 : 3)) return sides;
  mismatch(value, "tamano", may_be_flat ? "three sides above 0, or two and a 0" : "three sides above 0");
  return std::nullopt;
}

std::optional<vec3> SceneValues::angles(Json value) const {
  vec3 degrees(0);
  int axis = 0;
  for (const Json item : value.items()) {
    if (axis < 3 && item.number()) degrees[axis++] = within_turns(*item.number());
  }
  return axis == 3 && value.size() == 3 ? degrees : vector(value, "rotacion");
}

vec3 SceneValues::scale(Json value) const {
  constexpr float least = 1e-6F;
  if (!value.is_array()) return vec3(number(value, "escala", least, max_magnitude).value_or(1));
  const vec3 factors = vector(value, "escala").value_or(vec3(1));
  if (std::min({factors.x, factors.y, factors.z}) >= least) return factors;
  mismatch(value, "escala", "a number above 0, or three");
  return vec3(1);
}

PieceMaterial SceneValues::material(Json value) const {
  PieceMaterial result;
  if (!value.is_object()) {
    assign(result.color, color(value, "material"));
    return result;
  }
  object(value, "material", {"color", "textura", "repetir"});
  assign(result.color, color(value["color"], "color"));
  assign(result.texture, texture(value["textura"]));
  if (std::array<float, 2> times{}; numbers(value["repetir"], "repetir", times)) {
    if (times[0] > 0 && times[1] > 0) {
      result.repeat = {times[0], times[1]};
    } else {
      mismatch(value["repetir"], "repetir", "two numbers above 0");
    }
  }
  return result;
}

Motion SceneValues::motion(Json value) const {
  if (is_null(value) || !object(value, "movimiento", {"hasta", "duracion", "giro"})) return {};
  if (value["giro"].exists()) {
    if (value["hasta"].exists() || value["duracion"].exists()) {
      fault(value, "movimiento both turns and travels", R"(keep either "giro", or "hasta" and "duracion")");
    }
    return {.kind = Motion::Kind::spin, .spin = vector(value["giro"], "giro").value_or(vec3(0))};
  }
  require(value, "movimiento", {"hasta", "duracion"});
  const std::optional<vec3> to = vector(value["hasta"], "hasta");
  const std::optional<float> seconds = number(value["duracion"], "duracion", 0, max_magnitude);
  if (seconds == 0.0F) mismatch(value["duracion"], "duracion", "a number of seconds above 0");
  if (!to || seconds.value_or(0) == 0) return {};
  return {.kind = Motion::Kind::shuttle, .to = *to, .seconds = *seconds};
}

std::vector<std::string> SceneValues::tags(Json value) const {
  std::vector<std::string> result;
  if (is_null(value)) return result;
  for (const Json item : list(value, "etiquetas")) {
    if (auto tag = text(item, "a tag")) result.push_back(std::move(*tag));
  }
  return result;
}

Appearance SceneValues::appearance(Json holder) const {
  Appearance result{model(holder["modelo"]).value_or(""), color(holder["color"], "color"),
                    within(holder, "escala", appearance_scales).value_or(1)};
  const Json layers = holder["capas"];
  const auto asset = game.models.find(result.model);
  if (asset != game.models.end() && asset->second.wardrobe) {
    result.outfit = read_outfit(layers, *asset->second.wardrobe, {document, problems, Code::no_such_outfit, key_code});
  } else if (asset != game.models.end() && layers.exists() && !is_null(layers)) {
    report(Code::no_such_outfit, layers, fmt::format("the model {} has no wardrobe", quote(result.model)),
           "import it from a .fo3d description, with its layers", {Remedy::wardrobe});
  } else if (!holder["modelo"].string() && layers.exists() && !is_null(layers)) {
    report(Code::no_such_outfit, layers, "capas needs a modelo beside it", "name the character's model too");
  }
  return result;
}

glm::ivec3 SceneValues::cell(Json value, std::string_view name) const {
  const vec3 at = vector(value, name).value_or(vec3(0));
  if (glm::floor(at) != at) mismatch(value, name, "three whole numbers");
  return at;
}

Block SceneValues::block(Json value) const {
  if (!object(value, "a block", {"desde", "hasta", "color", "textura"})) return {};
  require(value, "a block", {"desde", "hasta", "color"});
  const glm::ivec3 from = cell(value["desde"], "desde");
  const glm::ivec3 to = cell(value["hasta"], "hasta");
  Block result{glm::min(from, to), glm::max(from, to)};
  const bool textured_color = value["color"]["textura"].exists();
  if (textured_color || value["textura"].exists()) {
    report(Code::textured_terrain, value, "a terrain block has a texture, but terrain takes only flat colours",
           "remove the texture, or use a piece with \"forma\": \"caja\"");
  }
  if (!textured_color) assign(result.color, color(value["color"], "color"));
  return result;
}

Sun SceneValues::sun(Json value) const {
  Sun result;
  if (!object(value, "sol", {"direccion", "color", "intensidad"})) return result;
  const std::optional<vec3> direction = vector(value["direccion"], "direccion");
  if (direction == vec3(0))
    mismatch(value["direccion"], "direccion", "the way that its light goes, such as [1, -2, 1]");
  if (direction != vec3(0)) assign(result.direction, direction);
  assign(result.color, color(value["color"], "color"));
  assign(result.intensity, within(value, "intensidad", {0, 100}));
  return result;
}

std::optional<Fog> SceneValues::fog(Json value, Color sky) const {
  if (is_null(value) || !object(value, "niebla", {"color", "desde", "hasta"})) return std::nullopt;
  require(value, "niebla", {"hasta"});
  const Fog result{color(value["color"], "color").value_or(sky), within(value, "desde", {0, max_magnitude}).value_or(0),
                   within(value, "hasta", {0, max_magnitude}).value_or(2 * max_magnitude)};
  if (result.start < result.end) return result;
  mismatch(value["hasta"], "hasta", "a distance above desde");
  return std::nullopt;
}

Viewpoint SceneValues::viewpoint(Json value) const {
  Viewpoint result;
  if (!object(value, "camara", {"distancia", "elevacion", "campo", "giro"})) return result;
  assign(result.distance, within(value, "distancia", camera_distances));
  assign(result.pitch, within(value, "elevacion", camera_pitches));
  assign(result.field_of_view, within(value, "campo", camera_fields));
  assign(result.heading, within(value, "giro", {-360, 360}));
  return result;
}

void SceneValues::check_unique(std::set<std::string>& seen, const std::string& name, Json at,
                               std::string_view what) const {
  if (name.empty() || seen.insert(name).second) return;
  report(Code::repeated_scene_id, at["id"], fmt::format("another {} already has the id {}", what, quote(name)),
         "give each its own id");
}

void SceneValues::check_model_load(const std::vector<Piece>& pieces, Json at) const {
  const auto [count, triangles] = game.model_load(pieces);
  if (count > limits::model_pieces) {
    report(Code::too_many_model_pieces, at,
           fmt::format("{} pieces with a model; the limit is {}", with_commas(count), limits::model_pieces),
           "remove some, or join several into one model");
  }
  if (triangles > limits::scene_triangles) {
    report(Code::too_many_scene_triangles, at,
           fmt::format("the pieces with a model add up to {} triangles; the limit is {}", with_commas(triangles),
                       with_commas(limits::scene_triangles)),
           "remove some, or import their models again with fewer triangles", {Remedy::triangles});
  }
}

}  // namespace gg::game
