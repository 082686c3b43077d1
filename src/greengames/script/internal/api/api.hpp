#pragma once

#include <span>

#include "greengames/script/internal/call.hpp"

/// What scripts can call, as tables. docs/reference/script.md is made from them, and
/// script_check/greengames.d.ts declares the same members.
namespace gg::script::api {

using Native = JSValue (*)(const Call& call);

/// A method or a property.
struct Member {
  const char* name = nullptr;
  const char* signature = nullptr;  ///< "(id): Pieza" for a method, and the type for a property.
  const char* meaning = nullptr;
  Native run = nullptr;      ///< The method, or the property's getter.
  Native set = nullptr;      ///< Takes the value as argument 0.
  bool in_contract = false;  ///< Whether API 1.2 has it, or it is our own.

  [[nodiscard]] bool is_method() const { return signature[0] == '('; }
};

[[nodiscard]] constexpr Member of_contract(Member member) {
  member.in_contract = true;
  return member;
}

// Pieces and characters also have an `id`, which is their own so that it outlives them.
[[nodiscard]] std::span<const Member> world_members();
[[nodiscard]] std::span<const Member> piece_members();
[[nodiscard]] std::span<const Member> character_members();
/// Those that actors have and the player has not.
[[nodiscard]] std::span<const Member> actor_members();
[[nodiscard]] std::span<const Member> sound_members();
[[nodiscard]] std::span<const Member> console_members();

/// The character that a value stands for. Throws a `Refusal` where it is none, or is gone.
[[nodiscard]] const world::Character& character_in(const Call& call, JSValue value, std::string_view what);

}  // namespace gg::script::api
