#include "greengames/script/internal/objects.hpp"

#include <fmt/format.h>

#include "greengames/script/internal/interpreter.hpp"

namespace gg::script {
namespace {

constexpr std::int64_t judging_steps = 200;
constexpr std::size_t most_harmless = 1000;

// Numbered past QuickJS's own classes. The runtime is ours alone, so they need no ids from its counter for the process.
constexpr JSClassID entity_class = 128;  ///< Holds a handle.
/// Stands last among an API object's prototypes, and sees the names they lack.
constexpr JSClassID catcher_class = 129;

void free_handle(JSRuntime* runtime, JSValue object) { js_free_rt(runtime, JS_GetOpaque(object, entity_class)); }

JSValue refuse_write(const Call& call) { world::refuse_change(fmt::format("{} cannot be changed", call.name), ""); }

}  // namespace

JSValue Objects::dispatch(JSContext* context, JSValue self, int count, JSValue* arguments, int binding) {
  Interpreter& interpreter = Interpreter::of(context);
  const auto [name, native] = interpreter.objects().bindings_[binding];
  return interpreter.serve(
      [&] { return native(Call(interpreter, name, self, {arguments, static_cast<std::size_t>(count)})); });
}

int Objects::on_unknown_member(JSContext* context, JSPropertyDescriptor* /*found*/, JSValue catcher, JSAtom atom) {
  Interpreter& interpreter = Interpreter::of(context);
  Objects& objects = interpreter.objects();
  const Value key(context, JS_AtomToValue(context, atom));
  if (!JS_IsString(key.get()) || JS_HasProperty(context, objects.object_prototype_, atom) != 0) return 0;
  const JSValue outcome = interpreter.serve([&] {
    std::string name = script_check::text_of(context, key.get());
    if (name == "then" || name == "toJSON") return JS_UNDEFINED;  // The language itself looks for these.
    Kind& kind = *static_cast<Kind*>(JS_GetOpaque(catcher, catcher_class));
    if (!kind.harmless.contains(name)) {
      if (is_misspelling(name, kind.names)) {
        world::refuse_name(fmt::format("{} has no member", kind.title), name, kind.names);
      }
      interpreter.guard().charge(judging_steps);
      if (kind.harmless.size() < most_harmless && name.size() <= limits::id_length) kind.harmless.insert(name);
    }
    objects.missing_kind_ = &kind;
    objects.missing_name_ = std::move(name);
    return JS_UNDEFINED;
  });
  return JS_IsException(outcome) ? -1 : 0;
}

JSValue Objects::miss(Lookup lookup, std::string id) {
  missing_id_.emplace(lookup, std::move(id));
  return JS_NULL;
}

Missing Objects::last_missing() const {
  Missing missing;
  if (missing_kind_ != nullptr) {
    missing.member = world::about_missing_name(fmt::format("{} has no member", missing_kind_->title), missing_name_,
                                               missing_kind_->names);
  }
  if (!missing_id_) return missing;
  const auto& [lookup, id] = *missing_id_;
  std::vector<std::string> ids;
  if (lookup == Lookup::actor) {
    for (const world::Character& actor : interpreter_.world().characters().subspan(1)) ids.push_back(actor.id);
  } else {
    for (const world::Piece& piece : interpreter_.world().pieces()) {
      if (!piece.notes.destroyed) ids.push_back(piece.id);
    }
  }
  missing.id =
      world::about_missing_name(lookup == Lookup::actor ? "the match has no actor" : "the match has no piece", id, ids);
  return missing;
}

JSValue Objects::bind(const char* name, api::Native native) {
  bindings_.push_back({name, native});
  return JS_NewCFunctionMagic(interpreter_.context(), dispatch, name, 0, JS_CFUNC_generic_magic,
                              static_cast<int>(bindings_.size()) - 1);
}

Objects::Kind& Objects::define(const char* title, std::span<const api::Member> members,
                               std::span<const api::Member> more) {
  JSContext* context = interpreter_.context();
  const JSValue catcher = JS_NewObjectProtoClass(context, object_prototype_, catcher_class);
  Kind& kind = kinds_.emplace_back(Kind{title, {}, JS_NewObjectProto(context, catcher)});
  JS_SetOpaque(catcher, &kind);
  for (const std::span<const api::Member> table : {members, more}) {
    for (const api::Member& member : table) {
      const char* name = member.name;
      kind.names.emplace_back(name);
      const JSValue function = bind(name, member.run);
      if (member.is_method()) {
        JS_DefinePropertyValueStr(context, kind.prototype, name, function, 0);
      } else {
        JS_DefinePropertyGetSet(context, kind.prototype, JS_NewAtom(context, name), function,
                                bind(name, member.set != nullptr ? member.set : refuse_write), 0);
      }
    }
  }
  return kind;
}

void Objects::install() {
  JSContext* context = interpreter_.context();
  const JSClassDef entity{.class_name = "Object", .finalizer = free_handle};
  const JSClassDef catcher{.class_name = "Object", .exotic = &catching_};
  JS_NewClass(JS_GetRuntime(context), entity_class, &entity);
  JS_NewClass(JS_GetRuntime(context), catcher_class, &catcher);
  object_prototype_ = JS_GetPrototype(context, JS_NewObject(context));

  for (Kind* kind :
       {piece_ = &define("a piece", api::piece_members()), player_ = &define("jugador", api::character_members()),
       actor_ = &define("an actor", api::character_members(), api::actor_members())}) {
    kind->names.insert(kind->names.begin(), "id");
  }
  const JSValue global = JS_GetGlobalObject(context);
  const auto publish = [&](const char* name, JSValue value) {
    JS_DefinePropertyValueStr(context, global, name, value, JS_PROP_CONFIGURABLE);
  };
  publish("jugador", of(world::player_handle));
  for (const auto& [name, members] :
       {std::pair("mundo", api::world_members()), std::pair("sonido", api::sound_members()),
        std::pair("console", api::console_members())}) {
    publish(name, JS_NewObjectProto(context, define(name, members).prototype));
  }
  JS_SetPropertyStr(context, JS_GetPropertyStr(context, global, "Math"), "random",
                    bind("random", [](const Call& call) { return call.make(call.world.random()); }));
}

JSValue Objects::of(world::Handle handle) {
  JSContext* context = interpreter_.context();
  if (const auto found = objects_.find(handle); found != objects_.end()) return JS_DupValue(context, found->second);
  const world::Piece* piece = interpreter_.world().piece(handle);
  const Kind* kind = piece != nullptr ? piece_ : handle == world::player_handle ? player_ : actor_;
  const std::string& id = piece != nullptr ? piece->id : interpreter_.world().character(handle)->id;
  const JSValue object = JS_NewObjectProtoClass(context, kind->prototype, entity_class);
  const JSValue id_text = JS_NewStringLen(context, id.data(), id.size());
  auto* held = static_cast<world::Handle*>(js_malloc(context, sizeof handle));
  if (JS_IsException(object) || JS_IsException(id_text) || held == nullptr) return JS_EXCEPTION;
  *held = handle;
  JS_SetOpaque(object, held);
  JS_DefinePropertyValueStr(context, object, "id", id_text, JS_PROP_ENUMERABLE);
  objects_.emplace(handle, object);
  return JS_DupValue(context, object);
}

world::Handle Objects::handle_of(JSValue value) {
  const auto* held = static_cast<const world::Handle*>(JS_GetOpaque(value, entity_class));
  return held == nullptr ? world::nobody : *held;
}

void Objects::refuse_missing(const Call& call, JSValue value, std::string_view wanted) const {
  const world::Handle handle = handle_of(value);
  const world::Piece* piece = interpreter_.world().piece(handle);
  const bool exists = piece != nullptr ? !piece->notes.destroyed : interpreter_.world().character(handle) != nullptr;
  if (handle == world::nobody || exists) call.mismatch(value, "its object", wanted);
  world::refuse_change(
      fmt::format("{}: \"{}\" has been destroyed", call.name, call.display(call.option(value, "id").get())),
      "cancel what still uses it, or check a piece's destruida first");
}

void Objects::retire(world::Handle handle) { retired_.emplace_back(interpreter_.world().tick(), handle); }

void Objects::release_retired() {
  for (; !retired_.empty() && retired_.front().first < interpreter_.world().tick(); retired_.pop_front()) {
    JS_FreeValue(interpreter_.context(), objects_.extract(retired_.front().second).mapped());
  }
}

}  // namespace gg::script
