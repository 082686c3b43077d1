#pragma once

#include <array>
#include <span>
#include <vector>

#include "greengames/script/internal/call.hpp"
#include "greengames/script/internal/subscriptions.hpp"

/// What scripts can call, as tables. The bindings, docs/reference/script.md and script_check/greengames.d.ts are all
/// made from them.
namespace gg::script::api {

using Native = JSValue (*)(const Call& call);

enum class Standing : std::uint8_t {
  contract,  ///< The contract shows it.
  basic,     ///< The contract leaves it to a page of its own, so it counts as part of API 1.2.
  addition,  ///< Ours alone.
};

/// A method or a property.
struct Member {
  const char* name = nullptr;
  const char* signature = nullptr;  ///< In TypeScript: "(id: string): Pieza" for a method, and a property's type.
  const char* meaning = nullptr;
  Native run = nullptr;  ///< The method, or the property's getter.
  Native set = nullptr;  ///< Takes the value as argument 0.
  Standing standing = Standing::basic;
  bool only_reads = false;  ///< Of a method: whether an expectation may call it.

  [[nodiscard]] bool is_method() const { return signature[0] == '('; }
};

[[nodiscard]] constexpr Member of_contract(Member member) {
  member.standing = Standing::contract;
  return member;
}

[[nodiscard]] constexpr Member added(Member member) {
  member.standing = Standing::addition;
  return member;
}

[[nodiscard]] constexpr Member reading(Member member) {
  member.only_reads = true;
  return member;
}

/// One kind of object. Pieces and characters also have an `id`, which is their own so that it outlives them.
struct Interface {
  const char* name = nullptr;    ///< In TypeScript.
  const char* title = nullptr;   ///< In messages.
  const char* global = nullptr;  ///< Where there is only one.
  std::span<const Member> members;
  const Interface* base = nullptr;
  Standing standing = Standing::basic;
};

/// Each is in a file of this folder. `figure` is what pieces and characters share.
namespace kinds {
extern const Interface mundo, figure, piece, player, actor, entrada, camara, interfaz, light, sonido, console;
}

[[nodiscard]] inline std::array<const Interface*, 11> all_interfaces() {
  using namespace kinds;
  return {&mundo, &figure, &piece, &player, &actor, &entrada, &camara, &interfaz, &light, &sonido, &console};
}

/// With those of its bases.
[[nodiscard]] inline std::vector<Member> members_of(const Interface& interface) {
  std::vector<Member> all;
  for (const Interface* each = &interface; each != nullptr; each = each->base) all.append_range(each->members);
  return all;
}

/// The text of greengames.d.ts.
[[nodiscard]] std::string declarations();

// Each throws a `Refusal` where the value is something else, or is gone.
[[nodiscard]] const world::Character& character_in(const Call& call, JSValue value, std::string_view what);
/// A piece or a character.
[[nodiscard]] world::Handle figure_in(const Call& call, JSValue value, std::string_view what);
/// A vector, or the position of a piece or a character.
[[nodiscard]] vec3 point_in(const Call& call, JSValue value, std::string_view what);

/// The options of `reproducir`, which a character has more of.
[[nodiscard]] world::Playing playing_in(const Call& call, JSValue options, bool of_character);
/// The argument of `pararAnimacion`.
[[nodiscard]] double blend_in(const Call& call, JSValue seconds);
[[nodiscard]] JSValue clips_of(const Call& call, const game::ModelAsset* model);

/// Subscribes the first argument to an event of the piece or character that is called.
[[nodiscard]] JSValue subscribe_to_figure(const Call& call, Event event);
template <Event event>
JSValue on(const Call& call) {
  return subscribe_to_figure(call, event);
}

[[nodiscard]] JSValue create_light(const Call& call);
[[nodiscard]] JSValue cast_ray(const Call& call);

}  // namespace gg::script::api
