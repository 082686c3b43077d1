#include "greengames/game/wardrobe.hpp"
#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

const world::Character& self(const Call& call) { return character_in(call, call.self, "a character"); }

const world::Character& as_actor(const Call& call) {
  if (self(call).handle == world::player_handle) call.mismatch(call.self, "its object", "an actor");
  return self(call);
}

template <auto field>
JSValue get(const Call& call) {
  return call.make(self(call).*field);
}

template <void (world::World::*change)(const world::Character&, vec3)>
JSValue set_vector(const Call& call) {
  const vec3 value = call.vector(call[0], call.name);
  (call.world.*change)(self(call), value);
  return JS_UNDEFINED;
}

/// Takes over `value`.
void define(const Call& call, const Value& object, const char* key, JSValue value) {
  if (object.failed() || JS_IsException(value) ||
      JS_DefinePropertyValueStr(call.context, object.get(), key, value, JS_PROP_C_W_E) < 0)
    throw Thrown();
}

JSValue layers_of(const Call& call, const game::Wardrobe& wardrobe, const game::Outfit& outfit) {
  Value layers(call.context, call.object({}));
  for (std::size_t index = 0; index < outfit.size(); ++index) {
    const game::Wardrobe::Layer& layer = wardrobe.layers[index];
    define(call, layers, layer.name.c_str(), call.text_or_null(layer.values[outfit[index]].name));
  }
  return layers.release();
}

JSValue get_appearance(const Call& call) {
  const game::Appearance& appearance = self(call).appearance;
  if (appearance == game::Appearance()) return JS_NULL;
  Value result(call.context, call.object({}));
  const auto add = [&](const char* key, JSValue value) { define(call, result, key, value); };
  if (!appearance.model.empty()) add("modelo", call.make(appearance.model));
  if (appearance.color) add("color", call.make(to_text(*appearance.color)));
  if (appearance.scale != 1) add("escala", call.make(appearance.scale));
  if (!appearance.outfit.empty()) add("capas", layers_of(call, *self(call).asset->wardrobe, appearance.outfit));
  return result.release();
}

JSValue set_appearance(const Call& call) {
  game::Appearance appearance;
  call.read_definition(call[0],
                       [&](const game::SceneReader& reader, Json value) { appearance = reader.appearance(value); });
  call.world.dress(self(call), std::move(appearance));
  return JS_UNDEFINED;
}

JSValue walk_to(const Call& call) {
  std::optional<vec2> target;
  if (!JS_IsNull(call[0])) {
    const vec3 point = point_in(call, call[0], "the point");
    target = {point.x, point.z};
  }
  call.world.walk_to(as_actor(call), target);
  return JS_UNDEFINED;
}

JSValue face(const Call& call) {
  const vec3 point = point_in(call, call[0], "the point");
  call.world.face(self(call), {point.x, point.z});
  return JS_UNDEFINED;
}

JSValue adjust_character(const Call& call) {
  constexpr double fastest = 200, highest = 1000;
  call.check_options(call[0], {"rapidez", "salto", "visible", "controles"});
  world::Abilities abilities = self(call).abilities;
  abilities.speed = static_cast<float>(call.number_option(call[0], "rapidez", 0, fastest, abilities.speed));
  call.with_option(call[0], "salto",
                   [&](JSValue value) { abilities.jump_height = call.number(value, "salto", 0, highest); });
  abilities.visible = call.flag_option(call[0], "visible", abilities.visible);
  abilities.controlled = call.flag_option(call[0], "controles", abilities.controlled);
  call.world.adjust(self(call), abilities);
  return JS_UNDEFINED;
}

JSValue play_on_character(const Call& call) {
  const std::string clip = call.string(call[0], "the clip");
  const world::Playing how = playing_in(call, call[1], true);
  call.world.play(self(call), clip, how);
  return JS_UNDEFINED;
}

JSValue stop_on_character(const Call& call) {
  const double blend = blend_in(call, call[0]);
  call.world.stop_clip(self(call), blend);
  return JS_UNDEFINED;
}

/// Games that are older than this member keep values of their own under its name.
JSValue set_character_clip(const Call& call) {
  if (JS_IsNull(call[0])) {
    call.world.stop_clip(self(call), 0);
    return JS_UNDEFINED;
  }
  const game::ModelAsset* model = self(call).asset;
  if (!JS_IsString(call[0]) || model == nullptr) return call.keep_as_own();
  const std::string clip = call.string(call[0], call.name);
  if (model->clip(clip) != nullptr) {
    call.world.play(self(call), clip);
    return JS_UNDEFINED;
  }
  call.interpreter.warn(world::about_missing_name(
      "animacion is now a property of the script's own, since the model has no clip", clip, model->clip_names()));
  return call.keep_as_own();
}

JSValue destroy(const Call& call) {
  const world::Handle handle = Objects::handle_of(call.self);
  if (call.world.character(handle) == nullptr) return JS_UNDEFINED;
  call.world.destroy(as_actor(call));
  call.interpreter.forget(handle);
  return JS_UNDEFINED;
}

using world::Character;
using world::World;

constexpr Member shared[] = {
    {"posicion", "Vector", "Its feet.", get<&Character::position>, set_vector<&World::place>},
    {"velocidad", "Vector", "How it moved on the last tick; assigning `[0, 15, 0]` throws it upwards.",
     get<&Character::velocity>, set_vector<&World::launch>},
    of_contract({"apariencia", "Apariencia | null",
                 "`{ modelo }`, with `capas` where it has a wardrobe, or `{ color }` for the plain figure. Reading it "
                 "gives a copy.",
                 get_appearance, set_appearance}),
    {"enSuelo", "boolean", "Whether it stands on something.", get<&Character::grounded>},
    {"estado", "'quieto' | 'caminar' | 'saltar' | 'caer'", "What it is doing.",
     [](const Call& call) { return call.make(name_of(self(call).gait)); }},
    {"saltar", "(): boolean", "Jumps, or gives false where it is not on the ground.",
     [](const Call& call) { return call.make(call.world.jump(self(call))); }},
    added({"destruida", "boolean", "Whether it is an actor that has been destroyed, or was left in another scene.",
           [](const Call& call) { return call.make(call.world.character(Objects::handle_of(call.self)) == nullptr); }}),
    added({"frente", "Vector", "The unit vector that it faces.",
           [](const Call& call) { return call.make(self(call).front()); }}),
    added({"mirarHacia", "(punto: Vector | Tocable): void",
           "Turns it at once, ignoring height. Walking turns it again.", face}),
    added({"ajustar", "(cambios: Ajustes): void",
           "Changes its speed, its jump, whether it is drawn, and whether the player steers it.", adjust_character}),
    added({"clips", "string[]", "The names of its model's clips.",
           [](const Call& call) { return clips_of(call, self(call).asset); }}),
    added({"animacion", "string | null",
           "The clip that the script is playing on it; assigning a clip's name loops that.",
           [](const Call& call) { return call.text_or_null(self(call).animation); }, set_character_clip}),
    added({"reproducir", "(clip: string, opciones?: OpcionesDeClip & { mantener?: boolean; hueso?: string }): void",
           "Plays a clip in place of the four automatic ones, until it ends. `mantener` plays it once and holds its "
           "last pose; `hueso` limits it to that bone and below.",
           play_on_character}),
    added({"pararAnimacion", "(mezcla?: number): void", "Blends back to the automatic clips.", stop_on_character}),
    added({"alTerminarClip", "(fn: (clip: string) => void): Cancelar", "As on a piece.", on<Event::clip_end>}),
    added({"alTocar", "(fn: (otro: Tocable) => void): Cancelar",
           "Calls `fn` as a piece or another character begins to touch it.", on<Event::touch>}),
    added({"alDejarDeTocar", "(fn: (otro: Tocable) => void): Cancelar", "The same, as a touch ends.",
           on<Event::parting>}),
};

constexpr Member of_actors[] = {
    {"caminarHacia", "(punto: Vector | Tocable | null): void",
     "Walks straight to where that is now, ignoring height, and stops; null stops it at once.", walk_to},
    {"destruir", "(): void", "Removes the actor.", destroy},
};

}  // namespace

const world::Character& character_in(const Call& call, JSValue value, std::string_view what) {
  const world::Character* character = call.world.character(Objects::handle_of(value));
  if (character == nullptr) call.interpreter.objects().refuse_missing(call, value, what);
  return *character;
}

constinit const Interface kinds::player{"Jugador", "jugador", "jugador", shared, &figure};
constinit const Interface kinds::actor{"Actor", "an actor", nullptr, of_actors, &player};

}  // namespace gg::script::api
