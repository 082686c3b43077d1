#pragma once

#include <cstddef>

/// How things move, in units, kilograms and seconds. docs/guides/testing-a-game.md states them; recordings depend on
/// them.
namespace gg::world::rules {

inline constexpr float jump_speed = 7.5F;  ///< Clears one terrain cube at the default gravity.
inline constexpr float fall_speed = 55;
inline constexpr float step_height = 0.4F;
inline constexpr float kit_step_height = 0.6F;  ///< Onto a part of a compound: kits have steps of half a unit.
inline constexpr float slope_degrees = 50;
inline constexpr float strength = 1200;      ///< Newtons that a character pushes with.
inline constexpr float ground_braking = 30;  ///< How fast a thrown character slows once it has landed.
inline constexpr float fall_limit = 1000;    ///< This far below its start, the player starts again.

inline constexpr float density = 20;
inline constexpr float friction = 0.5F;
inline constexpr float max_speed = 200;
inline constexpr float thinnest = 0.01F;       ///< No collider has a shorter side.
inline constexpr float teleport_distance = 2;  ///< A longer move in one tick is not drawn, and carries nobody.

// Things touch from one gap until another, so that a trembling contact is a single touch.
inline constexpr float touch_gap = 0.04F;
inline constexpr float parting_gap = 0.08F;

// In one tick. Past these, things are so crowded that it would take seconds.
inline constexpr std::size_t max_contacts = 32'768;
inline constexpr std::size_t max_character_contacts = 100'000;
inline constexpr std::size_t max_placed_pairs = 1'000'000;  ///< Of a new or moved piece and a moving one close to it.
inline constexpr std::size_t max_near_pairs = 200'000;      ///< Of a watched piece and something close to it.

}  // namespace gg::world::rules
