#pragma once

#include <sys/types.h>

#include <optional>

#include "support/environment.hpp"

namespace gg::test {

/// A program that runs beside the test, and is stopped with it.
class Background {
 public:
  explicit Background(const std::vector<std::string>& words);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  /// Waits until its stdout or stderr holds `text`. Fails, with what they do hold, if it ends or takes a minute.
  [[nodiscard]] testing::AssertionResult says(std::string_view text);
  [[nodiscard]] Outcome output() const;
  /// Does what Ctrl+C in its terminal would.
  void interrupt() const;
  /// Waits for it to end.
  Outcome finish();

 private:
  [[nodiscard]] bool has_ended();

  Scratch streams_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

/// Waits until `condition` holds. False if that takes a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// A test that runs `captura`. It skips where there is no OpenGL.
class WithOpenGl : public testing::Test {
 protected:
  void SetUp() override;

  /// A small game whose coin is three steps ahead of the player. Taking it plays "moneda" and logs "taken".
  Path write_game();
  Path write_model(const std::string& name);

  Scratch folder;
};

/// A test with a virtual display of its own. It skips without Xvfb and xdotool.
class Desktop : public WithOpenGl {
 protected:
  void SetUp() override;

  /// Starts `greengames` on the display. `settings` are NAME=VALUE for its environment.
  [[nodiscard]] Background launch(const std::vector<std::string>& arguments,
                                  const std::vector<std::string>& settings = {"SDL_AUDIO_DRIVER=dummy"}) const;
  /// Sends real input events.
  void xdotool(const std::vector<std::string>& words) const;

 private:
  std::optional<Background> server_;
  std::string display_;
};

}  // namespace gg::test
