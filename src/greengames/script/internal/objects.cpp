#include "greengames/script/internal/objects.hpp"

#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script {
namespace {

constexpr std::int64_t judging_steps = 200;
constexpr std::size_t most_judged = 1000;

// Numbered past QuickJS's own classes. The runtime is ours alone, so they need no ids from its counter for the process.
constexpr JSClassID entity_class = 128;  ///< Holds a handle.
/// Stands last among an API object's prototypes, and sees the names they lack.
constexpr JSClassID catcher_class = 129;
constexpr JSClassID light_class = 130;  ///< Holds a serial.

void free_number(JSRuntime* runtime, JSValue object) {
  js_free_rt(runtime, JS_GetOpaque(object, JS_GetClassID(object)));
}

std::uint64_t number_held(JSValue value, JSClassID class_id) {
  const auto* held = static_cast<const std::uint64_t*>(JS_GetOpaque(value, class_id));
  return held == nullptr ? 0 : *held;
}

JSValue keep_as_own(const Call& call) { return call.keep_as_own(); }

JSValue refuse_write(const Call& call) { world::refuse_change(fmt::format("{} cannot be changed", call.name), ""); }

}  // namespace

JSValue Objects::dispatch(JSContext* context, JSValue self, int count, JSValue* arguments, int binding) {
  Interpreter& interpreter = Interpreter::of(context);
  const auto [name, native, changes] = interpreter.objects().bindings_[binding];
  return interpreter.serve([&] {
    if (changes && interpreter.only_reads()) world::refuse_change(fmt::format("{} would change the match", name), "");
    return native(Call(interpreter, name, self, {arguments, static_cast<std::size_t>(count)}));
  });
}

void Objects::judge(Kind& kind, const std::string& name, bool is_assigned) {
  std::unordered_set<std::string>& judged = is_assigned ? kind.assigned : kind.read;
  if (judged.contains(name)) return;
  interpreter_.guard().charge(judging_steps);
  if (judged.size() < most_judged && name.size() <= limits::id_length) judged.insert(name);
  const std::string start =
      fmt::format("{} has no member {}, so that is a property of the script's own", kind.title, game::quote(name));
  const auto owner = owners_.find(name);
  if (const std::string meant = member_meant(name, kind.names); !meant.empty()) {
    interpreter_.warn({.message = start, .fix = fmt::format("did you mean \"{}\"?", meant)});
  } else if (is_assigned && owner != owners_.end()) {
    interpreter_.warn({.message = fmt::format("{}; {} has it", start, owner->second),
                       .fix = "if the game should act on it, use one of: " + listed(kind.names, kind.names.size())});
  }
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
    objects.judge(kind, name, false);
    objects.missing_kind_ = &kind;
    objects.missing_name_ = std::move(name);
    return JS_UNDEFINED;
  });
  return JS_IsException(outcome) ? -1 : 0;
}

int Objects::on_new_property(JSContext* context, JSValue catcher, JSAtom atom, JSValue value, JSValue object,
                             int flags) {
  Interpreter& interpreter = Interpreter::of(context);
  Objects& objects = interpreter.objects();
  const Value key(context, JS_AtomToValue(context, atom));
  const JSValue outcome = interpreter.serve([&] {
    if (!JS_IsString(key.get())) return JS_UNDEFINED;
    objects.judge(*static_cast<Kind*>(JS_GetOpaque(catcher, catcher_class)), script_check::text_of(context, key.get()),
                  true);
    return JS_UNDEFINED;
  });
  if (JS_IsException(outcome)) return -1;
  return JS_SetPropertyInternal(context, objects.object_prototype_, atom, JS_DupValue(context, value), object, flags);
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

JSValue Objects::bind(const char* name, api::Native native, bool changes) {
  bindings_.push_back({name, native, changes});
  return JS_NewCFunctionMagic(interpreter_.context(), dispatch, name, 0, JS_CFUNC_generic_magic,
                              static_cast<int>(bindings_.size()) - 1);
}

Objects::Kind& Objects::define(const api::Interface& interface) {
  JSContext* context = interpreter_.context();
  const JSValue catcher = JS_NewObjectProtoClass(context, object_prototype_, catcher_class);
  Kind& kind = kinds_.emplace_back(Kind{interface.title, {}, JS_NewObjectProto(context, catcher)});
  JS_SetOpaque(catcher, &kind);
  for (const api::Member& member : api::members_of(interface)) {
    const char* name = member.name;
    kind.names.emplace_back(name);
    // A game that is older than a member may use its name for a value of its own.
    const bool yields = member.standing == api::Standing::addition;
    const JSValue function = bind(name, member.run, member.is_method() && !member.only_reads);
    if (member.is_method()) {
      JS_DefinePropertyValueStr(context, kind.prototype, name, function, yields ? JS_PROP_WRITABLE : 0);
      continue;
    }
    const api::Native set = member.set != nullptr ? member.set : yields ? keep_as_own : refuse_write;
    JS_DefinePropertyGetSet(context, kind.prototype, JS_NewAtom(context, name), function, bind(name, set, true), 0);
    if (!yields && interface.standing != api::Standing::addition) owners_.emplace(name, interface.title);
  }
  return kind;
}

void Objects::install() {
  JSContext* context = interpreter_.context();
  const JSClassDef holder{.class_name = "Object", .finalizer = free_number};
  const JSClassDef catcher{.class_name = "Object", .exotic = &catching_};
  JS_NewClass(JS_GetRuntime(context), entity_class, &holder);
  JS_NewClass(JS_GetRuntime(context), catcher_class, &catcher);
  JS_NewClass(JS_GetRuntime(context), light_class, &holder);
  object_prototype_ = JS_GetPrototype(context, JS_NewObject(context));

  for (Kind* kind : {piece_ = &define(api::kinds::piece), player_ = &define(api::kinds::player),
                    actor_ = &define(api::kinds::actor)}) {
    kind->names.insert(kind->names.begin(), "id");
  }
  light_ = &define(api::kinds::light);
  const JSValue global = JS_GetGlobalObject(context);
  for (const api::Interface* interface : api::all_interfaces()) {
    if (interface->global == nullptr) continue;
    const JSValue object = interface == &api::kinds::player ? of(world::player_handle)
                                                            : JS_NewObjectProto(context, define(*interface).prototype);
    JS_DefinePropertyValueStr(
        context, global, interface->global, object,
        JS_PROP_CONFIGURABLE | (interface->standing == api::Standing::addition ? JS_PROP_WRITABLE : 0));
  }
  JS_SetPropertyStr(context, JS_GetPropertyStr(context, global, "Math"), "random",
                    bind("random", [](const Call& call) { return call.make(call.world.random()); }, true));
}

JSValue Objects::holding(const Kind& kind, JSClassID class_id, std::uint64_t number) const {
  JSContext* context = interpreter_.context();
  const JSValue object = JS_NewObjectProtoClass(context, kind.prototype, class_id);
  auto* held = static_cast<std::uint64_t*>(js_malloc(context, sizeof number));
  if (JS_IsException(object) || held == nullptr) return JS_EXCEPTION;
  *held = number;
  JS_SetOpaque(object, held);
  return object;
}

JSValue Objects::of_light(world::Serial serial) { return holding(*light_, light_class, serial); }

world::Serial Objects::light_of(JSValue value) { return number_held(value, light_class); }

JSValue Objects::of(world::Handle handle) {
  JSContext* context = interpreter_.context();
  if (const auto found = objects_.find(handle); found != objects_.end()) return JS_DupValue(context, found->second);
  const world::Piece* piece = interpreter_.world().piece(handle);
  const Kind* kind = piece != nullptr ? piece_ : handle == world::player_handle ? player_ : actor_;
  const std::string& id = piece != nullptr ? piece->id : interpreter_.world().character(handle)->id;
  const JSValue object = holding(*kind, entity_class, handle);
  const JSValue id_text = JS_NewStringLen(context, id.data(), id.size());
  if (JS_IsException(object) || JS_IsException(id_text)) return JS_EXCEPTION;
  JS_DefinePropertyValueStr(context, object, "id", id_text, JS_PROP_ENUMERABLE);
  objects_.emplace(handle, object);
  return JS_DupValue(context, object);
}

world::Handle Objects::handle_of(JSValue value) { return number_held(value, entity_class); }

void Objects::refuse_missing(const Call& call, JSValue value, std::string_view wanted) const {
  const world::Handle handle = handle_of(value);
  const world::Piece* piece = interpreter_.world().piece(handle);
  const bool exists = piece != nullptr ? !piece->notes.destroyed : interpreter_.world().character(handle) != nullptr;
  if (handle == world::nobody || exists) call.mismatch(value, "its object", wanted);
  world::refuse_change(
      fmt::format("{}: \"{}\" has been destroyed", call.name, call.display(call.option(value, "id").get())),
      "cancel what still uses it, or check its destruida first");
}

void Objects::retire(world::Handle handle) { retired_.emplace_back(interpreter_.world().tick(), handle); }

void Objects::release_retired() {
  for (; !retired_.empty() && retired_.front().first < interpreter_.world().tick(); retired_.pop_front()) {
    if (const auto gone = objects_.extract(retired_.front().second))
      JS_FreeValue(interpreter_.context(), gone.mapped());
  }
}

}  // namespace gg::script
