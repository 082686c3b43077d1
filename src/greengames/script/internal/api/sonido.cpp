#include "greengames/script/internal/api/api.hpp"

namespace gg::script::api {
namespace {

JSValue start(const Call& call, world::Sound sound, JSValue options) {
  call.check_options(options, {"volumen", "tono", "para"});
  sound.volume = static_cast<float>(call.number_option(options, "volumen", 0, 1, 1));
  sound.pitch = static_cast<float>(call.number_option(options, "tono", 0.05, 20, 1));
  if (const Value listener = call.option(options, "para"); !JS_IsUndefined(listener.get())) {
    sound.listener = character_in(call, listener.get(), "jugador or an actor, for para").handle;
  }
  return call.make(call.world.start_sound(std::move(sound)));
}

JSValue sample(const Call& call) {
  std::string id = call.string(call[0], "the sound's id");
  (void)world::named(call.world.game().sounds, id, "sound");
  return start(call, {.id = std::move(id)}, call[1]);
}

JSValue tone(const Call& call) {
  const auto hertz = static_cast<float>(call.number(call[0], "the frequency", 1, 20'000));
  const auto seconds = static_cast<float>(call.number(call[1], "the seconds", 0, 30));
  return start(call, {.hertz = hertz, .seconds = seconds}, call[2]);
}

constexpr Member sonido_table[] = {
    of_contract({"muestra", "(id, opciones?): boolean", "Plays a sound from `sonidos/`.", sample}),
    {"tono", "(hz, segundos, opciones?): boolean", "Plays a synthesised tone of 1 to 20,000 Hz, for up to 30 seconds.",
     tone},
};

}  // namespace

std::span<const Member> sound_members() { return sonido_table; }

}  // namespace gg::script::api
