#include "desktop.hpp"

#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "greengames/gltf/write.hpp"
#include "greengames/media/audio/sound.hpp"
#include "support/models.hpp"

namespace gg::test {

Background::Background(const std::vector<std::string>& words) : id_(spawn(words, streams_.path())) {}

Background::~Background() {
  if (has_ended()) return;
  kill(id_, SIGTERM);
  if (eventually([&] { return has_ended(); })) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Background::has_ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = exit_status(status);
  return status_.has_value();
}

Outcome Background::output() const {
  return {status_.value_or(-1), read_text(streams_ / "out"), read_text(streams_ / "err")};
}

testing::AssertionResult Background::says(std::string_view text) {
  const auto said = [&] { return output().out + output().err; };
  const bool in_time = eventually([&] { return has_ended() || said().contains(text); });
  return testing::AssertionResult(in_time && said().contains(text)) << "it said: " << said();
}

void Background::interrupt() const { kill(id_, SIGINT); }

Outcome Background::finish() {
  EXPECT_TRUE(eventually([&] { return has_ended(); }));
  return output();
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 1min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(20ms);
  }
  return true;
}

void WithOpenGl::SetUp() {
  const Outcome trial = greengames({"captura", folder / "absent.glb", "--salida", folder / "absent.png"});
  if (trial.out.contains("GB900")) GTEST_SKIP() << "needs OpenGL; run scripts/system-packages";
}

Path WithOpenGl::write_game() {
  folder.write("game/juego.json", R"({ "formato": 1, "api": "1.2", "id": "prueba", "titulo": "Prueba" })");
  folder.write("game/escenas/principal.json", R"({ "cielo": "#204080", "piezas": [
    { "id": "suelo", "forma": "caja", "posicion": [0, -0.5, 0], "tamano": [90, 1, 90], "material": "gris" },
    { "id": "moneda", "forma": "esfera", "posicion": [0, 1, 3], "tamano": [1, 1, 1], "material": "amarillo", "solida": false }] })");
  folder.write("game/scripts/principal.js", R"(
    mundo.despues(0.05, () => console.log('running'));
    mundo.pieza('moneda').alTocar(() => {
      sonido.muestra('moneda', { volumen: 0.5, para: jugador });
      mundo.pieza('moneda').destruir();
      mundo.mensaje('¡Una moneda!');
      console.log('taken');
    });)");
  folder.write("game/sonidos/moneda.wav", as_text(media::encode_wav({.samples = std::vector(4410, 0.5F)})));
  folder.write("game/creditos.json",
               R"([{ "recurso": "sonidos/moneda", "autor": "greengames", "licencia": "propia" }])");
  return folder / "game";
}

Path WithOpenGl::write_model(const std::string& name) {
  return folder.write(name, as_text(gltf::write(bending_tube(4, 2)).bytes));
}

void Desktop::SetUp() {
  WithOpenGl::SetUp();
  if (IsSkipped()) return;
  if (run({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status != 0) {
    GTEST_SKIP() << "needs Xvfb and xdotool; run scripts/system-packages";
  }
  // It picks a free display, and prints its number when it is ready.
  server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "900x600x24", "-nolisten", "tcp",
                                           "-noreset"});
  ASSERT_TRUE(eventually([&] { return server_->output().out.ends_with('\n'); })) << server_->output().err;
  display_ = "DISPLAY=:" + std::to_string(std::stoi(server_->output().out));
}

Background Desktop::launch(const std::vector<std::string>& arguments, const std::vector<std::string>& settings) const {
  // Mesa keeps a few blocks, and is unloaded with the window before a suppression could name it.
  std::vector<std::string> words{"env", display_, "SDL_VIDEO_DRIVER=x11", "ASAN_OPTIONS=detect_leaks=0"};
  words.append_range(settings);
  words.push_back(test::built_program("greengames"));
  words.append_range(arguments);
  return Background(words);
}

void Desktop::xdotool(const std::vector<std::string>& words) const {
  std::vector<std::string> command{"env", display_, "xdotool"};
  command.append_range(words);
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace gg::test
