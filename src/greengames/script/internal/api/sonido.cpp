#include "greengames/script/internal/api/api.hpp"

namespace gg::script::api {
namespace {

JSValue start(const Call& call, world::Sound sound, JSValue options) {
  call.check_options(options, {"volumen", "tono", "para", "en"});
  sound.volume = static_cast<float>(call.number_option(options, "volumen", 0, 1, 1));
  sound.pitch = static_cast<float>(call.number_option(options, "tono", 0.05, 20, 1));
  if (const Value listener = call.option(options, "para"); !JS_IsUndefined(listener.get())) {
    sound.listener = character_in(call, listener.get(), "jugador or an actor, for para").handle;
  }
  call.with_option(options, "en", [&](JSValue place) { sound.place = point_in(call, place, "en"); });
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

JSValue play_music(const Call& call) {
  world::Music music;
  if (!JS_IsNull(call[0])) {
    music.id = call.string(call[0], "the sound's id, or null,");
    (void)world::named(call.world.game().sounds, music.id, "sound");
  }
  call.check_options(call[1], {"volumen", "mezcla"});
  music.volume = static_cast<float>(call.number_option(call[1], "volumen", 0, 1, 1));
  music.fade_seconds = static_cast<float>(call.number_option(call[1], "mezcla", 0, 3600, 0));
  call.world.presentation().music = std::move(music);
  return JS_UNDEFINED;
}

constexpr Member sonido_table[] = {
    of_contract({"muestra", "(id: string, opciones?: OpcionesDeSonido): boolean",
                 "Plays a sound from `sonidos/`. Past 30 sounds in a second, it is silent and gives false.", sample}),
    {"tono", "(hz: number, segundos: number, opciones?: OpcionesDeSonido): boolean",
     "The same for a synthesised tone of 1 to 20,000 Hz, of up to 30 seconds.", tone},
    added({"musica", "(id: string | null, opciones?: { volumen?: number; mezcla?: number }): void",
           "Loops a sound without a gap, fading from the last for `mezcla` seconds. The same id plays on, and null "
           "stops it.",
           play_music}),
};

}  // namespace

constinit const Interface kinds::sonido{"Sonido", "sonido", "sonido", sonido_table};

}  // namespace gg::script::api
