#include "live_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/text.hpp"

namespace gg::commands {
namespace {

/// Without the actions that the game no longer has.
void keep_known_actions(world::Recording& inputs, const game::Manifest& manifest) {
  const auto is_gone = [&](const std::string& name) {
    return !std::ranges::contains(manifest.actions, name, &game::Action::name);
  };
  for (world::InputChange& change : inputs.inputs) {
    std::erase_if(change.input.press, is_gone);
    std::erase_if(change.input.release, is_gone);
  }
}

}  // namespace

LiveGame::LiveGame(Path path, game::Game game, view::PlayOptions options, const Host& host)
    : path_(std::move(path)),
      options_(std::move(options)),
      host_(host),
      now_(std::make_unique<Version>(std::make_shared<const game::Game>(std::move(game)))),
      watcher_(host.files()) {
  watch();
  now_->match.emplace(*now_->game, options_.replay.seed.value_or(script::default_seed), host_);
}

void LiveGame::watch() {
  std::vector<Path> paths{path_};
  if (host_.files().is_folder(path_)) {
    // A folder changes when a file comes or goes.
    for (const char* folder : {"escenas", "scripts"}) paths.push_back(path_ / folder);
    for (const game::AssetKind kind : game::asset_kinds) paths.push_back(path_ / game::folder_of(kind));
    for (const auto& [name, bytes] : now_->game->files)
      paths.append_range(std::array{path_ / name, (path_ / name).parent_path()});
    for (const std::string& name : now_->game->skipped) paths.push_back(path_ / name);
  }
  paths.append_range(suspects_);
  watcher_.watch(paths);
}

void LiveGame::start(view::Player& player, std::shared_ptr<const game::Game> game, view::PlayOptions options) {
  keep_known_actions(options.replay, game->manifest);
  auto next = std::make_unique<Version>(std::move(game));
  next->match.emplace(*next->game, options_.replay.seed.value_or(script::default_seed), host_);
  player.play(*next->match, std::move(options));
  now_ = std::move(next);
}

void LiveGame::reload(view::Player& player) {
  Diagnostics found;
  try {
    auto game = std::make_shared<const game::Game>(script::load_game(path_, found, host_));
    suspects_.clear();
    for (const auto& [name, bytes] : game->files) suspects_.push_back(path_ / name);
    if (!found.has_errors() && game->files != now_->game->files) {
      // A match that a fault cut short of the one before keeps that one's inputs.
      if (match().world().tick() >= played_ticks_) {
        played_ticks_ = match().world().tick();
        played_ = played_ticks_ < options_.replay.last_tick() ? options_.replay : match().recording();
        played_.hashes.clear();
      }
      view::PlayOptions options = options_;
      options.replay = played_;
      options.skip_to = played_ticks_;
      start(player, std::move(game), std::move(options));
      fmt::println(stderr, "reloaded {}", printable(path_.string()));
    }
  } catch (const Refusal& refusal) {
    found.add(refusal.diagnostic);
  }
  std::vector<Diagnostic> faults;
  for (const Diagnostic& diagnostic : found.items()) {
    if (diagnostic.severity != Severity::error) continue;
    fmt::print(stderr, "{}", describe(diagnostic));
    faults.push_back(diagnostic);
  }
  player.show_faults(std::move(faults));
  watch();
}

void LiveGame::play(Window& window, Diagnostics& log, const std::function<void()>& on_frame) {
  std::optional<view::Player> player;
  const auto restart = [&] {
    played_ticks_ = 0;
    start(*player, now_->game, options_);
  };
  options_.entries = {{"Start again", restart}};
  options_.follows_files = true;
  player.emplace(window, *now_->match, options_, log, host_);
  for (bool has_told = false;;) {
    const float seconds = window.wait_for_frame();
    if (!player->frame(seconds)) return;
    on_frame();
    if (watcher_.changed(seconds)) {
      reload(*player);
      has_told = false;
    }
    // The window shows it, and an editor's terminal can link to its line.
    if (match().failure() && options_.last_tick == world::max_ticks && !std::exchange(has_told, true)) {
      fmt::print(stderr, "{}", describe(*match().failure()));
    }
  }
}

}  // namespace gg::commands
