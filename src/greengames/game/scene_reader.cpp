#include "greengames/game/scene_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/game/internal/scene_values.hpp"
#include "greengames/game/rotation.hpp"

namespace gg::game {
namespace {

constexpr std::array shape_names{"caja", "esfera", "cilindro", "rampa", "lamina", "modelo"};

/// In reading order: `forma` and `modelo` decide what later keys may be.
constexpr auto piece_keys = std::to_array<std::string_view>(
    {"forma",     "modelo",  "id",     "posicion",    "tamano",     "material", "rotacion",
     "opacidad",  "visible", "fisica", "solida",      "movimiento", "grupo",    "etiquetas",
     "animacion", "textura", "espejo", "mirarCamara", "origen",     "escala"});

/// The one shape that takes `key`, where only one does.
std::optional<Shape> shape_taking(std::string_view key) {
  if (key == "modelo" || key == "animacion" || key == "origen" || key == "escala") return Shape::model;
  if (key == "textura" || key == "espejo" || key == "mirarCamara") return Shape::sheet;
  return std::nullopt;
}

}  // namespace

const char* name_of(Shape shape) { return shape_names[static_cast<std::size_t>(shape)]; }

void SceneReader::set(Piece& piece, std::string_view key, Json value) const {
  const SceneValues read(*this);
  if (const std::optional<Shape> owner = shape_taking(key); owner && piece.shape != *owner) {
    read.report(Code::unknown_scene_key, value,
                fmt::format("{} is only for a piece whose forma is {}, not {}", quote(key), name_of(*owner),
                            name_of(piece.shape)),
                key == "textura" ? R"(write "material": { "color": "blanco", "textura": ... })"
                                 : "remove it, or change the forma");
  } else if (key == "forma") {
    if (const auto index = read.choice(value, key, shape_names)) piece.shape = static_cast<Shape>(*index);
  } else if (key == "modelo") {
    if (is_null(value)) read.mismatch(value, key, "the id of a model");
    assign(piece.model, read.model(value));
  } else if (key == "id") {
    assign(piece.id, read.id(value));
  } else if (key == "posicion") {
    assign(piece.position, read.vector(value, key));
  } else if (key == "rotacion") {
    assign(piece.rotation, read.angles(value));
  } else if (key == "tamano") {
    assign(piece.size, read.size(value, piece.shape));
  } else if (key == "material") {
    piece.material = read.material(value);
  } else if (key == "opacidad") {
    assign(piece.opacity, read.number(value, key, 0, 1));
  } else if (key == "visible" || key == "solida") {
    assign(key == "visible" ? piece.visible : piece.solid, read.boolean(value, key));
  } else if (key == "fisica") {
    assign(piece.dynamic, read.boolean(value, key));
  } else if (key == "espejo" || key == "mirarCamara") {
    assign(key == "espejo" ? piece.mirrored : piece.faces_camera, read.boolean(value, key));
  } else if (key == "movimiento") {
    piece.motion = read.motion(value);
  } else if (key == "grupo") {
    assign(piece.group, is_null(value) ? "" : read.text(value, key));
  } else if (key == "etiquetas") {
    piece.tags = read.tags(value);
  } else if (key == "animacion") {
    assign(piece.animation, read.clip(value, piece.model));
  } else if (key == "textura") {
    assign(piece.texture, read.texture(value));
  } else if (key != "origen" && key != "escala") {
    read.report(Code::unknown_scene_key, value, fmt::format("unknown key {} in a piece", quote(key)), "remove it");
  }
}

Piece SceneReader::piece(Json definition) const {
  const SceneValues read(*this);
  Piece result;
  if (!read.object(definition, "a piece", piece_keys)) return result;
  // Without a known shape, what depends on the shape is not judged, so that one mistake gives one message.
  const bool has_shape = std::ranges::contains(shape_names, definition["forma"].string().value_or(""));
  for (const std::string_view key : piece_keys) {
    const Json value = definition[key];
    if (value.exists() && (has_shape || !shape_taking(key))) set(result, key, value);
  }

  if (result.shape == Shape::model && definition["origen"].exists()) {
    read.require(definition, "a piece", {"modelo"});
    if (origin == Origin::scene) read.require(definition, "a piece", {"id"});
    place_by_origin(result, definition);
    return result;
  }
  if (result.shape == Shape::model && definition["escala"].exists()) {
    read.fault(definition["escala"], "escala goes with origen", R"(give "origen" in place of "posicion" and "tamano")");
  }
  read.require(definition, "a piece", {"forma", "tamano"});
  if (!has_shape || result.shape == Shape::sheet) return result;
  read.require(definition, "a piece", {"posicion"});
  if (result.shape == Shape::model) read.require(definition, "a piece", {"modelo"});
  if (origin == Origin::scene) read.require(definition, "a piece", {"id"});
  if (origin == Origin::scene || result.shape != Shape::model) read.require(definition, "a piece", {"material"});
  return result;
}

void SceneReader::place_by_origin(Piece& piece, Json definition) const {
  const SceneValues read(*this);
  for (const char* key : {"posicion", "tamano"}) {
    if (!definition[key].exists()) continue;
    read.fault(definition[key], fmt::format("a piece has both origen and {}", key),
               R"(keep either "origen" and "escala", or "posicion" and "tamano")");
  }
  const vec3 scale = read.scale(definition["escala"]),
             at = read.vector(definition["origen"], "origen").value_or(vec3(0));
  const auto model = game.models.find(piece.model);
  if (model == game.models.end()) return;
  const Box& box = model->second.box;
  const vec3 to_centre = to_orientation(piece.rotation) * (box.centre() * scale);
  piece.size = box.size() * scale;
  piece.position = at + to_centre;
  if (piece.motion.kind == Motion::Kind::shuttle) piece.motion.to += to_centre;
  const vec3 reach = glm::max(glm::abs(piece.position), piece.size);
  if (std::max({reach.x, reach.y, reach.z}) > max_magnitude) {
    read.fault(definition["origen"], fmt::format("the piece reaches past {} units", max_magnitude), "make it smaller");
  }
}

Light SceneReader::light(Json definition) const {
  const SceneValues read(*this);
  Light light;
  if (!read.object(definition, "a light", {"posicion", "color", "intensidad", "alcance"})) return light;
  assign(light.position, read.vector(definition["posicion"], "posicion"));
  assign(light.color, read.color(definition["color"], "color"));
  assign(light.intensity, read.within(definition, "intensidad", light_intensities));
  assign(light.range, read.within(definition, "alcance", light_ranges));
  return light;
}

Appearance SceneReader::appearance(Json value) const {
  const SceneValues read(*this);
  if (is_null(value) || !read.object(value, "apariencia", {"modelo", "color", "escala", "capas"})) return {};
  return read.appearance(value);
}

Character SceneReader::actor(Json definition) const {
  const SceneValues read(*this);
  if (!read.object(definition, "an actor", {"id", "posicion", "apariencia"})) return {};
  if (origin == Origin::scene) read.require(definition, "an actor", {"id"});
  read.require(definition, "an actor", {"posicion"});
  return {read.id(definition["id"]).value_or(""), read.vector(definition["posicion"], "posicion").value_or(vec3(0)),
          appearance(definition["apariencia"])};
}

Scene SceneReader::scene() const {
  const SceneValues read(*this);
  const Json root = document.root();
  Scene result;
  if (!read.object(root, "the scene",
                   {"gravedad", "cielo", "avatar", "piezas", "actores", "terreno", "luz", "niebla", "luces", "camara"}))
    return result;
  read.require(root, "the scene", {"piezas"});
  assign(result.gravity, read.number(root["gravedad"], "gravedad", -max_magnitude, max_magnitude));
  assign(result.sky, read.color(root["cielo"], "cielo"));
  if (const Json avatar = root["avatar"];
      read.object(avatar, "avatar", {"posicion", "modelo", "color", "escala", "capas"})) {
    assign(result.avatar.position, read.vector(avatar["posicion"], "posicion"));
    result.avatar.appearance = read.appearance(avatar);
  }

  std::set<std::string> ids;
  for (const Json definition : read.bounded_list(root["piezas"], "piezas", max_pieces)) {
    read.check_unique(ids, result.pieces.emplace_back(piece(definition)).id, definition, "piece");
  }
  read.check_model_load(result.pieces, root["piezas"]);
  ids.clear();
  for (const Json definition : read.bounded_list(root["actores"], "actores", max_actors)) {
    read.check_unique(ids, result.actors.emplace_back(actor(definition)).id, definition, "actor");
  }

  if (const Json terrain = root["terreno"]; read.object(terrain, "terreno", {"bloques"})) {
    for (const Json block : read.bounded_list(terrain["bloques"], "bloques", max_blocks)) {
      result.terrain.push_back(read.block(block));
    }
  }

  if (const Json lighting = root["luz"]; read.object(lighting, "luz", {"sol", "ambiente"})) {
    result.sun = read.sun(lighting["sol"]);
    result.ambient = read.color(lighting["ambiente"], "ambiente");
  }
  result.fog = read.fog(root["niebla"], result.sky);
  if (result.fog && !root["cielo"].exists()) result.sky = result.fog->color;
  for (const Json definition : read.bounded_list(root["luces"], "luces", max_lights)) {
    result.lights.push_back(light(definition));
    if (definition.is_object()) read.require(definition, "a light", {"posicion"});
  }
  result.camera = read.viewpoint(root["camara"]);
  return result;
}

}  // namespace gg::game
