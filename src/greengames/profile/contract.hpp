#pragma once

#include "greengames/core/limits.hpp"
#include "greengames/profile/profile.hpp"

namespace gg::profile {

/// Idle, walk, jump and fall.
inline constexpr std::array<std::string_view, 4> character_clips{"quieto", "caminar", "saltar", "caer"};

/// The models of GreenGames Format 1. Its megabytes can be read as binary or decimal, so fitting aims at the smaller.
inline constexpr Profile contract = [] {
  Profile profile{.name = "greengames",
                  .aimed_bytes = 2'000'000,
                  .extensions = {true, true, true, true},
                  .clip_ids = true,
                  .character_clips = character_clips};
  profile.most[Limit::bytes] = 2 * limits::mebibyte;
  profile.most[Limit::triangles] = 20'000;
  profile.most[Limit::nodes] = 256;
  profile.most[Limit::primitives] = 32;
  profile.most[Limit::materials] = 16;
  profile.most[Limit::images] = 8;
  profile.most[Limit::image_side] = 1024;
  profile.most[Limit::skins] = 4;
  profile.most[Limit::joints] = 64;
  profile.most[Limit::clips] = 32;
  profile.most[Limit::clip_seconds] = 30;
  return profile;
}();

}  // namespace gg::profile
