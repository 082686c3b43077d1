#include "greengames/view/player/internal/controls.hpp"

#include "games.hpp"

namespace gg::test {
namespace {

using Names = std::vector<std::string>;
using Request = view::Controls::Request;

SDL_Event key(SDL_Scancode code, bool down) {
  return {.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = code, .down = down}};
}

SDL_Event axis(SDL_GamepadAxis which, float tilt) {
  return {.gaxis = {.type = SDL_EVENT_GAMEPAD_AXIS_MOTION,
                    .axis = static_cast<Uint8>(which),
                    .value = static_cast<Sint16>(tilt * 32767)}};
}

SDL_Event pad_button(SDL_GamepadButton which) {
  return {.gbutton = {.type = SDL_EVENT_GAMEPAD_BUTTON_DOWN, .button = static_cast<Uint8>(which), .down = true}};
}

/// `place` is on a screen of 1000 by 1000.
SDL_Event finger(SDL_EventType type, SDL_FingerID id, vec2 place) {
  return {.tfinger = {.type = type, .fingerID = id, .x = place.x / 1000, .y = place.y / 1000}};
}

class Controls : public testing::Test, public TestGame {
 protected:
  void bind(const std::string& json) {
    actions = json;
    start(R"("piezas": [])");
    controls.emplace(game.manifest.actions);
    controls->touch_pad.resize(vec2(1000));
  }
  void SetUp() override { bind("{}"); }

  /// Plays a tick that lasts `seconds` for the camera.
  world::Input take(float seconds = 0) {
    controls->steer(cameraman_, seconds);
    const world::Input input = controls->take_input(match->world(), cameraman_.yaw());
    step(1, input);
    return input;
  }

  std::optional<view::Controls> controls;

 private:
  view::Cameraman cameraman_;
};

TEST_F(Controls, KeysMoveRelativeToTheCamera) {
  controls->handle(key(SDL_SCANCODE_W, true));
  EXPECT_EQ(take().move, vec2(0, 1));
  controls->handle(key(SDL_SCANCODE_RIGHT, true));
  const vec2 diagonal = take().move;
  EXPECT_NEAR(diagonal.x, -0.707F, 0.01F) << "looking along +Z, right is -X";
  EXPECT_NEAR(diagonal.y, 0.707F, 0.01F);
  controls->handle(key(SDL_SCANCODE_RIGHT, false));
  controls->handle({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .state = SDL_BUTTON_LMASK, .xrel = 360}});
  EXPECT_EQ(take().move, vec2(-1, 0)) << "dragging right turns right";
}

TEST_F(Controls, APressShorterThanATickCountsOnce) {
  for (const SDL_Scancode code : {SDL_SCANCODE_SPACE, SDL_SCANCODE_S}) {
    controls->handle(key(code, true));
    controls->handle(key(code, false));
  }
  EXPECT_EQ(take(), (world::Input{{0, -1}, true}));
  EXPECT_EQ(take(), world::Input());
}

TEST_F(Controls, GamepadWalksLooksAndJumps) {
  controls->handle(axis(SDL_GAMEPAD_AXIS_LEFTY, -0.1F));
  EXPECT_EQ(take(), world::Input()) << "within the dead zone";
  controls->handle(axis(SDL_GAMEPAD_AXIS_LEFTY, -0.6F));
  controls->handle(pad_button(SDL_GAMEPAD_BUTTON_SOUTH));
  EXPECT_EQ(take(), (world::Input{{0, 0.5F}, true}));
  controls->handle(axis(SDL_GAMEPAD_AXIS_RIGHTX, 1));
  EXPECT_EQ(take(0.6F).move, vec2(-0.5F, 0));
  controls->handle({.type = SDL_EVENT_GAMEPAD_REMOVED});
  EXPECT_EQ(take(), world::Input());
}

TEST_F(Controls, AnActionIsDownWhileAnyOfItsControlsIs) {
  bind(R"({ "atacar": ["f", "raton1", "mandoX"] })");
  controls->handle(key(SDL_SCANCODE_F, true));
  EXPECT_EQ(take().press, Names{"atacar"});
  EXPECT_EQ(take(), world::Input());
  controls->handle(key(SDL_SCANCODE_F, false));
  EXPECT_EQ(take().release, Names{"atacar"});
  for (const bool down : {true, false}) {
    controls->handle(
        {.button = {
             .type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP, .button = 1, .down = down}});
  }
  EXPECT_EQ(take().press, Names{"atacar"});
  EXPECT_EQ(take().release, Names{"atacar"});
  controls->handle(pad_button(SDL_GAMEPAD_BUTTON_WEST));
  EXPECT_EQ(take().press, Names{"atacar"});
  controls->handle({.type = SDL_EVENT_GAMEPAD_REMOVED});
  EXPECT_EQ(take().release, Names{"atacar"});
}

TEST_F(Controls, ABoundKeyLosesItsUsualJob) {
  EXPECT_EQ(controls->handle(key(SDL_SCANCODE_C, true)), Request::credits);
  bind(R"({ "usar": ["Espacio", "W", "C"] })");
  for (const SDL_Scancode code : {SDL_SCANCODE_SPACE, SDL_SCANCODE_W, SDL_SCANCODE_C}) {
    EXPECT_EQ(controls->handle(key(code, true)), Request::nothing);
  }
  EXPECT_EQ(take(), (world::Input{.press = {"usar"}}));
}

TEST_F(Controls, FingersWalkLookAndPressButtonsAtOnce) {
  bind(R"({ "usar": ["E"] })");
  const view::TouchPad& pad = controls->touch_pad;
  controls->handle(finger(SDL_EVENT_FINGER_DOWN, 1, {200, 800}));
  controls->handle(finger(SDL_EVENT_FINGER_MOTION, 1, {200, 500}));
  controls->handle(finger(SDL_EVENT_FINGER_DOWN, 2, pad.centre_of(view::TouchPad::first_action)));
  controls->handle(finger(SDL_EVENT_FINGER_DOWN, 3, pad.centre_of(view::TouchPad::jump)));
  EXPECT_EQ(take(), (world::Input{{0, 1}, true, {"usar"}}));
  controls->handle(finger(SDL_EVENT_FINGER_UP, 2, {}));
  controls->handle(finger(SDL_EVENT_FINGER_DOWN, 4, {600, 300}));
  controls->handle(finger(SDL_EVENT_FINGER_MOTION, 4, {960, 300}));
  EXPECT_EQ(take(), (world::Input{.move = {-1, 0}, .release = {"usar"}}));
  EXPECT_EQ(controls->handle(finger(SDL_EVENT_FINGER_DOWN, 5, pad.centre_of(view::TouchPad::pause))), Request::pause);
}

}  // namespace
}  // namespace gg::test
