#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/game/game.hpp"

/// How a match turns down what a script asks for. The script sees each `Refusal` as an `Error`.
namespace gg::world {

[[noreturn]] void refuse_change(std::string cause, std::string fix);

/// Throws where `wanted` things are more than `limit`.
void check_room(std::uint64_t wanted, std::uint64_t limit, std::string_view what, const char* fix);

/// `what`, then the name that is missing and those that exist.
[[nodiscard]] Diagnostic about_missing_name(std::string_view what, std::string_view name,
                                            std::span<const std::string> names);

/// Throws that.
[[noreturn]] void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names);

/// The number of one of a manifest's actions.
[[nodiscard]] std::size_t action_named(const game::Manifest& manifest, std::string_view name);

/// Throws unless `name` is among a model's `nodes`, whose `kind` is "bone" or "part".
void check_node(std::span<const std::string> nodes, const char* kind, const std::string& name,
                const std::string& model);

/// One of a game's assets, whose `kind` is "model", "texture" or "sound".
template <class Asset>
[[nodiscard]] const Asset& named(const game::ById<Asset>& assets, std::string_view id, const char* kind) {
  if (const auto found = assets.find(id); found != assets.end()) return found->second;
  std::vector<std::string> ids;
  for (const auto& [other, asset] : assets) ids.push_back(other);
  refuse_name(std::string("the game has no ") + kind, id, ids);
}

}  // namespace gg::world
