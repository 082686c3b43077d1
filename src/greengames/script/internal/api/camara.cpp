#include "greengames/game/rotation.hpp"
#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

world::CameraWish& wish_of(const Call& call) { return call.world.presentation().camera; }

template <auto field>
JSValue get_of_camera(const Call& call) {
  return call.make(wish_of(call).view.*field);
}

JSValue set_distance(const Call& call) {
  wish_of(call).view.distance = call.within(call[0], call.name, game::camera_distances);
  ++wish_of(call).settings.distance;
  return JS_UNDEFINED;
}

JSValue set_pitch(const Call& call) {
  wish_of(call).view.pitch = call.within(call[0], call.name, game::camera_pitches);
  ++wish_of(call).settings.pitch;
  return JS_UNDEFINED;
}

JSValue set_field(const Call& call) {
  wish_of(call).view.field_of_view = call.within(call[0], call.name, game::camera_fields);
  return JS_UNDEFINED;
}

JSValue turn_camera(const Call& call) {
  constexpr double any = std::numeric_limits<double>::max();
  wish_of(call).view.heading = game::within_turns(call.number(call[0], "the degrees", -any, any));
  ++wish_of(call).settings.heading;
  return JS_UNDEFINED;
}

JSValue follow(const Call& call) {
  wish_of(call).follows = figure_in(call, call[0], "what it follows");
  wish_of(call).fixed.reset();
  return JS_UNDEFINED;
}

JSValue fix_camera(const Call& call) {
  if (!JS_IsObject(call[0])) call.mismatch(call[0], "the view", "an object, { posicion, mirarA }");
  call.check_options(call[0], {"posicion", "mirarA"});
  const vec3 position = call.vector(call.option(call[0], "posicion").get(), "posicion");
  const Value aim = call.option(call[0], "mirarA");
  const vec3 target = point_in(call, aim.get(), "mirarA");
  const world::Handle watched = Objects::handle_of(aim.get());
  if (watched == world::nobody && target == position) call.mismatch(aim.get(), "mirarA", "another point than posicion");
  wish_of(call).fixed = {position, watched == world::nobody ? std::optional(target) : std::nullopt};
  if (watched != world::nobody) wish_of(call).follows = watched;
  return JS_UNDEFINED;
}

using game::Viewpoint;

constexpr Member camara_table[] = {
    {"distancia", "number", "From what it follows, as the scene or the script last set it. The player may zoom.",
     get_of_camera<&Viewpoint::distance>, set_distance},
    {"elevacion", "number", "The same for its degrees above the horizon, from -89 to 89.",
     get_of_camera<&Viewpoint::pitch>, set_pitch},
    {"campo", "number", "The degrees that it sees from bottom to top, from 5 to 150.",
     get_of_camera<&Viewpoint::field_of_view>, set_field},
    {"seguir", "(quien: Tocable): void", "Follows a character or a piece. At first it follows `jugador`.", follow},
    {"fijar", "(vista: { posicion: Vector; mirarA: Vector | Tocable }): void",
     "Holds it in one place until the next `seguir`.", fix_camera},
    {"girarA", "(grados: number): void", "Turns it to look that way: 0 is along +Z, and 90 along +X.", turn_camera},
};

}  // namespace

constinit const Interface kinds::camara{"Camara", "camara", "camara", camara_table, nullptr, Standing::addition};

}  // namespace gg::script::api
