#include "greengames/view/player/player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/platform/window/speaker.hpp"
#include "greengames/view/player/canvas.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/internal/controls.hpp"
#include "greengames/view/player/internal/hud.hpp"
#include "greengames/view/player/internal/screens.hpp"

namespace gg::view {
namespace {

/// While a replay is skipped through.
constexpr int most_ticks_in_a_frame = 600;

/// One match, with all that is made for its game.
struct Showing {
  Showing(script::Match& played, PlayOptions given, Textures& textures, Diagnostics& log)
      : match(played),
        world(played.world()),
        options(std::move(given)),
        stage(world.game(), textures),
        hud(world.game(), textures),
        controls(world.game().manifest.actions),
        mixer(world.game(), log, textures.host(), options.decode_sound) {
    stage.preload();
  }

  [[nodiscard]] bool is_skipping() const { return world.tick() < options.skip_to && !match.failure(); }
  [[nodiscard]] bool is_replaying() const {
    return world.tick() < std::max(options.replay.last_tick(), options.skip_to);
  }

  script::Match& match;
  const world::World& world;
  const PlayOptions options;
  GameStage stage;
  Hud hud;
  Controls controls;
  Mixer mixer;
  bool departed = false;  ///< From the replay's hashes.
};

}  // namespace

class Player::Session {
 public:
  Session(Window& window, script::Match& match, PlayOptions options, Diagnostics& log, const Host& host)
      : log_(log),
        window_(window),
        canvas_(window, host),
        now_(std::make_unique<Showing>(match, std::move(options), canvas_.textures(), log)),
        speaker_(Mixer::rate, [this](std::span<float> samples) { mix(samples); }, log) {
    report_tick();
  }

  void play(script::Match& match, PlayOptions options) {
    // Made while the old one lives, so that the textures which they share are not decoded again.
    auto next = std::make_unique<Showing>(match, std::move(options), canvas_.textures(), log_);
    if (next->options.skip_to == 0) {
      cameraman_ = {};
      screen_ = Screen::game;
    }
    const std::scoped_lock lock(showing_mutex_);
    now_ = std::move(next);
    faults.clear();
    report_tick();
  }

  bool frame(float seconds) {
    if (screen_ == Screen::quit || now_->world.tick() >= now_->options.last_tick || !canvas_.begin_frame(seconds))
      return false;
    const bool was_playing = is_playing();
    now_->controls.touch_pad.resize(canvas_.size());
    for (const SDL_Event& event : window_.events()) handle(event);
    if (!was_playing) now_->controls.forget_presses();  // What was pressed in a menu is not for the game.
    if (is_playing()) now_->is_skipping() ? skip() : simulate(canvas_.seconds_passed());
    const Chosen chosen = draw();
    screen_ = chosen.screen;
    if (chosen.act) chosen.act();
    if (std::exchange(sounding_, is_playing()) != is_playing()) speaker_.set_paused(!sounding_);
    speaker_.keep_fed();
    return true;
  }

  std::vector<Diagnostic> faults;

 private:
  [[nodiscard]] bool is_playing() const { return screen_ == Screen::game && faults.empty() && !now_->match.failure(); }

  void mix(std::span<float> samples) {
    const std::scoped_lock lock(showing_mutex_);
    now_->mixer.mix(samples);
  }

  void handle(const SDL_Event& event) {
    const bool is_out_of_sight = event.type == SDL_EVENT_WINDOW_HIDDEN || event.type == SDL_EVENT_WINDOW_MINIMIZED;
    if (is_out_of_sight && is_playing() && now_->options.last_tick == world::max_ticks) screen_ = Screen::pause;
    if (is_playing() && now_->hud.handle(event, canvas_.event_scale())) return;
    const Controls::Request request = now_->controls.handle(event);
    if (request == Controls::Request::pause) screen_ = screen_ == Screen::game ? Screen::pause : Screen::game;
    if (request == Controls::Request::credits) screen_ = screen_ == Screen::credits ? Screen::game : Screen::credits;
  }

  void skip() {
    for (int tick = 0; tick < most_ticks_in_a_frame && now_->is_skipping(); ++tick) {
      now_->match.step(now_->options.replay.input_at(now_->world.tick() + 1));
      report_tick();
    }
  }

  void simulate(float seconds) {
    const world::World& world = now_->world;
    now_->controls.steer(cameraman_, seconds);
    if (!now_->hud.has_menu() && !now_->is_replaying()) seconds_in_control_ += seconds;
    for (fraction_ += seconds * world::ticks_per_second; fraction_ > 1; --fraction_) {
      if (now_->match.failure() || world.tick() == now_->options.last_tick) continue;
      world::Input live = now_->controls.take_input(world, cameraman_.yaw());
      if (now_->hud.has_menu()) {
        live = {.press = std::move(live.press), .release = std::move(live.release), .choice = now_->hud.take_choice()};
      }
      now_->match.step(now_->is_replaying() ? now_->options.replay.input_at(world.tick() + 1) : live);
      report_tick();
    }
  }

  /// Passes on what the latest tick produced.
  void report_tick() {
    const world::World& world = now_->world;
    const PlayOptions& options = now_->options;
    if (!now_->is_skipping()) {
      now_->mixer.set_listener(world.player().position, Camera{.yaw = cameraman_.yaw()}.axes()[0]);
      now_->mixer.set_music(world.presentation().music);
      for (const world::Sound& sound : world.sounds()) now_->mixer.play(sound);
    }
    if (options.on_console) std::ranges::for_each(now_->match.log(), std::cref(options.on_console));
    for (const Diagnostic& warning : now_->match.warnings())
      options.on_warning ? options.on_warning(warning) : log_.add(warning);
    const std::vector<std::uint64_t>& hashes = options.replay.hashes;
    if (now_->departed || now_->match.failure() || world.tick() >= std::ssize(hashes) ||
        hashes[world.tick()] == world.hash())
      return;
    now_->departed = true;
    const bool is_older = options.replay.rules != world::rules_revision;
    log_.warning(
        Code::replay_differs, {},
        fmt::format("the match differs from the recording from tick {}{}", world.tick(),
                    is_older ? ", because the simulation's rules have changed since it was made" : ""),
        is_older ? "record it again" : "replay it with the game and seed that it was made with, or record it again");
  }

  Chosen draw() {
    Chosen chosen{screen_};
    const world::World& world = now_->world;
    const PlayOptions& options = now_->options;
    // While it skips, the last camera stays, so that the player finds it as they left it.
    if (!now_->is_skipping()) {
      scene_.camera = widened_for(canvas_.size().x / canvas_.size().y,
                                  cameraman_.film(world, now_->stage, fraction_, canvas_.seconds_passed()));
    }
    now_->stage.arrange(scene_, world, fraction_);
    if (options.shadows) aim_shadows(scene_);
    now_->hud.draw(world, scene_.camera, fraction_, {.size = canvas_.size()});

    if (const std::optional<Diagnostic>& failure = now_->match.failure(); failure || !faults.empty()) {
      chosen = draw_faults(faults.empty() ? std::span(&*failure, 1) : std::span<const Diagnostic>(faults), options);
      // With a last tick, nobody may be there to dismiss it.
      if (failure && options.last_tick < world::max_ticks) chosen.screen = Screen::quit;
    } else if (screen_ == Screen::game) {
      draw_message(world);
      if (now_->is_replaying()) {
        draw_status("Replay");
      } else if (!now_->hud.has_menu()) {
        now_->controls.touch_pad.is_in_use() ? now_->controls.touch_pad.draw()
                                             : draw_hint(world.game().manifest, seconds_in_control_);
      }
    } else {
      chosen = draw_menu(screen_, world.game(), options);
    }
    canvas_.end_frame(scene_);
    return chosen;
  }

  Diagnostics& log_;
  Window& window_;
  Canvas canvas_;
  std::mutex showing_mutex_;  ///< Keeps `now_` from changing under the speaker's thread.
  std::unique_ptr<Showing> now_;
  Speaker speaker_;
  Cameraman cameraman_;
  RenderScene scene_;
  Screen screen_ = Screen::game;
  float fraction_ = 1;  ///< How far the picture is from the tick before to the latest one.
  float seconds_in_control_ = 0;
  bool sounding_ = true;
};

Player::Player(Window& window, script::Match& match, PlayOptions options, Diagnostics& log, const Host& host)
    : session_(std::make_unique<Session>(window, match, std::move(options), log, host)) {}

Player::~Player() = default;

bool Player::frame(float seconds) { return session_->frame(seconds); }

void Player::play(script::Match& match, PlayOptions options) { session_->play(match, std::move(options)); }

void Player::show_faults(std::vector<Diagnostic> faults) { session_->faults = std::move(faults); }

}  // namespace gg::view
