// What pieces and characters share.

#include <fmt/format.h>

#include <algorithm>

#include "greengames/game/rotation.hpp"
#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

constexpr double longest_blend = 3600;

/// The piece or character that is called, which has a model.
struct Modelled {
  world::Handle handle;
  const game::ModelAsset& asset;
  const std::string& model;
};

Modelled modelled(const Call& call) {
  const world::Handle handle = figure_in(call, call.self, "its object");
  const world::Piece* as_piece = call.world.piece(handle);
  const world::Character* as_character = call.world.character(handle);
  const game::ModelAsset* asset = as_piece != nullptr ? as_piece->asset : as_character->asset;
  if (asset == nullptr) {
    world::refuse_change(
        fmt::format("{}: \"{}\" has no model", call.name, as_piece != nullptr ? as_piece->id : as_character->id), "");
  }
  return {handle, *asset, as_piece != nullptr ? as_piece->model : as_character->appearance.model};
}

JSValue detach(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* /*arguments*/, int /*magic*/,
               JSValue* numbers) {
  auto& dressings = Interpreter::of(context).world().presentation().dressings;
  const auto holder = dressings.find(static_cast<world::Handle>(JS_VALUE_GET_FLOAT64(numbers[0])));
  const auto serial = static_cast<world::Serial>(JS_VALUE_GET_FLOAT64(numbers[1]));
  if (holder != dressings.end()) {
    std::erase_if(holder->second.attachments, [&](const world::Attachment& each) { return each.serial == serial; });
  }
  return JS_UNDEFINED;
}

JSValue attach(const Call& call) {
  world::Attachment attachment{
      .asset = &world::named(call.world.game().models, call.string(call[0], "the model's id"), "model")};
  const bool on_bone = !JS_IsNull(call[1]) && !JS_IsUndefined(call[1]);
  if (on_bone) attachment.bone = call.string(call[1], "the bone");
  Transform& local = attachment.local;
  call.check_options(call[2], {"posicion", "rotacion", "escala"});
  call.with_option(call[2], "posicion", [&](JSValue value) { local.translation = call.vector(value, "posicion"); });
  call.with_option(call[2], "rotacion",
                   [&](JSValue value) { local.rotation = game::to_orientation(call.angles(value, "rotacion")); });
  call.with_option(call[2], "escala", [&](JSValue value) {
    local.scale = JS_IsObject(value) ? call.vector(value, "escala")
                                     : vec3(call.within(value, "escala", {0, game::max_magnitude}));
  });
  const auto [handle, asset, model] = modelled(call);
  if (on_bone) world::check_node(asset.bones, "bone", attachment.bone, model);
  call.interpreter.guard().charge(std::ssize(call.world.presentation().dressings));
  const world::Serial serial = call.world.presentation().attach(handle, std::move(attachment));
  std::array numbers{__JS_NewFloat64(call.context, static_cast<double>(handle)),
                     __JS_NewFloat64(call.context, static_cast<double>(serial))};
  return call.object({{"quitar", JS_NewCFunctionData(call.context, detach, 0, 0, numbers.size(), numbers.data())}});
}

JSValue show_part(const Call& call) {
  std::string part = call.string(call[0], "the part");
  const bool visible = JS_IsUndefined(call[1]) || call.boolean(call[1], "visible");
  const auto [handle, asset, model] = modelled(call);
  world::check_node(asset.parts, "part", part, model);
  std::vector<std::string>& hidden = call.world.presentation().dressings[handle].hidden_parts;
  std::erase(hidden, part);
  if (!visible) hidden.push_back(std::move(part));
  return JS_UNDEFINED;
}

JSValue tint(const Call& call) {
  const std::optional<game::Color> color =
      JS_IsNull(call[0]) ? std::nullopt : std::optional(call.color(call[0], "the colour"));
  call.world.presentation().dressings[figure_in(call, call.self, "its object")].tint = color;
  return JS_UNDEFINED;
}

constexpr Member figura_table[] = {
    added({"acoplar", "(modelo: string, hueso: string | null, opciones?: OpcionesDeAcople): { quitar(): void }",
           "Hangs a model from a bone of its own model, or with null from its origin.", attach}),
    added({"mostrarParte", "(nombre: string, visible: boolean): void",
           "Shows or hides a node of its model, with all below it.", show_part}),
    added({"tenir", "(color: Color | null): void", "Multiplies its colours by one, until null.", tint}),
};

}  // namespace

world::Handle figure_in(const Call& call, JSValue value, std::string_view what) {
  const world::Handle handle = Objects::handle_of(value);
  const world::Piece* as_piece = call.world.piece(handle);
  if (as_piece != nullptr ? !as_piece->notes.destroyed : call.world.character(handle) != nullptr) return handle;
  if (handle == world::nobody) call.mismatch(value, what, "a piece or a character");
  call.interpreter.objects().refuse_missing(call, value, what);
}

vec3 point_in(const Call& call, JSValue value, std::string_view what) {
  if (Objects::handle_of(value) == world::nobody) return call.vector(value, what);
  // A piece can be read to the end of the tick that destroys it.
  if (const world::Piece* as_piece = call.world.piece(Objects::handle_of(value))) return as_piece->position;
  return character_in(call, value, what).position;
}

world::Playing playing_in(const Call& call, JSValue options, bool of_character) {
  of_character ? call.check_options(options, {"repetir", "mezcla", "velocidad", "mantener", "hueso"})
               : call.check_options(options, {"repetir", "mezcla", "velocidad"});
  world::Playing how{.blend_seconds = call.number_option(options, "mezcla", 0, longest_blend, 0),
                     .speed = call.number_option(options, "velocidad", 0.001, 1000, 1),
                     .hold = call.flag_option(options, "mantener", false)};
  how.repeat = call.flag_option(options, "repetir", !how.hold);
  call.with_option(options, "hueso", [&](JSValue value) { how.bone = call.string(value, "hueso"); });
  return how;
}

double blend_in(const Call& call, JSValue seconds) {
  return JS_IsUndefined(seconds) ? 0 : call.number(seconds, "the seconds", 0, longest_blend);
}

JSValue clips_of(const Call& call, const game::ModelAsset* model) {
  if (model == nullptr) return call.list({});
  return call.list_of(model->stats.clips, [&](const contract::ClipInfo& clip) { return call.make(clip.name); });
}

JSValue subscribe_to_figure(const Call& call, Event event) {
  const JSValue function = call.function(call[0]);
  return call.interpreter.subscribe(figure_in(call, call.self, "its object"), event, function);
}

constinit const Interface kinds::figure{"Figura", "a piece or a character", nullptr, figura_table};

}  // namespace gg::script::api
