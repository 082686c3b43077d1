#include "greengames/game/assets.hpp"

#include <fmt/format.h>

#include "games.hpp"
#include "greengames/media/image/image.hpp"

namespace gg::test {
namespace {

using namespace game;

constexpr std::size_t megabyte = 1'048'576;

std::vector<std::string> errors_with(const std::string& path, const Bytes& bytes) {
  return check_with(path, as_text(bytes)).errors;
}

std::vector<std::string> inventory_codes(const FileSizes& files) {
  Diagnostics problems;
  check_inventory(files, problems);
  return codes_of(problems);
}

std::string hull(std::size_t points, float last_z = 3) {
  Collision collision{CollisionType::hull, {{1, 2, 3}, {-1, 2, 3}, {1, -2, 3}}};
  collision.points.resize(points, {1, 2, -3});
  collision.points.back().z = last_z;
  return write_collision(collision);
}

TEST(Assets, AGameKnowsItsModelsTexturesAndSounds) {
  const Checked checked = check(sample_game());
  EXPECT_EQ(checked.text, "");
  const ModelAsset& robot = checked.game.models.at("robot");
  EXPECT_EQ(robot.box.size(), vec3(2, 4, 6));
  EXPECT_EQ(robot.stats.triangles, 12);
  EXPECT_EQ(robot.clip("caminar")->seconds, 1.5F);
  EXPECT_EQ(robot.clip("saltar"), nullptr);
  EXPECT_EQ(robot.collision.type, CollisionType::box);
  EXPECT_EQ(checked.game.textures.at("cartel"), "texturas/cartel.png");
  EXPECT_EQ(checked.game.bytes(checked.game.sounds.at("campana")).size(), 100);
}

TEST(Assets, CountsAtAndPastTheirLimits) {
  for (const auto& [pattern, limit] :
       {std::pair{"modelos/m{}.glb", 64}, {"texturas/t{}.webp", 64}, {"sonidos/s{}.mp3", 32}}) {
    FileSizes files;
    for (int i = 0; i <= limit; ++i) {
      EXPECT_THAT(inventory_codes(files), IsEmpty());
      files[fmt::format(fmt::runtime(pattern), i)] = 1;
    }
    EXPECT_THAT(inventory_codes(files), ElementsAre("GB752"));
  }
}

TEST(Assets, TotalAtAndPastTheLimit) {
  FileSizes files{
      {"modelos/a.glb", 11 * megabyte}, {"sonidos/a.wav", megabyte}, {"modelos/a.json", 9}, {"scripts/a.js", 9}};
  EXPECT_THAT(inventory_codes(files), IsEmpty());
  files["texturas/a.png"] = 1;
  EXPECT_THAT(inventory_codes(files), ElementsAre("GB753"));
}

TEST(Assets, Ids) {
  EXPECT_THAT(errors_with("texturas/" + std::string(48, 'a') + ".png", png()), IsEmpty());
  EXPECT_THAT(errors_with("texturas/" + std::string(49, 'a') + ".png", png()), ElementsAre("GB750"));
  EXPECT_THAT(check_with("texturas/Árbol 2.png", as_text(png())).text, HasSubstr("its id is \"arbol-2\""));
  EXPECT_THAT(errors_with("texturas/cartel.jpg", media::encode_jpeg({2, 2}, 50)), ElementsAre("GB751"));
  EXPECT_THAT(errors_with("texturas/foto.JPEG", media::encode_jpeg({2, 2}, 50)), IsEmpty());
  EXPECT_EQ(asset_at("texturas/a.PNG").value().id, "a");
  EXPECT_EQ(asset_at("modelos/a.b.glb").value().id, "a.b");
  EXPECT_FALSE(asset_at("modelos/a.json"));
}

TEST(Assets, TexturesAtAndPastTheirLimits) {
  EXPECT_THAT(errors_with("texturas/a.png", png(1024, 1024)), IsEmpty());
  EXPECT_THAT(errors_with("texturas/a.png", png(1025, 1)), ElementsAre("GB722"));
  EXPECT_THAT(errors_with("texturas/a.png", png(1, 1025)), ElementsAre("GB722"));
  Bytes padded = png();
  padded.resize(megabyte);
  EXPECT_THAT(errors_with("texturas/a.png", padded), IsEmpty());
  padded.push_back(0);
  EXPECT_THAT(errors_with("texturas/a.png", padded), ElementsAre("GB721"));
}

TEST(Assets, SoundsAtAndPastTheirLimit) {
  EXPECT_THAT(errors_with("sonidos/a.wav", wav(megabyte)), IsEmpty());
  EXPECT_THAT(errors_with("sonidos/a.wav", wav(megabyte + 1)), ElementsAre("GB731"));
}

TEST(Assets, ContentMustBeWhatTheNameSays) {
  Bytes cut = png();
  cut.resize(cut.size() - 20);
  EXPECT_THAT(errors_with("texturas/a.png", cut), ElementsAre("GB720"));
  EXPECT_THAT(errors_with("texturas/a.webp", png()), ElementsAre("GB720"));
  EXPECT_THAT(errors_with("texturas/a.png", wav()), ElementsAre("GB720"));
  EXPECT_THAT(errors_with("sonidos/a.mp3", wav()), ElementsAre("GB730"));
  EXPECT_THAT(errors_with("sonidos/a.wav", {}), ElementsAre("GB730"));
  EXPECT_THAT(errors_with("modelos/robot.glb", png()), ElementsAre("GB700"));
}

TEST(Collision, EachTypeRoundTrips) {
  for (const char* name : {"caja", "capsula", "ninguna"}) {
    const Collision collision{*collision_type_named(name)};
    EXPECT_EQ(check_with("modelos/robot.json", write_collision(collision)).game.models.at("robot").collision,
              collision);
  }
  const Collision read = check_with("modelos/robot.json", hull(4, 0.1F)).game.models.at("robot").collision;
  EXPECT_EQ(read.points.at(3), vec3(1, 2, 0.1F));
}

TEST(Collision, HullsAtAndPastTheirLimits) {
  const auto codes = [](const std::string& text) { return check_with("modelos/robot.json", text).codes; };
  EXPECT_THAT(codes(hull(3)), ElementsAre("GB717"));
  EXPECT_THAT(codes(hull(4, -3)), IsEmpty());
  EXPECT_THAT(codes(hull(32)), IsEmpty());
  EXPECT_THAT(codes(hull(33)), ElementsAre("GB717"));
  EXPECT_THAT(codes(hull(4, -3.01F)), ElementsAre("GB718"));
  EXPECT_THAT(codes(write_collision({CollisionType::hull, std::vector<vec3>(4, vec3(0))})), ElementsAre("GB717"));
  EXPECT_THAT(codes(R"({"colision": {"tipo": "envolvente"}})"), ElementsAre("GB717"));
}

TEST(Collision, Mistakes) {
  EXPECT_THAT(check_with("modelos/robot.json", R"({"colision": {"tipo": "cápsula"}})").text,
              HasSubstr("did you mean \"capsula\""));
  EXPECT_THAT(check_with("modelos/robot.json", R"({"collision": {}})").errors, ElementsAre("GB716"));
  EXPECT_THAT(check_with("modelos/robot.json", "[]").errors, ElementsAre("GB716"));
  EXPECT_THAT(check_with("modelos/nadie.json", hull(4)).codes, ElementsAre("GB719"));
}

TEST(Manifest, OlderApisAreValidOnlyWithoutAssets) {
  for (const char* api : {"1.0", "1.1"}) {
    const std::string manifest = write_manifest({api, "a", "A \"game\""});
    EXPECT_THAT(check_with(manifest_path, manifest).codes, ElementsAre("GB782"));
    const Checked bare = check({{manifest_path, to_bytes(manifest)}, {scene_path, to_bytes(R"({"piezas": []})")}});
    EXPECT_EQ(bare.text, "");
    EXPECT_EQ(bare.game.manifest.title, "A \"game\"");
  }
}

TEST(Manifest, NewerVersionsAndMistakes) {
  const auto codes = [](const std::string& text) { return check_with(manifest_path, text).codes; };
  EXPECT_THAT(codes(R"({"formato": 2})"), ElementsAre("GB781"));
  EXPECT_THAT(codes(write_manifest({"1.3", "a", "A"})), ElementsAre("GB781"));
  EXPECT_THAT(codes(write_manifest({"1.2", "Mi Juego", "A"})), ElementsAre("GB780"));
  EXPECT_THAT(codes(R"({"formato": 1, "api": 1.2, "id": "a", "titulo": "A"})"), ElementsAre("GB780"));
  EXPECT_THAT(codes(R"({"formato": 1, "api": "1.2", "id": "a", "title": "A"})"), ElementsAre("GB788", "GB780"));
}

}  // namespace
}  // namespace gg::test
