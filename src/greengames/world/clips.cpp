// Which clip each piece and character plays. Only a clip's end is state.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/profile/contract.hpp"
#include "greengames/world/internal/gait_clips.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {
namespace {

/// For each gait, the clips to try in order.
constexpr std::array<std::array<Gait, 4>, 4> clip_choices{{
    {Gait::idle, Gait::walk, Gait::fall, Gait::jump},
    {Gait::walk, Gait::idle, Gait::jump, Gait::fall},
    {Gait::jump, Gait::fall, Gait::walk, Gait::idle},
    {Gait::fall, Gait::jump, Gait::idle, Gait::walk},
}};

bool has_whole_body(const Character& character) {
  return !character.animation.empty() && character.layer.current.clip < 0;
}

void end_layer(Character& character, Tick tick, double blend_seconds) {
  if (character.layer.current.clip >= 0) character.layer.change_to({.start = tick}, blend_seconds);
}

}  // namespace

std::string_view name_of(Gait gait) { return profile::character_clips[static_cast<std::size_t>(gait)]; }

ClipRun gait_clip(const Character& character, Tick tick) {
  if (character.asset != nullptr) {
    for (const Gait choice : clip_choices[static_cast<std::size_t>(character.gait)]) {
      const contract::ClipInfo* clip = character.asset->clip(name_of(choice));
      if (clip == nullptr) continue;
      const int index = static_cast<int>(clip - character.asset->stats.clips.data());
      return {.clip = index, .seconds = clip->seconds, .repeat = choice != Gait::jump, .start = tick};
    }
  }
  return {.start = tick};
}

void follow_gait(Character& character, Tick tick, double blend_seconds) {
  if (has_whole_body(character)) return;
  const ClipRun run = gait_clip(character, tick), &now = character.clips.current;
  if (run.clip != now.clip || run.repeat != now.repeat || run.speed != now.speed)
    character.clips.change_to(run, blend_seconds);
}

ClipRun World::run_of(const game::ModelAsset& asset, const std::string& model, std::string_view clip,
                      const Playing& how) const {
  const contract::ClipInfo* found = asset.clip(clip);
  if (found == nullptr) refuse_name(fmt::format("the model \"{}\" has no clip", model), clip, asset.clip_names());
  return {static_cast<int>(found - asset.stats.clips.data()), found->seconds, how.speed, how.repeat, tick_};
}

void World::expect_clip_end(Handle handle, SharedNotes& notes, const ClipRun& run) {
  notes.clip_end = run.repeat ? 0 : run.end();
  if (!run.repeat) add_to_hash({}, handle, notes.clip_end);
}

void World::play(const Piece& piece, std::string_view clip, const Playing& how) {
  if (piece.asset == nullptr) {
    refuse_change(fmt::format("\"{}\" is a {}, which has no clips", piece.id, name_of(piece.shape)),
                  "only a piece whose forma is modelo is animated");
  }
  const ClipRun run = run_of(*piece.asset, piece.model, clip, how);
  Piece& changed = edit(piece);
  changed.animation = clip;
  changed.clips.change_to(run, how.blend_seconds);
  expect_clip_end(piece.handle, changed.notes, run);
}

void World::stop_clip(const Piece& piece, double blend_seconds) {
  if (piece.animation.empty()) return;
  Piece& changed = edit(piece);
  changed.animation.clear();
  changed.clips.change_to({.start = tick_}, blend_seconds);
  changed.notes.clip_end = 0;
}

void World::play(const Character& character, std::string_view clip, const Playing& how) {
  if (character.asset == nullptr) {
    refuse_change(fmt::format("\"{}\" has no model, and so no clips", character.id), "give its apariencia a modelo");
  }
  const ClipRun run = run_of(*character.asset, character.appearance.model, clip, how);
  if (!how.bone.empty()) check_node(character.asset->bones, "bone", how.bone, character.appearance.model);
  Character& changed = edit(character);
  changed.animation = clip;
  changed.notes.holds_clip = how.hold;
  expect_clip_end(character.handle, changed.notes, run);
  if (how.bone.empty()) {
    end_layer(changed, tick_, how.blend_seconds);
    changed.clips.change_to(run, how.blend_seconds);
  } else {
    changed.layer_bone = how.bone;
    changed.layer.change_to(run, how.blend_seconds);
    follow_gait(changed, tick_, how.blend_seconds);
  }
}

void World::stop_clip(const Character& character, double blend_seconds) {
  Character& changed = edit(character);
  changed.animation.clear();
  changed.notes.clip_end = 0;
  end_layer(changed, tick_, blend_seconds);
  follow_gait(changed, tick_, blend_seconds);
}

std::vector<Handle> World::ending_clips() const {
  std::vector<Handle> ending;
  const auto gather = [&](const auto& all) {
    for (const auto& each : all) {
      if (each.notes.clip_end == tick_ && tick_ > 0) ending.push_back(each.handle);
    }
  };
  gather(pieces_);
  gather(characters_);
  std::ranges::sort(ending);
  return ending;
}

std::optional<std::string> World::end_clip(Handle handle) {
  if (const Piece* found = piece(handle))
    return found->notes.clip_end == tick_ ? std::optional(found->animation) : std::nullopt;
  const Character* found = character(handle);
  if (found == nullptr || found->notes.clip_end != tick_) return std::nullopt;
  std::string clip = found->animation;
  if (!found->notes.holds_clip) stop_clip(*found, gait_blend_seconds);
  return clip;
}

}  // namespace gg::world
