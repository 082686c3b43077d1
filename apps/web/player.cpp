// Plays a packed game on the page's canvas.
#include "greengames/view/player/player.hpp"

#include "../greengames-match/transcript.hpp"
#include "common/program.hpp"
#include "common/watchdog.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/game/package.hpp"
#include "greengames/platform/web/outside.hpp"
#include "serve.hpp"

namespace gg::app {
namespace {

void write_line(std::string_view level, std::string_view text) {
  web::tell("console", bytes_of(level), bytes_of(text));
}

/// The browser has decoded it already, to the mixer's rate.
media::Sound decoded_by_page(ByteView /*file*/, const std::string& path) {
  const Bytes answer = web::ask("decoded", bytes_of(path)).value_or(Bytes());
  if (answer.size() <= sizeof(float))
    throw Refusal(Code::damaged_sound, {path}, "this browser cannot decode it", "import it again");
  media::Sound sound{static_cast<int>(load<float>(answer.data())), view::Mixer::rate,
                     std::vector<float>(answer.size() / sizeof(float) - 1)};
  std::memcpy(sound.samples.data(), &answer[sizeof(float)], answer.size() - sizeof(float));
  return sound;
}

class PageGame {
 public:
  explicit PageGame(ByteView package) {
    Diagnostics problems;
    game_ = game::validate(game::unpack(package, "game.ggx"), script::check_scripts, problems);
    for (const Diagnostic& problem : problems.items()) {
      if (problem.severity == Severity::error) throw Refusal(problem);
    }
    for (const auto& [id, path] : game_.sounds) web::tell("decode", bytes_of(path), game_.bytes(path));
  }

  [[nodiscard]] const game::Manifest& manifest() const { return game_.manifest; }
  [[nodiscard]] std::string recording() const { return to_text(match_->recording()); }

  /// Plays a new match up to a tick, without drawing.
  void replay(const world::Recording& inputs, world::Tick ticks) {
    auto match = std::make_unique<script::Match>(game_, inputs.seed.value_or(script::default_seed));
    while (match->world().tick() < ticks && !match->failure()) {
      watchdog_.beat();
      match->step(inputs.input_at(match->world().tick() + 1));
    }
    if (player_) player_->play(*match, options());
    match_ = std::move(match);
  }

  void frame(float seconds) {
    watchdog_.beat();
    if (!match_) replay({}, 0);
    if (!player_) player_.emplace(window_, *match_, options(), log_);
    (void)player_->frame(seconds);
    for (const Diagnostic& warning : std::exchange(log_, {}).items()) write_line("warn", describe(warning));
  }

  /// The next frame makes it all again.
  void forget_graphics() { player_.reset(); }

  [[nodiscard]] Bytes state() const {
    JsonWriter json;
    json.begin_object().field("ticks", match_->world().tick()).field("hash", world::hash_text(match_->world().hash()));
    commands::write_character(json.key("player"), match_->world().player());
    if (match_->failure()) json.field("failure", describe(*match_->failure()));
    return to_bytes(json.end_object().text());
  }

 private:
  view::PlayOptions options() {
    return {.on_console = [](const world::Line& line) { write_line(name_of(line.level), line.text); },
            .entries = {{"Full screen", [] { web::tell("fullScreen"); }},
                        {"Save a recording",
                         [this] {
                           web::tell("save", bytes_of(game_.manifest.id + ".partida.json"), bytes_of(recording()));
                         }},
                        {"Start again", [this] { replay({}, 0); }}},
            .can_quit = false,
            .decode_sound = decoded_by_page};
  }

  game::Game game_;
  Watchdog watchdog_{cli::Report()};
  Window window_{"", {}};
  Diagnostics log_;
  std::unique_ptr<script::Match> match_;
  std::optional<view::Player> player_;
};

}  // namespace

Bytes answer(std::string_view name, ByteView request) {
  static std::optional<PageGame> game;
  if (name == "open") return to_bytes(game.emplace(request).manifest().title);
  if (name == "recording") return to_bytes(game->recording());
  if (name == "frame") game->frame(load<float>(request.data()));
  if (name == "forgetGraphics") game->forget_graphics();
  if (name == "replay") {  // The ticks, or less than none for all that it has, and then an input file.
    const auto ticks = load<std::int32_t>(request.data());
    const world::Recording inputs =
        world::parse_recording(as_text(request.subspan(sizeof ticks)), "the inputs", &game->manifest());
    game->replay(inputs, ticks < 0 ? inputs.last_tick() : std::min<world::Tick>(ticks, world::max_ticks));
  }
  return game->state();
}

}  // namespace gg::app
