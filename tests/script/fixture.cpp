#include "fixture.hpp"

#include <fmt/format.h>

#include "greengames/gltf/write.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/media/image/image.hpp"
#include "support/models.hpp"

namespace gg::script {
namespace {

Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

Bytes model_file(Primitive shape, std::initializer_list<std::pair<const char*, float>> clips = {}) {
  Model model = test::model_of(std::move(shape));
  for (const auto& [name, seconds] : clips) {
    const Track rising{.node = 0, .times = {0, seconds}, .values = {vec4(0), vec4(0, 5, 0, 0)}};
    model.clips.push_back({.name = name, .seconds = seconds, .tracks = {rising}});
  }
  return gltf::write(model).bytes;
}

Bytes hero_file() {
  Model model = test::model_of(test::box_primitive({1, 2, 0.5F}));
  model.nodes = {{.name = "cuerpo", .mesh = 0},
                 {.name = "brazo", .parent = 0},
                 {.name = "mano", .parent = 1},
                 {.name = "capa", .parent = 0, .mesh = 0}};
  for (const auto& [name, seconds] : {std::pair("quieto", 1.F), {"caminar", 1.F}, {"golpe", 0.5F}, {"morir", 1.F}}) {
    const Track reaching{.node = 1, .times = {0, seconds}, .values = {vec4(0), vec4(0, 0, 1, 0)}};
    model.clips.push_back({.name = name, .seconds = seconds, .tracks = {reaching}});
  }
  return gltf::write(model).bytes;
}

game::Files assets() {
  Primitive dense = test::box_primitive();
  for (std::size_t i = 0; dense.indices.size() < 3 * 15'000; ++i) dense.indices.push_back(dense.indices[i]);
  Primitive flat = test::box_primitive();
  for (vec3& position : flat.positions) position.y = 0;
  const Bytes image = media::encode_png(media::Bitmap(2, 2));
  const Bytes cube = model_file(test::box_primitive());
  return {
      {"juego.json", to_bytes(R"({ "formato": 1, "api": "1.2", "id": "prueba", "titulo": "Prueba" })")},
      {"modelos/robot.glb",
       model_file(test::box_primitive({1, 2, 0.5F}), {{"quieto", 2}, {"caminar", 1}, {"saludar", 1.5F}})},
      {"modelos/robot.json", to_bytes(R"({ "colision": { "tipo": "capsula" } })")},
      {"modelos/heroe.glb", hero_file()},
      {"modelos/cubo.glb", cube},
      {"modelos/cuna.glb", cube},
      {"modelos/cuna.json",
       to_bytes(R"({ "colision": { "tipo": "envolvente", "puntos": [-0.5, -0.5, -0.5, -0.5, -0.5, 0.5,
          0.5, -0.5, -0.5, 0.5, -0.5, 0.5, 0.5, 0.5, -0.5, 0.5, 0.5, 0.5] } })")},
      {"modelos/humo.glb", cube},
      {"modelos/humo.json", to_bytes(R"({ "colision": { "tipo": "ninguna" } })")},
      {"modelos/hoja.glb", model_file(flat)},
      {"modelos/hoja.json", to_bytes(R"({ "colision": { "tipo": "envolvente",
          "puntos": [-0.5, 0, -0.5, 0.5, 0, -0.5, 0.5, 0, 0.5, -0.5, 0, 0.5] } })")},
      {"modelos/saltarin.glb", model_file(test::box_primitive(), {{"otro", 1}, {"saltar", 1}})},
      {"modelos/denso.glb", model_file(dense)},
      {"texturas/ladrillo.png", image},
      {"texturas/cartel.png", image},
      {"sonidos/campana.wav", media::encode_wav({.samples = std::vector<float>(100)})},
  };
}

}  // namespace

game::Files game_files(std::string_view scene, std::string_view script, const Texts& more) {
  static const game::Files common = assets();
  game::Files files = common;
  files[game::scene_path] = to_bytes(scene);
  files[game::main_script_path] = to_bytes(script);
  for (const auto& [path, text] : more) files[path] = to_bytes(text);
  return files;
}

std::string on_floor(std::string_view pieces, std::string_view members) {
  return fmt::format(R"({{ {}{} "piezas": [ {{ "id": "suelo", "forma": "caja", "posicion": [0, -0.5, 0],
                        "tamano": [200, 1, 200], "material": "gris" }}{}{} ] }})",
                     members, members.empty() ? "" : ",", pieces.empty() ? "" : ",", pieces);
}

Texts::value_type manifest_with(std::string_view members) {
  return {"juego.json", fmt::format(R"({{ "formato": 1, "api": "1.2", "id": "prueba", "titulo": "P", {} }})", members)};
}

void expect_mistakes(std::string_view before, std::initializer_list<std::pair<const char*, const char*>> mistakes,
                     const Texts& more) {
  for (const auto& [line, words] : mistakes) {
    EXPECT_THAT(Played(fmt::format("{}\n{}", before, line), on_floor(), more).failure(),
                testing::AllOf(HasSubstr("scripts/principal.js:2:"), HasSubstr(words)))
        << line;
  }
}

std::string problems_of(std::string_view scene, const Texts& more) {
  Diagnostics problems;
  (void)game::validate(game_files(scene, "", more), check_scripts, problems);
  return test::text_of(problems);
}

Played::Played(std::string_view script, std::string_view scene, const Texts& more, std::uint64_t seed) {
  Diagnostics problems;
  game_ = game::validate(game_files(scene, script, more), check_scripts, problems);
  if (problems.has_errors()) throw std::runtime_error(test::text_of(problems));
  match_ = std::make_unique<Match>(game_, seed);
  collect();
}

void Played::collect() {
  for (const world::Line& line : match_->log()) log.push_back(fmt::format("{}: {}", line.tick, line.text));
  for (const Diagnostic& warning : match_->warnings()) warnings.push_back(describe(warning));
  sounds.append_range(world().sounds());
}

Played& Played::run(int ticks, const world::Input& input) {
  for (int i = 0; i < ticks && !match_->failure(); ++i) {
    match_->step(input);
    collect();
  }
  if (match_->failure()) ADD_FAILURE() << describe(*match_->failure());
  return *this;
}

std::string Played::failure() {
  for (int i = 0; i < world::ticks_per_second; ++i) match_->step();
  return match_->failure() ? describe(*match_->failure()) : "no failure";
}

const world::Piece& Played::piece(std::string_view id) const {
  const world::Piece* found = world().piece(id);
  if (found == nullptr) throw std::runtime_error("no piece " + std::string(id));
  return *found;
}

}  // namespace gg::script
