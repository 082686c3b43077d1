#pragma once

#include <memory>
#include <span>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {

/// Bits of `Piece::Notes::changes`.
enum Change : std::uint8_t { rebuilt = 1, placed = 2, launched = 4 };

/// A collider near another.
struct Neighbour {
  Handle handle = nobody;
  std::uint32_t body = 0;
};

[[nodiscard]] inline vec3 within_max_speed(vec3 velocity) {
  const float speed = glm::length(velocity);
  return speed > rules::max_speed ? velocity * (rules::max_speed / speed) : velocity;
}

/// Throws GB883, without a place: more things overlap than a tick can handle.
[[noreturn]] void refuse_crowding();

/// Bodies and collisions. Jolt is known only to the files under physics/.
class Physics {
 public:
  /// `executor` may be null.
  Physics(const game::Scene& scene, Executor* executor);
  ~Physics();

  void set_gravity(float gravity, std::span<const Piece> pieces);
  /// Brings bodies up to date with their pieces' changes.
  void apply_changes(std::span<Piece> pieces);
  /// Gives a solid piece with a motion the speed that takes it to its position in the next step.
  void drive(const Piece& piece);
  void remove(Piece& piece);
  /// Moves the bodies by one tick, and their pieces with them.
  void step(std::span<Piece> pieces, Tick tick);

  /// Puts a new or moved character where it says that it is, and finds what it stands on.
  void settle(Character& character);
  /// The piece or character that it stands on, if any.
  [[nodiscard]] Handle ground_of(const Character& character) const;
  /// Moves a character by one tick, after `step`. `carried` is the velocity of the ground beneath it.
  void move(Character& character, vec3 carried);
  void remove(const Character& character);

  /// Replaces `found` with the pieces and characters that may touch a body, in creation order.
  void find_neighbours(std::uint32_t body, std::vector<Neighbour>& found);
  [[nodiscard]] bool within(std::uint32_t body, std::uint32_t other, float gap) const;
  /// Replaces `found` with those that a body met on its straight way here, in no order. Where it `is_stopped` by solid
  /// things, its way was not straight near them, and they are left out.
  void sweep(std::uint32_t body, vec3 moved, bool is_stopped, std::vector<Neighbour>& found) const;
  [[nodiscard]] std::optional<RayHit> cast(const Ray& ray) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gg::world
