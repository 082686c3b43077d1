#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/failures.hpp"

namespace gg::script {

/// The JavaScript side of the API: the globals, and one object for each piece and character.
class Objects {
 public:
  explicit Objects(Interpreter& interpreter) : interpreter_(interpreter) {}
  /// Defines the globals. The interpreter is complete by then.
  void install();

  /// A new reference to the object of something that exists, or was destroyed on this tick or the last.
  [[nodiscard]] JSValue of(world::Handle handle);
  /// A new object for a light.
  [[nodiscard]] JSValue of_light(world::Serial serial);
  /// Zero for any other value.
  [[nodiscard]] static world::Serial light_of(JSValue value);
  /// `world::nobody` for any other value.
  [[nodiscard]] static world::Handle handle_of(JSValue value);
  /// Says that `value` is not `wanted`, or has been destroyed.
  [[noreturn]] void refuse_missing(const Call& call, JSValue value, std::string_view wanted) const;

  /// Lets go of a destroyed thing's object, once the end of its touches has been reported.
  void retire(world::Handle handle);
  void release_retired();

  enum class Lookup : std::uint8_t { piece, actor };
  /// Notes an id that a script looked for in vain, and returns null.
  [[nodiscard]] JSValue miss(Lookup lookup, std::string id);
  [[nodiscard]] Missing last_missing() const;
  void forget_missing() {
    missing_kind_ = nullptr;
    missing_id_.reset();
  }

 private:
  /// One kind of API object.
  struct Kind {
    const char* title;
    std::vector<std::string> names;
    JSValue prototype;
    std::unordered_set<std::string> read, assigned;  ///< Names of scripts' own that have been judged.
  };
  struct Binding {
    const char* name;
    api::Native native;
    bool changes;
  };

  [[nodiscard]] JSValue bind(const char* name, api::Native native, bool changes);
  Kind& define(const api::Interface& interface);
  [[nodiscard]] JSValue holding(const Kind& kind, JSClassID class_id, std::uint64_t number) const;
  /// Warns where a name of the script's own looks like a mistake.
  void judge(Kind& kind, const std::string& name, bool is_assigned);
  static JSValue dispatch(JSContext* context, JSValue self, int count, JSValue* arguments, int binding);
  static int on_unknown_member(JSContext* context, JSPropertyDescriptor* found, JSValue catcher, JSAtom atom);
  static int on_new_property(JSContext* context, JSValue catcher, JSAtom atom, JSValue value, JSValue object,
                             int flags);

  Interpreter& interpreter_;
  /// QuickJS keeps a pointer to it.
  JSClassExoticMethods catching_{.get_own_property = on_unknown_member, .set_property = on_new_property};
  std::vector<Binding> bindings_;
  std::deque<Kind> kinds_;
  Kind* piece_ = nullptr;
  Kind* player_ = nullptr;
  Kind* actor_ = nullptr;
  Kind* light_ = nullptr;
  std::unordered_map<std::string, const char*> owners_;  ///< Of each key of the match's state, a kind that has it.
  JSValue object_prototype_ = JS_UNDEFINED;
  std::unordered_map<world::Handle, JSValue> objects_;
  std::deque<std::pair<world::Tick, world::Handle>> retired_;
  const Kind* missing_kind_ = nullptr;
  std::string missing_name_;
  std::optional<std::pair<Lookup, std::string>> missing_id_;
};

}  // namespace gg::script
