#include <algorithm>
#include <cmath>

#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script::api {
namespace {

using Item = world::HudItem;

constexpr game::Range hud_margins{-10'000, 10'000}, hud_sizes{1, 2000};

/// Row by row, from the top left.
constexpr std::array<std::string_view, 9> anchors{"arriba-izquierda", "arriba", "arriba-derecha",
                                                  "izquierda",        "centro", "derecha",
                                                  "abajo-izquierda",  "abajo",  "abajo-derecha"};

vec2 anchor_in(const Call& call, JSValue value) {
  const std::string name = call.string(value, "ancla");
  // "arriba-centro" is "arriba", and "centro-derecha" is "derecha".
  std::string_view plain = name;
  if (plain.ends_with("-centro")) plain.remove_suffix(std::string_view("-centro").size());
  if (plain.starts_with("centro-")) plain.remove_prefix(std::string_view("centro-").size());
  const auto index = std::ranges::find(anchors, plain) - anchors.begin();
  if (index == std::ssize(anchors))
    world::refuse_name("there is no ancla", name, std::vector<std::string>(anchors.begin(), anchors.end()));
  return vec2(index % 3, index / 3) / 2.0F;
}

/// A list of two numbers, or one number, which is also the second where `is_square`.
vec2 pair_in(const Call& call, JSValue value, const char* what, game::Range range, bool is_square) {
  if (!JS_IsObject(value)) return call.within(value, what, range) * vec2(1, is_square ? 1 : 0);
  const std::vector<Value> both = call.items(value, what, 2);
  if (both.size() != 2) call.mismatch(value, what, "a number, or a list of two");
  return {call.within(both[0].get(), what, range), call.within(both[1].get(), what, range)};
}

std::string label_in(const Call& call, JSValue value) {
  const std::string text = call.display(value);
  return text.size() <= world::max_label_bytes ? text : valid_utf8(text.substr(0, world::max_label_bytes));
}

/// An item of that kind, with the options that it had, and then those that are given.
Item item_in(const Call& call, Item::Kind kind, JSValue options) {
  const std::string id = call.string(call[0], "the id");
  if (id.size() > world::max_label_bytes) call.mismatch(call[0], "the id", "a shorter text");
  const Item* known = call.world.presentation().hud_item(id);
  Item item = known != nullptr && known->kind == kind ? *known : Item{id, kind};
  call.check_options(options, {"ancla", "margen", "tamano", "color", "sobre"});
  call.with_option(options, "ancla", [&](JSValue value) {
    item.anchor = anchor_in(call, value);
    item.over = world::nobody;
  });
  call.with_option(options, "margen", [&](JSValue value) {
    item.margin = pair_in(call, value, "margen", hud_margins, true);
    item.margin_is_inset = !JS_IsObject(value);
  });
  call.with_option(options, "tamano",
                   [&](JSValue value) { item.size = pair_in(call, value, "tamano", hud_sizes, false); });
  call.with_option(options, "color", [&](JSValue value) { item.color = call.color(value, "color"); });
  call.with_option(options, "sobre", [&](JSValue value) {
    item.over = JS_IsNull(value) ? world::nobody : figure_in(call, value, "sobre");
  });
  call.interpreter.guard().charge(std::ssize(call.world.presentation().hud) / 4);
  return item;
}

JSValue show_item(const Call& call, Item item, JSValue on_choice = JS_UNDEFINED) {
  const std::string id = item.id;
  call.world.presentation().show(std::move(item));
  call.interpreter.set_menu(id, on_choice);
  return JS_UNDEFINED;
}

JSValue show_text(const Call& call) {
  std::string text = label_in(call, call[1]);
  Item item = item_in(call, Item::Kind::text, call[2]);
  item.text = std::move(text);
  return show_item(call, std::move(item));
}

JSValue show_bar(const Call& call) {
  double fraction = NAN;
  if (JS_IsNumber(call[1])) JS_ToFloat64(call.context, &fraction, call[1]);
  if (std::isnan(fraction)) call.mismatch(call[1], "the fraction", "a number, from 0 for empty to 1 for full");
  Item item = item_in(call, Item::Kind::bar, call[2]);
  item.value = static_cast<float>(std::clamp(fraction, 0.0, 1.0));
  return show_item(call, std::move(item));
}

JSValue show_image(const Call& call) {
  std::string texture = call.string(call[1], "the texture's id");
  (void)world::named(call.world.game().textures, texture, "texture");
  Item item = item_in(call, Item::Kind::image, call[2]);
  item.text = std::move(texture);
  return show_item(call, std::move(item));
}

JSValue show_menu(const Call& call) {
  std::vector<std::string> choices;
  for (const Value& each : call.items(call[1], "the choices", world::max_choices))
    choices.push_back(label_in(call, each.get()));
  if (choices.empty()) call.mismatch(call[1], "the choices", "a list of at least one");
  const JSValue function = call.function(call[2]);
  Item item = item_in(call, Item::Kind::menu, call[3]);
  item.choices = std::move(choices);
  return show_item(call, std::move(item), function);
}

JSValue remove_item(const Call& call) {
  const std::string id = call.string(call[0], "the id");
  std::erase_if(call.world.presentation().hud, [&](const Item& item) { return item.id == id; });
  call.interpreter.set_menu(id, JS_UNDEFINED);
  return JS_UNDEFINED;
}

constexpr Member interfaz_table[] = {
    {"texto", "(id: string, texto: unknown, opciones?: OpcionesDeInterfaz): void",
     "Shows a text. Using an id again changes that item, which keeps the options that are not given.", show_text},
    {"barra", "(id: string, fraccion: number, opciones?: OpcionesDeInterfaz): void",
     "Shows a bar, from 0 for empty to 1 for full.", show_bar},
    {"imagen", "(id: string, textura: string, opciones?: OpcionesDeInterfaz): void",
     "Shows a picture from `texturas/`.", show_image},
    {"menu",
     "(id: string, textos: string[], fn: (indice: number, texto: string) => void, opciones?: OpcionesDeInterfaz): void",
     "Shows choices, and calls `fn` with each that the player makes. It stays until it is removed.", show_menu},
    {"quitar", "(id: string): void", "Removes an item, if there is one.", remove_item},
};

}  // namespace

constinit const Interface kinds::interfaz{"Interfaz",     "interfaz", "interfaz",
                                          interfaz_table, nullptr,    Standing::addition};

}  // namespace gg::script::api
