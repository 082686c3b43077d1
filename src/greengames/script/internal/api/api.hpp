#pragma once

#include <span>

#include "greengames/script/internal/call.hpp"

/// What scripts can call, as tables. src/script_check/greengames.d.ts declares the same members.
namespace gg::script::api {

using Native = JSValue (*)(const Call& call);

/// A method, or a property whose `set` takes the value as argument 0.
struct Member {
  const char* name = nullptr;
  Native method = nullptr;
  Native get = nullptr;
  Native set = nullptr;
};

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
