#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

/// A destroyed piece can be read to the end of the tick.
const world::Piece& readable(const Call& call) {
  const world::Piece* piece = call.world.piece(Objects::handle_of(call.self));
  if (piece == nullptr) call.interpreter.objects().refuse_missing(call, call.self, "a piece");
  return *piece;
}

const world::Piece& live(const Call& call) {
  const world::Piece& piece = readable(call);
  if (piece.notes.destroyed) call.interpreter.objects().refuse_missing(call, call.self, "a piece");
  return piece;
}

template <auto field>
JSValue get_field(const Call& call) {
  return call.make(readable(call).*field);
}

template <auto field>
JSValue get_name(const Call& call) {
  return call.text_or_null(readable(call).*field);
}

/// Sets the scene key that the property is named after, by the scene's rules.
JSValue set_key(const Call& call) {
  game::Piece changed;
  call.read_definition(call[0], [&](const game::SceneReader& reader, Json value) {
    changed = live(call);
    reader.set(changed, call.name, value);
  });
  if (changed.tags.size() > max_tags)
    call.mismatch(call[0], call.name, "at most " + std::to_string(max_tags) + " strings");
  call.world.redefine(live(call), changed);
  return JS_UNDEFINED;
}

/// The vectors that scripts set on every tick skip the JSON reader.
template <void (world::World::*change)(const world::Piece&, vec3)>
JSValue set_piece_vector(const Call& call) {
  const vec3 value = call.vector(call[0], call.name);
  (call.world.*change)(live(call), value);
  return JS_UNDEFINED;
}

JSValue get_material(const Call& call) {
  const game::PieceMaterial& material = readable(call).material;
  const JSValue color = call.make(to_text(material.color));
  if (material.texture.empty()) return color;
  return call.object({{"color", color},
                      {"textura", call.make(material.texture)},
                      {"repetir", call.list({call.make(material.repeat.x), call.make(material.repeat.y)})}});
}

JSValue get_motion(const Call& call) {
  const game::Motion& motion = readable(call).motion;
  if (motion.kind == game::Motion::Kind::none) return JS_NULL;
  if (motion.kind == game::Motion::Kind::spin) return call.object({{"giro", call.make(motion.spin)}});
  return call.object({{"hasta", call.make(motion.to)}, {"duracion", call.make(motion.seconds)}});
}

JSValue get_tags(const Call& call) {
  return call.list_of(readable(call).tags, [&](const std::string& tag) { return call.make(tag); });
}

JSValue set_rotation(const Call& call) {
  const vec3 degrees = call.angles(call[0], call.name);
  call.world.turn(live(call), degrees);
  return JS_UNDEFINED;
}

bool is_destroyed(const Call& call) {
  const world::Piece* piece = call.world.piece(Objects::handle_of(call.self));
  return piece == nullptr || piece->notes.destroyed;
}

JSValue set_animation(const Call& call) {
  if (JS_IsNull(call[0])) {
    call.world.stop_clip(live(call), 0);
  } else {
    call.world.play(live(call), call.string(call[0], call.name));
  }
  return JS_UNDEFINED;
}

JSValue play(const Call& call) {
  const std::string clip = call.string(call[0], "the clip");
  const world::Playing how = playing_in(call, call[1], false);
  call.world.play(live(call), clip, how);
  return JS_UNDEFINED;
}

JSValue stop(const Call& call) {
  const double blend = blend_in(call, call[0]);
  call.world.stop_clip(live(call), blend);
  return JS_UNDEFINED;
}

JSValue destroy_piece(const Call& call) {
  if (is_destroyed(call)) return JS_UNDEFINED;
  call.world.destroy(live(call));
  call.interpreter.forget(Objects::handle_of(call.self));
  return JS_UNDEFINED;
}

using game::Piece;
using world::World;

constexpr Member pieza_table[] = {
    {"forma", "Forma", "Its shape.", [](const Call& call) { return call.make(name_of(readable(call).shape)); }},
    {"modelo", "string | null", "Its model's id.", get_name<&Piece::model>},
    {"posicion", "Vector", "The centre of its box.", get_field<&Piece::position>, set_piece_vector<&World::place>},
    {"tamano", "Vector", "The sides of its box.", get_field<&Piece::size>, set_key},
    {"rotacion", "Vector", "Degrees about Z, then X, then Y.", get_field<&Piece::rotation>, set_rotation},
    {"velocidad", "Vector", "Units a second; writable only with `fisica`.", get_field<&world::Piece::velocity>,
     set_piece_vector<&World::launch>},
    {"material", "Material", "A colour, or `{ color, textura, repetir }`.", get_material, set_key},
    {"opacidad", "number", "From 0 to 1.", get_field<&Piece::opacity>, set_key},
    {"visible", "boolean", "Whether it is drawn.", get_field<&Piece::visible>, set_key},
    {"fisica", "boolean", "Whether it falls and can be pushed.", get_field<&Piece::dynamic>, set_key},
    {"solida", "boolean", "When false, things pass through it.", get_field<&Piece::solid>, set_key},
    {"movimiento", "Movimiento | null", "`{ hasta, duracion }` or `{ giro }`.", get_motion, set_key},
    {"grupo", "string | null", "Its group.", get_name<&Piece::group>, set_key},
    {"etiquetas", "string[]", "A copy of its tags.", get_tags, set_key},
    {"textura", "string | null", "A `lamina`'s picture.", get_name<&Piece::texture>, set_key},
    {"espejo", "boolean", "Whether that is mirrored.", get_field<&Piece::mirrored>, set_key},
    {"mirarCamara", "boolean", "Whether a `lamina` faces the camera.", get_field<&Piece::faces_camera>, set_key},
    of_contract({"clips", "string[]", "The names of its model's clips.",
                 [](const Call& call) { return clips_of(call, readable(call).asset); }}),
    of_contract({"animacion", "string | null",
                 "The clip being played, or null at rest; assigning a name loops that clip.",
                 get_name<&Piece::animation>, set_animation}),
    {"destruida", "boolean", "Whether it has been destroyed.",
     [](const Call& call) { return call.make(is_destroyed(call)); }},
    of_contract(
        {"reproducir", "(clip: string, opciones?: OpcionesDeClip): void", "Plays a clip from its start.", play}),
    of_contract(
        {"pararAnimacion", "(mezcla?: number): void", "Blends back to rest; `animacion` is null at once.", stop}),
    of_contract({"alTerminarClip", "(fn: (clip: string) => void): Cancelar",
                 "Calls `fn` when a clip that does not repeat ends, unless it was replaced or stopped first.",
                 on<Event::clip_end>}),
    {"alTocar", "(fn: (otro: Tocable) => void): Cancelar",
     "Calls `fn` as `jugador`, an actor or a piece begins to touch it.", on<Event::touch>},
    {"alDejarDeTocar", "(fn: (otro: Tocable) => void): Cancelar", "The same, as a touch ends.", on<Event::parting>},
    {"destruir", "(): void",
     "Removes it and its subscriptions; after this tick, only `id` and `destruida` can be read.", destroy_piece},
};

}  // namespace

constinit const Interface kinds::piece{"Pieza", "a piece", nullptr, pieza_table, &figure};

}  // namespace gg::script::api
