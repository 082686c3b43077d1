#include "greengames/view/player/internal/controls.hpp"

#include <gtest/gtest.h>

namespace gg::test {
namespace {

SDL_Event key(SDL_Scancode code, bool down) {
  return {.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = code, .down = down}};
}

SDL_Event axis(SDL_GamepadAxis which, float tilt) {
  return {.gaxis = {.type = SDL_EVENT_GAMEPAD_AXIS_MOTION,
                    .axis = static_cast<Uint8>(which),
                    .value = static_cast<Sint16>(tilt * 32767)}};
}

TEST(Controls, KeysMoveRelativeToTheCamera) {
  view::Controls controls;
  controls.handle(key(SDL_SCANCODE_W, true));
  EXPECT_EQ(controls.take_input().move, vec2(0, 1));
  controls.handle(key(SDL_SCANCODE_RIGHT, true));
  const vec2 diagonal = controls.take_input().move;
  EXPECT_NEAR(diagonal.x, -0.707F, 0.01F) << "looking along +Z, right is -X";
  EXPECT_NEAR(diagonal.y, 0.707F, 0.01F);
  controls.handle(key(SDL_SCANCODE_RIGHT, false));
  controls.handle({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .state = SDL_BUTTON_LMASK, .xrel = 360}});
  EXPECT_EQ(controls.take_input().move, vec2(-1, 0)) << "dragging right turns right";
}

TEST(Controls, APressShorterThanATickCountsOnce) {
  view::Controls controls;
  for (const SDL_Scancode code : {SDL_SCANCODE_SPACE, SDL_SCANCODE_S}) {
    controls.handle(key(code, true));
    controls.handle(key(code, false));
  }
  EXPECT_EQ(controls.take_input(), (world::Input{{0, -1}, true}));
  EXPECT_EQ(controls.take_input(), world::Input());
}

TEST(Controls, GamepadWalksLooksAndJumps) {
  view::Controls controls;
  controls.handle(axis(SDL_GAMEPAD_AXIS_LEFTY, -0.1F));
  EXPECT_EQ(controls.take_input(), world::Input()) << "within the dead zone";
  controls.handle(axis(SDL_GAMEPAD_AXIS_LEFTY, -0.6F));
  controls.handle({.gbutton = {.type = SDL_EVENT_GAMEPAD_BUTTON_DOWN, .button = SDL_GAMEPAD_BUTTON_SOUTH}});
  EXPECT_EQ(controls.take_input(), (world::Input{{0, 0.5F}, true}));
  controls.handle(axis(SDL_GAMEPAD_AXIS_RIGHTX, 1));
  controls.advance(0.6F);
  EXPECT_EQ(controls.take_input().move, vec2(-0.5F, 0));
  controls.handle({.type = SDL_EVENT_GAMEPAD_REMOVED});
  EXPECT_EQ(controls.take_input(), world::Input());
}

}  // namespace
}  // namespace gg::test
