#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/world/internal/physics.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {

void refuse_crowding() {
  throw Refusal(Code::too_crowded, {game::scene_path},
                "too many pieces or actors press on or overlap one another at once",
                "spread them out, or use fewer with fisica or with touch events");
}

bool World::touches(const Piece& watched, const Neighbour& other) const {
  const Piece* other_piece = piece(other.handle);
  // A coin set on a floor has not touched it.
  if (other_piece != nullptr && !other_piece->notes.mobile && !watched.notes.mobile) return false;
  const Tick disturbed =
      other_piece != nullptr ? other_piece->notes.disturbed : character(other.handle)->notes.disturbed;
  const bool did = std::ranges::binary_search(touching_, std::pair(watched.handle, other.handle));
  if (std::max({disturbed, watched.notes.disturbed, watched.notes.watched_since}) < tick_) return did;
  return physics_->within(watched, other, did ? rules::parting_gap : rules::touch_gap);
}

std::vector<Touch> World::update_touches() {
  std::vector<std::pair<Handle, Handle>> now;
  std::vector<Neighbour> neighbours;
  std::size_t near_pairs = 0;
  for (const Piece& watched : pieces_) {
    if (!watched.notes.watched) continue;
    physics_->find_neighbours(watched, neighbours);
    for (const Neighbour& other : neighbours) {
      if (touches(watched, other)) now.emplace_back(watched.handle, other.handle);
    }
    near_pairs += neighbours.size();
    if (near_pairs > rules::max_near_pairs) refuse_crowding();
  }

  std::vector<std::pair<Handle, Handle>> changed;
  std::ranges::set_symmetric_difference(now, touching_, std::back_inserter(changed));
  std::vector<Touch> events;
  events.reserve(changed.size());
  for (const auto& pair : changed) events.push_back({pair.first, pair.second, std::ranges::binary_search(now, pair)});
  touching_ = std::move(now);
  touch_round_ = tick_ + 1;
  return events;
}

}  // namespace gg::world
