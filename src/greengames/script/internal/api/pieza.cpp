#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

constexpr double longest_blend = 3600;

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

JSValue get_clips(const Call& call) {
  const game::ModelAsset* model = readable(call).asset;
  if (model == nullptr) return call.list({});
  return call.list_of(model->stats.clips, [&](const contract::ClipInfo& clip) { return call.make(clip.name); });
}

bool is_destroyed(const Call& call) {
  const world::Piece* piece = call.world.piece(Objects::handle_of(call.self));
  return piece == nullptr || piece->notes.destroyed;
}

JSValue set_animation(const Call& call) {
  if (JS_IsNull(call[0])) {
    call.world.stop_clip(live(call), 0);
  } else {
    call.world.play(live(call), call.string(call[0], call.name), true, 0, 1);
  }
  return JS_UNDEFINED;
}

JSValue play(const Call& call) {
  const std::string clip = call.string(call[0], "the clip");
  call.check_options(call[1], {"repetir", "mezcla", "velocidad"});
  const Value repeat = call.option(call[1], "repetir");
  const double blend = call.number_option(call[1], "mezcla", 0, longest_blend, 0);
  const double speed = call.number_option(call[1], "velocidad", 0.001, 1000, 1);
  const bool repeats = JS_IsUndefined(repeat.get()) || call.boolean(repeat.get(), "repetir");
  call.world.play(live(call), clip, repeats, blend, speed);
  return JS_UNDEFINED;
}

JSValue stop(const Call& call) {
  const double blend = JS_IsUndefined(call[0]) ? 0 : call.number(call[0], "the seconds", 0, longest_blend);
  call.world.stop_clip(live(call), blend);
  return JS_UNDEFINED;
}

template <Event event>
JSValue subscribe(const Call& call) {
  const JSValue function = call.function(call[0]);
  return call.interpreter.subscribe(live(call).handle, event, function);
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
    {"modelo", "string", "Its model's id, or null.", get_name<&Piece::model>},
    {"posicion", "Vector", "The centre of its box.", get_field<&Piece::position>, set_piece_vector<&World::place>},
    {"tamano", "Vector", "The sides of its box.", get_field<&Piece::size>, set_key},
    {"rotacion", "Vector", "Degrees about Z, then X, then Y.", get_field<&Piece::rotation>,
     set_piece_vector<&World::turn>},
    {"velocidad", "Vector", "Units a second; writable only with `fisica`.", get_field<&world::Piece::velocity>,
     set_piece_vector<&World::launch>},
    {"material", "Material", "A colour, or `{ color, textura, repetir }`.", get_material, set_key},
    {"opacidad", "number", "From 0 to 1.", get_field<&Piece::opacity>, set_key},
    {"visible", "boolean", "Whether it is drawn.", get_field<&Piece::visible>, set_key},
    {"fisica", "boolean", "Whether it falls and can be pushed.", get_field<&Piece::dynamic>, set_key},
    {"solida", "boolean", "When false, things pass through it.", get_field<&Piece::solid>, set_key},
    {"movimiento", "Movimiento", "`{ hasta, duracion }`, `{ giro }` or null.", get_motion, set_key},
    {"grupo", "string", "Its group, or null.", get_name<&Piece::group>, set_key},
    {"etiquetas", "string[]", "A copy of its tags.", get_tags, set_key},
    {"textura", "string", "A `lamina`'s picture, or null.", get_name<&Piece::texture>, set_key},
    {"espejo", "boolean", "Whether that is mirrored.", get_field<&Piece::mirrored>, set_key},
    {"mirarCamara", "boolean", "Whether a `lamina` faces the camera.", get_field<&Piece::faces_camera>, set_key},
    of_contract({"clips", "string[]", "The names of its model's clips.", get_clips}),
    of_contract({"animacion", "string", "The clip being played, or null at rest; assigning a name loops that clip.",
                 get_name<&Piece::animation>, set_animation}),
    {"destruida", "boolean", "Whether it has been destroyed.",
     [](const Call& call) { return call.make(is_destroyed(call)); }},
    of_contract({"reproducir", "(clip, { repetir, mezcla, velocidad }?)",
                 "Plays from the start; the defaults are true, 0 seconds and 1 (0.001 to 1,000).", play}),
    of_contract({"pararAnimacion", "(mezcla?)", "Blends back to rest; `animacion` is null at once.", stop}),
    of_contract({"alTerminarClip", "(fn): Cancelar",
                 "Calls `fn(clip)` when a clip that does not repeat ends, unless it was replaced or stopped first.",
                 subscribe<Event::clip_end>}),
    {"alTocar", "(fn): Cancelar", "Calls `fn(other)` as `jugador`, an actor or a piece begins to touch it.",
     subscribe<Event::touch>},
    {"alDejarDeTocar", "(fn): Cancelar", "The same, as a touch ends.", subscribe<Event::parting>},
    {"destruir", "()", "Removes it and its subscriptions; after this tick, only `id` and `destruida` can be read.",
     destroy_piece},
};

}  // namespace

std::span<const Member> piece_members() { return pieza_table; }

}  // namespace gg::script::api
