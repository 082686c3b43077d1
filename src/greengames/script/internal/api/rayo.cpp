#include <algorithm>

#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {

JSValue cast_ray(const Call& call) {
  constexpr std::size_t most_ignored = 2000;
  constexpr std::int64_t ray_steps = 50;
  constexpr float usual_length = 1000;
  world::Ray ray{
      call.vector(call[0], "the start"), normalize_or(call.vector(call[1], "the direction"), vec3(0)),
      JS_IsUndefined(call[2]) ? usual_length : call.within(call[2], "the distance", {0, game::max_magnitude})};
  if (ray.direction == vec3(0)) call.mismatch(call[1], "the direction", "a vector with a length");
  call.check_options(call[3], {"ignorar"});
  call.with_option(call[3], "ignorar", [&](JSValue list) {
    for (const Value& each : call.items(list, "ignorar", most_ignored))
      ray.ignored.push_back(Objects::handle_of(each.get()));
    if (std::ranges::contains(ray.ignored, world::nobody))
      call.mismatch(list, "ignorar", "a list of pieces and characters");
  });
  call.interpreter.guard().charge(ray_steps + std::ssize(ray.ignored) + std::ssize(call.world.characters()) / 4 +
                                  std::ssize(call.world.pieces()) / 32);
  const std::optional<world::RayHit> hit =
      call.interpreter.only_reads() ? call.world.cast_as_left(ray) : call.world.cast(ray);
  if (!hit) return JS_NULL;
  return call.object({{"objeto", hit->handle == world::nobody ? JS_NULL : call.interpreter.objects().of(hit->handle)},
                      {"punto", call.make(hit->point)},
                      {"normal", call.make(hit->normal)},
                      {"distancia", call.make(hit->distance)}});
}

}  // namespace gg::script::api
