#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

const world::Character& self(const Call& call) { return character_in(call, call.self, "a character"); }

const world::Character& actor(const Call& call) {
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

JSValue get_appearance(const Call& call) {
  const auto& [model, color] = self(call).appearance;
  if (!color) return model.empty() ? JS_NULL : call.object({{"modelo", call.make(model)}});
  if (model.empty()) return call.object({{"color", call.make(to_text(*color))}});
  return call.object({{"modelo", call.make(model)}, {"color", call.make(to_text(*color))}});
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
    const vec3 point = call.vector(call[0], "the point");
    target = {point.x, point.z};
  }
  call.world.walk_to(actor(call), target);
  return JS_UNDEFINED;
}

JSValue destroy(const Call& call) {
  const world::Handle handle = Objects::handle_of(call.self);
  if (call.world.character(handle) == nullptr) return JS_UNDEFINED;
  call.world.destroy(actor(call));
  call.interpreter.forget(handle);
  return JS_UNDEFINED;
}

using world::Character;
using world::World;

constexpr Member shared[] = {
    {"posicion", "Vector", "Its feet.", get<&Character::position>, set_vector<&World::place>},
    {"velocidad", "Vector", "How it moved on the last tick; assigning `[0, 15, 0]` throws it upwards.",
     get<&Character::velocity>, set_vector<&World::launch>},
    of_contract({"apariencia", "Apariencia", "`{ modelo }`, `{ color }` for the plain figure, or null.", get_appearance,
                 set_appearance}),
    {"enSuelo", "boolean", "Whether it stands on something.", get<&Character::grounded>},
    {"estado", "string", "`quieto`, `caminar`, `saltar` or `caer`.",
     [](const Call& call) { return call.make(name_of(self(call).gait)); }},
    {"saltar", "(): boolean", "Jumps, or gives false where it is not on the ground.",
     [](const Call& call) { return call.make(call.world.jump(self(call))); }},
};

constexpr Member of_actors[] = {
    {"caminarHacia", "(punto)", "Walks straight there, ignoring height, and stops; null stops it at once.", walk_to},
    {"destruir", "()", "Removes the actor.", destroy},
};

}  // namespace

const world::Character& character_in(const Call& call, JSValue value, std::string_view what) {
  const world::Character* character = call.world.character(Objects::handle_of(value));
  if (character == nullptr) call.interpreter.objects().refuse_missing(call, value, what);
  return *character;
}

std::span<const Member> character_members() { return shared; }

std::span<const Member> actor_members() { return of_actors; }

}  // namespace gg::script::api
