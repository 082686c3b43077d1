#include <algorithm>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/world/internal/physics.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {

void refuse_crowding() {
  throw Refusal(Code::too_crowded, {}, "too many pieces or actors press on or overlap one another at once",
                "spread them out, or use fewer with fisica or with touch events");
}

const SharedNotes& World::notes_of(Handle handle) const {
  if (const Piece* found = piece(handle)) return found->notes;
  return character(handle)->notes;
}

void World::watch_touches(Handle handle, bool watched) {
  const auto watch = [&](SharedNotes& notes) {
    if (std::exchange(notes.watched, watched) != watched) notes.watched_since = touch_round_;
  };
  if (const Piece* found = piece(handle); found != nullptr && !found->notes.destroyed) watch(edit(*found).notes);
  if (const Character* found = character(handle)) watch(edit(*found).notes);
}

bool World::touches(Handle watched, const SharedNotes& notes, const Neighbour& other) const {
  const SharedNotes& others = notes_of(other.handle);
  if (!others.mobile && !notes.mobile) return false;  // A coin set on a floor has not touched it.
  const std::pair pair(watched, other.handle);
  const bool did = std::ranges::binary_search(touching_, pair) && !std::ranges::binary_search(passed_, pair);
  if (std::max({others.disturbed, notes.disturbed, notes.watched_since}) < tick_) return did;
  return physics_->within(notes.body, other.body, did ? rules::parting_gap : rules::touch_gap);
}

/// What moves by over half its size in a tick may pass through something without being in it at either end.
World::Pairs World::find_passings() const {
  Pairs pairs;
  std::vector<Neighbour> met;
  const auto sweep = [&](Handle handle, const SharedNotes& notes, vec3 moved, float size, bool is_stopped) {
    if (glm::length(moved) <= std::max(size / 2, rules::touch_gap)) return;
    physics_->sweep(notes.body, moved, is_stopped, met);
    for (const Neighbour& other : met) {
      if (notes.watched) pairs.emplace_back(handle, other.handle);
      if (notes_of(other.handle).watched) pairs.emplace_back(other.handle, handle);
    }
    if (pairs.size() > rules::max_near_pairs) refuse_crowding();
  };
  for (const Piece& each : pieces_) {
    if (each.notes.disturbed < tick_ || each.notes.destroyed) continue;
    sweep(each.handle, each.notes, each.position - each.previous_position,
          std::min({each.size.x, each.size.y, each.size.z}), each.dynamic && each.solid);
  }
  for (const Character& each : characters_) {
    sweep(each.handle, each.notes, each.velocity * tick_seconds, game::avatar_width, true);
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  return pairs;
}

std::vector<Touch> World::update_touches() {
  Pairs near;
  std::vector<Neighbour> neighbours;
  std::size_t near_pairs = 0;
  bool any_watched = false;
  const auto search = [&](const auto& all) {
    for (const auto& each : all) {
      if (!each.notes.watched) continue;
      any_watched = true;
      physics_->find_neighbours(each.notes.body, neighbours);
      for (const Neighbour& other : neighbours) {
        if (touches(each.handle, each.notes, other)) near.emplace_back(each.handle, other.handle);
      }
      near_pairs += neighbours.size();
      if (near_pairs > rules::max_near_pairs) refuse_crowding();
    }
  };
  search(pieces_);
  const auto of_pieces = std::ssize(near);
  search(characters_);
  std::ranges::inplace_merge(near, near.begin() + of_pieces);

  // A passing is a touch of one tick, unless the two touched as it began or as it ended.
  passed_ = any_watched ? find_passings() : Pairs();
  std::erase_if(passed_, [&](const auto& pair) {
    return std::ranges::binary_search(near, pair) || std::ranges::binary_search(touching_, pair);
  });
  Pairs now, changed;
  std::ranges::merge(near, passed_, std::back_inserter(now));
  std::ranges::set_symmetric_difference(now, touching_, std::back_inserter(changed));
  std::vector<Touch> events;
  events.reserve(changed.size());
  for (const auto& pair : changed) events.push_back({pair.first, pair.second, std::ranges::binary_search(now, pair)});
  touching_ = std::move(now);
  touch_round_ = tick_ + 1;
  return events;
}

}  // namespace gg::world
