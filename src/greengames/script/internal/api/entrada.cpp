#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

std::size_t action_in(const Call& call) {
  return world::action_named(call.world.game().manifest, call.string(call[0], "the action"));
}

template <Event event>
JSValue on_action(const Call& call) {
  const Schedule schedule{.action = action_in(call)};
  return call.interpreter.subscribe(world::nobody, event, call.function(call[1]), schedule);
}

JSValue get_move(const Call& call) {
  const vec2 move = call.world.input().move;
  return call.list({call.make(move.x), call.make(move.y)});
}

constexpr Member entrada_table[] = {
    {"alPulsar", "(accion: string, fn: () => void): Cancelar",
     "Calls `fn` as one of the `acciones` of `juego.json` is pressed.", on_action<Event::press>},
    {"alSoltar", "(accion: string, fn: () => void): Cancelar", "The same, as it is released.",
     on_action<Event::release>},
    reading({"pulsada", "(accion: string): boolean", "Whether it is down.",
             [](const Call& call) { return call.make(call.world.is_pressed(action_in(call))); }}),
    {"mover", "[x: number, z: number]", "Where the player steers, along the world's X and Z, each from -1 to 1.",
     get_move},
};

}  // namespace

constinit const Interface kinds::entrada{"Entrada", "entrada", "entrada", entrada_table, nullptr, Standing::addition};

}  // namespace gg::script::api
