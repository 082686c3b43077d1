#include <fmt/format.h>

#include "games.hpp"
#include "greengames/game/scene_reader.hpp"
#include "greengames/gltf/write.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using namespace game;

constexpr std::string_view full_scene = R"({ "gravedad": 9.5, "cielo": "#102030",
  "avatar": { "posicion": [1, 2, 3], "modelo": "robot" },
  "piezas": [
    { "id": "guardia", "forma": "modelo", "modelo": "robot", "animacion": "caminar",
      "posicion": [4, 0.9, 0], "rotacion": [0, 90, 0], "tamano": [1.1, 1.8, 0.6], "material": "blanco" },
    { "forma": "lamina", "textura": "cartel", "tamano": [2, 1, 0.2], "espejo": true, "mirarCamara": true },
    { "id": "muro", "forma": "rampa", "posicion": [0, 0, 0], "tamano": [1, 1, 1], "opacidad": 0.5, "visible": false,
      "material": { "color": "rojo", "textura": "ladrillo", "repetir": [2, 3] }, "fisica": true, "solida": false,
      "movimiento": { "hasta": [0, 5, 0], "duracion": 2 }, "grupo": "muros", "etiquetas": ["a", "b"] } ],
  "actores": [ { "id": "vecina", "posicion": [3, 0, 0], "apariencia": { "modelo": "robot" } } ],
  "terreno": { "bloques": [ { "desde": [3, 0, 0], "hasta": [0, 0, 3], "color": "verde" } ] } })";

Checked check_edited(std::string_view from, std::string_view to) {
  std::string scene(full_scene);
  return check_with(scene_path, scene.replace(scene.find(from), from.size(), to));
}

std::string model_pieces(std::size_t count, std::string_view model, std::size_t first = 0) {
  std::string text;
  for (std::size_t i = first; i < first + count; ++i) {
    text += fmt::format(
        R"({}{{"id": "p{}", "forma": "modelo", "modelo": "{}", "posicion": [0, 0, 0], "tamano": [1, 1, 1], "material": "gris"}})",
        i > 0 ? ",\n" : "", i, model);
  }
  return text;
}

std::string scene_of(const std::string& pieces) { return R"({"piezas": [)" + pieces + "]}"; }

TEST(Scene, ReadsEveryKey) {
  const Checked checked = check_with(scene_path, full_scene);
  ASSERT_EQ(checked.text, "");
  const Scene& scene = checked.game.scene;
  EXPECT_EQ(scene.gravity, 9.5F);
  EXPECT_EQ(scene.sky, (Color{0x10, 0x20, 0x30}));
  EXPECT_EQ(scene.avatar, (Character{"", {1, 2, 3}, {"robot"}}));
  EXPECT_THAT(scene.actors, ElementsAre(Character{"vecina", {3, 0, 0}, {"robot"}}));
  EXPECT_THAT(scene.terrain, ElementsAre(Block{{0, 0, 0}, {3, 0, 3}, *parse_color("verde")}));
  EXPECT_THAT(
      scene.pieces,
      ElementsAre(
          Piece{.id = "guardia",
                .shape = Shape::model,
                .position = {4, 0.9F, 0},
                .size = {1.1F, 1.8F, 0.6F},
                .rotation = {0, 90, 0},
                .model = "robot",
                .animation = "caminar"},
          Piece{
              .shape = Shape::sheet, .size = {2, 1, 0.2F}, .texture = "cartel", .mirrored = true, .faces_camera = true},
          Piece{.id = "muro",
                .shape = Shape::ramp,
                .material = {*parse_color("rojo"), "ladrillo", {2, 3}},
                .opacity = 0.5F,
                .visible = false,
                .dynamic = true,
                .solid = false,
                .motion = {Motion::Kind::shuttle, {0, 5, 0}, 2},
                .group = "muros",
                .tags = {"a", "b"}}));
}

TEST(Scene, EachMistakeGivesOneMessageWithItsLine) {
  struct Case {
    const char *from, *to, *code, *words;
  };
  for (const auto& [from, to, code, words] : std::initializer_list<Case>{
           {"\"rotacion\"", "\"rotación\"", "GB761", "did you mean \"rotacion\""},
           {"\"forma\": \"modelo\"", "\"forma\": \"modleo\"", "GB760", "principal.json:4:33"},
           {"\"caminar\"", "\"camina\"", "GB764", "it has caminar, quieto"},
           {"\"robot\", \"anim", "\"robo\", \"anim", "GB763", "did you mean \"robot\""},
           {"\"robot\" },", "\"nadie\" },", "GB763", ":2:"},
           {"\"robot\" } }", "\"nadie\" } }", "GB763", ":10:"},
           {"\"cartel\"", "\"poster\"", "GB765", "cartel, ladrillo"},
           {"\"ladrillo\"", "\"teja\"", "GB765", ":8:"},
           {"\"muro\"", "\"guardia\"", "GB762", ":7:"},
           {", \"material\": \"blanco\"", "", "GB760", "no \"material\""},
           {"\"blanco\"", "\"blanko\"", "GB760", "did you mean \"blanco\""},
           {"#102030", "#10203g", "GB760", "not a colour"},
           {"[1, 1, 1]", "[1, 0, 1]", "GB760", "three sides above 0"},
           {"[4, 0.9, 0]", "[4, 0.9]", "GB760", "a list of 3 numbers"},
           {"[4, 0.9, 0]", "[4, 1e30, 0]", "GB760", "1e30"},
           {"0.5", "1.5", "GB760", "from 0 to 1"},
           {"\"duracion\": 2", "\"duracion\": 0", "GB760", "above 0"},
           {"\"duracion\": 2", "\"giro\": [0, 1, 0]", "GB760", "both turns and travels"},
           {"\"fisica\": true", "\"fisica\": 1", "GB760", "true or false"},
           {"\"fisica\": true", "\"solida\": true", "GB760", "twice"},
           {"\"fisica\": true", "\"textura\": \"cartel\"", "GB761", "only for a piece whose forma is lamina"},
           {"\"verde\"", "\"verde\", \"textura\": \"ladrillo\"", "GB768", "flat colours"},
           {"[0, 0, 3]", "[0, 0.5, 3]", "GB760", "whole numbers"},
           {"9.5,", "9.5", "GB760", "invalid JSON"},
       }) {
    const Checked checked = check_edited(from, to);
    EXPECT_THAT(checked.codes, ElementsAre(code)) << to;
    EXPECT_THAT(checked.text, HasSubstr(words));
  }
}

TEST(Scene, AByteOrderMarkAndCarriageReturnsChangeNothing) {
  std::string saved = "\xef\xbb\xbf";
  for (const char c : full_scene) saved += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(check_with(scene_path, saved).game.scene.pieces, check_with(scene_path, full_scene).game.scene.pieces);
}

TEST(Scene, EveryTruncationIsAnError) {
  Files files = sample_game();
  for (std::size_t size = 0; size < full_scene.size(); ++size) {
    files[scene_path] = to_bytes(full_scene.substr(0, size));
    EXPECT_THAT(check(files).codes, ElementsAre("GB760")) << size;
  }
}

TEST(Scene, RepeatsAreFolded) {
  const Checked checked = check_with(scene_path, scene_of(model_pieces(50, "nadie")));
  EXPECT_THAT(checked.codes, ElementsAre("GB763"));
  EXPECT_THAT(checked.text, HasSubstr("(50 times; also on line 2, 3, 4"));
}

TEST(Scene, AFloodOfMistakesStopsTheCheck) {
  std::string tags = "0";
  for (int i = 1; i < 30'000; ++i) tags += ',' + std::to_string(i);
  const Checked checked = check_edited(R"("a", "b")", tags);
  EXPECT_EQ(checked.codes.size(), 100);
  EXPECT_THAT(checked.text, HasSubstr("(19,901 more of this code are not shown)"));
}

TEST(Scene, ModelPiecesAtAndPastTheLimit) {
  EXPECT_THAT(check_with(scene_path, scene_of(model_pieces(300, "robot"))).codes, IsEmpty());
  EXPECT_THAT(check_with(scene_path, scene_of(model_pieces(301, "robot"))).codes, ElementsAre("GB766"));
}

TEST(Scene, TrianglesAtAndPastTheLimit) {
  Files files = sample_game();
  for (const std::size_t triangles : {1, 1000}) {
    Primitive primitive = sphere_primitive(20);
    primitive.indices.resize(3 * triangles);
    files[fmt::format("modelos/t{}.glb", triangles)] = gltf::write(model_of(primitive)).bytes;
  }
  files[scene_path] = to_bytes(scene_of(model_pieces(150, "t1000")));
  EXPECT_THAT(check(files).errors, IsEmpty());
  files[scene_path] = to_bytes(scene_of(model_pieces(150, "t1000") + model_pieces(1, "t1", 150)));
  EXPECT_THAT(check(files).errors, ElementsAre("GB767"));
  EXPECT_THAT(check(files).text, HasSubstr("150,001 triangles; the limit is 150,000"));
}

TEST(Scene, ActorsAtAndPastTheReadersBound) {
  std::string actors = R"({"id": "a", "posicion": [0, 0, 0]})";
  for (std::size_t i = 1; i < max_actors; ++i) actors += fmt::format(R"(, {{"id": "a{}", "posicion": [0, 0, 0]}})", i);
  EXPECT_THAT(check_with(scene_path, R"({"piezas": [], "actores": [)" + actors + "]}").codes, IsEmpty());
  EXPECT_THAT(check_with(scene_path, R"({"piezas": [], "actores": [{}, )" + actors + "]}").codes, ElementsAre("GB769"));
}

TEST(Scene, AScriptMayLeaveOutTheIdAndAModelsMaterial) {
  const Game game = check(sample_game()).game;
  const JsonDocument document(R"({"forma": "modelo", "modelo": "robot", "posicion": [0, 0, 0], "tamano": [1, 0, 1]})",
                              "", Code{});
  Diagnostics problems;
  EXPECT_EQ((SceneReader{document, game, problems, Origin::script}.piece(document.root()).model), "robot");
  EXPECT_EQ(text_of(problems), "");
  (void)SceneReader{document, game, problems}.piece(document.root());
  EXPECT_THAT(codes_of(problems), ElementsAre("GB760", "GB760"));
}

TEST(Color, TextRoundTrips) {
  for (const std::string& name : color_names()) EXPECT_EQ(to_text(*parse_color(name)), name);
  EXPECT_EQ(to_text(*parse_color("#0A0b0C")), "#0a0b0c");
  for (const char* text : {"", "#fff", "#-12345", "1234567"}) EXPECT_FALSE(parse_color(text)) << text;
}

}  // namespace
}  // namespace gg::test
