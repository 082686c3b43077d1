#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script::api {
namespace {

constexpr double longest_wait = 1e9;

JSValue create(const Call& call, game::Piece definition) {
  return call.interpreter.objects().of(call.world.create_piece(std::move(definition)));
}

JSValue create_model(const Call& call) {
  game::Piece piece{.shape = game::Shape::model, .model = call.string(call[0], "the model's id")};
  piece.size = world::named(call.world.game().models, piece.model, "model").box.size();
  const Value none(call.context, call.object({}));
  call.read_definition(
      JS_IsUndefined(call[1]) ? none.get() : call[1], [&](const game::SceneReader& reader, Json options) {
        const game::Fields fields{reader.document, reader.problems, Code::script_error, Code::script_error};
        fields.object(options, "crearModelo's options",
                      {"id", "posicion", "escala", "tamano", "rotacion", "material", "opacidad", "visible", "fisica",
                       "solida", "movimiento", "grupo", "etiquetas", "animacion", "origen"});
        for (const auto [key, value] : options.members()) {
          reader.set(piece, key, value);
        }
        if (options["origen"].exists()) return reader.place_by_origin(piece, options);
        const float largest = std::max({piece.size.x, piece.size.y, piece.size.z, 1.0F});
        piece.size *= fields.number(options["escala"], "escala", 1e-6F, game::max_magnitude / largest).value_or(1);
      });
  return create(call, std::move(piece));
}

JSValue create_piece(const Call& call) {
  game::Piece piece;
  call.read_definition(call[0], [&](const game::SceneReader& reader, Json value) { piece = reader.piece(value); });
  return create(call, std::move(piece));
}

JSValue create_actor(const Call& call) {
  game::Character actor;
  call.read_definition(call[0], [&](const game::SceneReader& reader, Json value) { actor = reader.actor(value); });
  return call.interpreter.objects().of(call.world.create_actor(std::move(actor)));
}

JSValue describe_model(const Call& call) {
  const std::string id = call.string(call[0], "the model's id");
  const game::ModelAsset& model = world::named(call.world.game().models, id, "model");
  const auto describe_clip = [&](const contract::ClipInfo& clip) {
    return call.object({{"nombre", call.make(clip.name)}, {"duracion", call.make(clip.seconds)}});
  };
  return call.object({{"id", call.make(id)},
                      {"tamano", call.make(model.box.size())},
                      {"clips", call.list_of(model.stats.clips, describe_clip)},
                      {"triangulos", call.make(static_cast<double>(model.stats.triangles))}});
}

JSValue list_models(const Call& call) {
  return call.list_of(call.world.game().models, [&](const auto& model) { return call.make(model.first); });
}

JSValue find_piece(const Call& call) {
  std::string id = call.string(call[0], "the id");
  const world::Piece* piece = call.world.piece(id);
  Objects& objects = call.interpreter.objects();
  return piece == nullptr ? objects.miss(Objects::Lookup::piece, std::move(id)) : objects.of(piece->handle);
}

JSValue find_actor(const Call& call) {
  std::string id = call.string(call[0], "the id");
  const world::Character* actor = call.world.actor(id);
  Objects& objects = call.interpreter.objects();
  return actor == nullptr ? objects.miss(Objects::Lookup::actor, std::move(id)) : objects.of(actor->handle);
}

JSValue list_actors(const Call& call) {
  return call.list_of(call.world.characters().subspan(1),
                      [&](const world::Character& each) { return call.interpreter.objects().of(each.handle); });
}

JSValue list_pieces(const Call& call) {
  call.check_options(call[0], {"grupo", "etiqueta"});
  const auto wanted = [&](const char* key) {
    const Value value = call.option(call[0], key);
    return JS_IsUndefined(value.get()) ? std::nullopt : std::optional(call.string(value.get(), key));
  };
  const std::optional<std::string> group = wanted("grupo");
  const std::optional<std::string> tag = wanted("etiqueta");
  std::vector<JSValue> found;
  for (const world::Piece& piece : call.world.pieces()) {
    if (piece.notes.destroyed || (group && piece.group != *group)) continue;
    if (!tag || std::ranges::contains(piece.tags, *tag)) found.push_back(call.interpreter.objects().of(piece.handle));
  }
  call.interpreter.guard().charge(std::ssize(call.world.pieces()) / 4);
  return call.list(found);
}

JSValue every_tick(const Call& call) {
  return call.interpreter.subscribe(world::nobody, Event::timer, call.function(call[0]),
                                    {.start = call.world.tick(), .takes_tick_length = true});
}

template <bool repeats>
JSValue start_timer(const Call& call) {
  const Schedule schedule{call.world.tick(), call.number(call[0], "the seconds", 0, longest_wait), repeats};
  return call.interpreter.subscribe(world::nobody, Event::timer, call.function(call[1]), schedule);
}

JSValue show_message(const Call& call) {
  call.world.presentation().message = {call.world.tick(), call.display(call[0])};
  return JS_UNDEFINED;
}

JSValue load_scene(const Call& call) {
  std::string id = call.string(call[0], "the scene's id");
  const game::Game& game = call.world.game();
  if (game.scene_named(id) == nullptr) {
    Diagnostic missing = world::about_missing_name("the game has no scene", id, game.scene_ids());
    if (missing.fix.empty()) missing.fix = "list its file in the escenas of juego.json";
    throw Refusal(missing);
  }
  call.interpreter.ask_for_scene(std::move(id));
  return JS_UNDEFINED;
}

JSValue on_scene(const Call& call) {
  return call.interpreter.subscribe(world::nobody, Event::scene, call.function(call[0]));
}

JSValue restart(const Call& call) {
  call.interpreter.ask_for_restart();
  return JS_UNDEFINED;
}

JSValue adjust_world(const Call& call) {
  call.check_options(call[0], {"cielo", "gravedad"});
  std::optional<game::Color> sky;
  std::optional<float> gravity;
  call.with_option(call[0], "cielo", [&](JSValue value) { sky = call.color(value, "cielo"); });
  call.with_option(call[0], "gravedad", [&](JSValue value) {
    gravity = call.within(value, "gravedad", {-game::max_magnitude, game::max_magnitude});
  });
  if (sky) call.world.presentation().sky = *sky;
  if (gravity) call.world.set_gravity(*gravity);
  call.interpreter.guard().charge(std::ssize(call.world.pieces()) / 4);
  return JS_UNDEFINED;
}

double ticks(const Call& call) { return static_cast<double>(call.world.tick()); }

constexpr Member mundo_table[] = {
    {"cuadro", "number", "The tick, 60 to a second. Top-level code runs on tick 0.",
     [](const Call& call) { return call.make(ticks(call)); }},
    {"tiempo", "number", "The same in seconds.",
     [](const Call& call) { return call.make(ticks(call) / world::ticks_per_second); }},
    of_contract({"crearModelo", "(modelo: string, opciones?: OpcionesDePieza): Pieza",
                 "Creates a model piece at its natural size times `escala`; the other options are a piece's keys.",
                 create_model}),
    {"crearPieza", "(definicion: DefinicionDePieza): Pieza",
     "Creates a piece written as in a scene, and gives it an `id` if it has none.", create_piece},
    {"crearActor", "(definicion: { id?: string; posicion: Vector; apariencia?: Apariencia }): Actor",
     "Creates an actor.", create_actor},
    reading(of_contract({"modelo", "(id: string): Modelo", "A model's size, clips and triangles.", describe_model})),
    reading(of_contract({"modelos", "(): string[]", "The ids of the game's models, sorted.", list_models})),
    reading({"pieza", "(id: string): Pieza | null", "The piece with that id.", find_piece}),
    reading({"piezas", "(filtro?: { grupo?: string; etiqueta?: string }): Pieza[]",
             "The pieces that match, in creation order.", list_pieces}),
    reading({"actor", "(id: string): Actor | null", "The actor with that id.", find_actor}),
    reading(added({"actores", "(): Actor[]", "All of them, in creation order.", list_actors})),
    {"cadaCuadro", "(fn: (dt: number) => void): Cancelar", "Calls `fn(1 / 60)` on every later tick.", every_tick},
    {"despues", "(segundos: number, fn: () => void): Cancelar",
     "Calls `fn` once, after that time rounded up to a tick.", start_timer<false>},
    {"cada", "(segundos: number, fn: () => void): Cancelar", "Calls `fn` that often, without drifting.",
     start_timer<true>},
    {"mensaje", "(texto: string): void", "Shows a line to the player.", show_message},
    added({"escena", "string", "The id of the present scene.",
           [](const Call& call) { return call.make(call.world.scene_id()); }}),
    added({"cargarEscena", "(id: string): void",
           "At the end of this tick, replaces the pieces, actors and lights with that scene's. The script goes on.",
           load_scene}),
    added({"alCargarEscena", "(fn: (id: string) => void): Cancelar", "Calls `fn` each time that has been done.",
           on_scene}),
    added({"reiniciar", "(): void",
           "At the end of this tick, starts the game and its script again. `cuadro` goes on counting.", restart}),
    reading(added(
        {"rayo",
         "(desde: Vector, direccion: Vector, distancia?: number, opciones?: { ignorar?: Tocable[] }): Impacto | null",
         "The first solid thing in a line, but for those that it starts in.", cast_ray})),
    added({"crearLuz", "(definicion: DefinicionDeLuz): Luz",
           "Creates a point of light, which may follow a piece or a character.", create_light}),
    added({"ajustar", "(cambios: { cielo?: Color; gravedad?: number }): void", "Changes the scene's sky or gravity.",
           adjust_world}),
};

}  // namespace

constinit const Interface kinds::mundo{"Mundo", "mundo", "mundo", mundo_table};

}  // namespace gg::script::api
