#include "greengames/view/player/player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/platform/window/speaker.hpp"
#include "greengames/view/player/canvas.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/internal/controls.hpp"
#include "greengames/view/player/internal/screens.hpp"
#include "greengames/view/player/mixer.hpp"

namespace gg::view {
namespace {

/// How fast the camera backs away once a wall no longer crowds it, in units a second.
constexpr float retreat_speed = 12;

}  // namespace

class Player::Session {
 public:
  Session(Window& window, script::Match& match, PlayOptions options, Diagnostics& log, const Host& host)
      : match_(match),
        world_(match.world()),
        options_(std::move(options)),
        log_(log),
        window_(window),
        canvas_(window, host),
        stage_(world_.game(), canvas_.textures()),
        mixer_(world_.game(), log, host),
        speaker_(Mixer::rate, [this](std::span<float> samples) { mixer_.mix(samples); }, log) {
    stage_.preload();
    report_tick();
  }

  bool frame(float seconds) {
    if (screen_ == Screen::quit || world_.tick() >= options_.last_tick || !canvas_.begin_frame(seconds)) return false;
    const bool was_playing = screen_ == Screen::game;
    for (const SDL_Event& event : window_.events()) handle(event);
    if (screen_ == Screen::game && !match_.failure()) simulate(canvas_.seconds_passed());
    draw();
    if (was_playing != (screen_ == Screen::game)) speaker_.set_paused(was_playing);
    if (!was_playing) (void)controls_.take_input();  // What was pressed in a menu is not for the game.
    return true;
  }

 private:
  [[nodiscard]] bool replaying() const { return world_.tick() < options_.replay.last_tick(); }

  void handle(const SDL_Event& event) {
    controls_.handle(event);
    const auto pressed = [&](SDL_Keycode key, SDL_GamepadButton button) {
      return (event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat && event.key.key == key) ||
             (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN && event.gbutton.button == button);
    };
    if (pressed(SDLK_ESCAPE, SDL_GAMEPAD_BUTTON_START))
      screen_ = screen_ == Screen::game ? Screen::pause : Screen::game;
    if (pressed(SDLK_C, SDL_GAMEPAD_BUTTON_BACK)) screen_ = screen_ == Screen::credits ? Screen::game : Screen::credits;
  }

  void simulate(float seconds) {
    controls_.advance(seconds);
    for (fraction_ += seconds * world::ticks_per_second; fraction_ > 1; --fraction_) {
      if (match_.failure() || world_.tick() == options_.last_tick) continue;
      const world::Input live = controls_.take_input();
      match_.step(replaying() ? options_.replay.input_at(world_.tick() + 1) : live);
      report_tick();
    }
  }

  /// Passes on what the latest tick produced.
  void report_tick() {
    for (const world::Sound& sound : world_.sounds()) mixer_.play(sound);
    if (options_.on_console) std::ranges::for_each(match_.log(), std::cref(options_.on_console));
    const std::vector<std::uint64_t>& hashes = options_.replay.hashes;
    if (!departed_ && !match_.failure() && world_.tick() < std::ssize(hashes) &&
        hashes[world_.tick()] != world_.hash()) {
      departed_ = true;
      log_.warning(Code::replay_differs, {},
                   fmt::format("the match differs from the recording from tick {}", world_.tick()),
                   "replay it with the game and seed that it was made with, or record it again");
    }
  }

  void draw() {
    const Camera camera = follow_player(controls_.camera(), world_, fraction_);
    distance_ = std::min(camera.distance, distance_ + retreat_speed * canvas_.seconds_passed());
    scene_.camera = camera;
    scene_.camera.distance = distance_;
    stage_.arrange(scene_, world_, fraction_);
    if (options_.shadows) aim_shadows(scene_);

    if (match_.failure()) {
      // With a last tick, nobody may be there to dismiss it.
      if (draw_failure(*match_.failure()) || options_.last_tick < world::max_ticks) screen_ = Screen::quit;
    } else if (screen_ == Screen::game) {
      draw_messages(world_, replaying());
    } else {
      screen_ = draw_menu(screen_, world_.game());
    }
    canvas_.end_frame(scene_);
  }

  script::Match& match_;
  const world::World& world_;
  const PlayOptions options_;
  Diagnostics& log_;
  Window& window_;
  Canvas canvas_;
  GameStage stage_;
  Mixer mixer_;
  Speaker speaker_;
  Controls controls_;
  RenderScene scene_;
  Screen screen_ = Screen::game;
  float fraction_ = 1;  ///< How far the picture is from the tick before to the latest one.
  float distance_ = starting_camera.distance;
  bool departed_ = false;
};

Player::Player(Window& window, script::Match& match, PlayOptions options, Diagnostics& log, const Host& host)
    : session_(std::make_unique<Session>(window, match, std::move(options), log, host)) {}

Player::~Player() = default;

bool Player::frame(float seconds) { return session_->frame(seconds); }

}  // namespace gg::view
