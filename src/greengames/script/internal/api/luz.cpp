#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

world::Light& light_of(const Call& call) {
  world::Light* found = call.world.presentation().light(Objects::light_of(call.self));
  if (found == nullptr)
    world::refuse_change(std::string(call.name) + ": that light is gone", "cancel what still uses it");
  return *found;
}

template <auto field>
JSValue get_of_light(const Call& call) {
  return call.make(light_of(call).*field);
}

JSValue set_of_light(const Call& call) {
  game::Light changed = light_of(call);
  const std::string_view key = call.name;
  if (key == "posicion") changed.position = call.vector(call[0], key);
  if (key == "color") changed.color = call.color(call[0], key);
  if (key == "intensidad") changed.intensity = call.within(call[0], key, game::light_intensities);
  if (key == "alcance") changed.range = call.within(call[0], key, game::light_ranges);
  static_cast<game::Light&>(light_of(call)) = changed;
  return JS_UNDEFINED;
}

JSValue remove_light(const Call& call) {
  std::erase_if(call.world.presentation().lights,
                [&](const world::Light& each) { return each.serial == Objects::light_of(call.self); });
  return JS_UNDEFINED;
}

using game::Light;

constexpr Member luz_table[] = {
    {"posicion", "Vector", "In the world, or from what it follows.", get_of_light<&Light::position>, set_of_light},
    {"color", "Color", "Its colour.", [](const Call& call) { return call.make(to_text(light_of(call).color)); },
     set_of_light},
    {"intensidad", "number", "In candelas. A torch is about 8.", get_of_light<&Light::intensity>, set_of_light},
    {"alcance", "number", "It lights nothing farther.", get_of_light<&Light::range>, set_of_light},
    {"quitar", "(): void", "Removes it.", remove_light},
    {"destruir", "(): void", "The same.", remove_light},
};

}  // namespace

JSValue create_light(const Call& call) {
  if (!JS_IsObject(call[0])) call.mismatch(call[0], "the light", "an object, { posicion, color, intensidad, alcance }");
  call.check_options(call[0], {"posicion", "color", "intensidad", "alcance", "sobre"});
  world::Light made;
  call.with_option(call[0], "posicion", [&](JSValue value) { made.position = call.vector(value, "posicion"); });
  call.with_option(call[0], "color", [&](JSValue value) { made.color = call.color(value, "color"); });
  call.with_option(call[0], "intensidad",
                   [&](JSValue value) { made.intensity = call.within(value, "intensidad", game::light_intensities); });
  call.with_option(call[0], "alcance",
                   [&](JSValue value) { made.range = call.within(value, "alcance", game::light_ranges); });
  call.with_option(call[0], "sobre", [&](JSValue value) { made.carrier = figure_in(call, value, "sobre"); });
  return call.interpreter.objects().of_light(call.world.presentation().add_light(made));
}

constinit const Interface kinds::light{"Luz", "a light", nullptr, luz_table, nullptr, Standing::addition};

}  // namespace gg::script::api
