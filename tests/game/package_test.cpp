#include "greengames/game/package.hpp"

#include <libdeflate.h>

#include "games.hpp"
#include "greengames/game/named_clips.hpp"
#include "greengames/game/starter.hpp"

namespace gg::test {
namespace {

using namespace game;
namespace fs = std::filesystem;

constexpr std::size_t mebibyte = 1'048'576;

Bytes gzip(std::string_view text) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  Bytes packed(libdeflate_gzip_compress_bound(compressor, text.size()));
  packed.resize(libdeflate_gzip_compress(compressor, text.data(), text.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

std::string package_json(const std::string& more = "") {
  return R"({"formato": 1, "api": "1.2", "archivos": {"juego.json": {"texto": "{}"})" + more + "}}";
}

std::string unpack_code(const Bytes& package) {
  return name_of(refusal_of([&] { return unpack(package, "a.ggx"); }).code);
}

TEST(Package, RoundTripsAnyBytes) {
  Files files = sample_game();
  files["scripts/lib/a.js"] = to_bytes(std::string("\xef\xbb\xbf\"\\\r\n\0ñ", 10));
  files["scripts/latin.js"] = to_bytes("\xf1");
  files["scripts/empty.js"] = {};
  const Bytes package = pack(files);
  EXPECT_EQ(unpack(package, "a.ggx"), files);
  EXPECT_EQ(load<std::uint32_t>(&package[4]), 0) << "gzip's time stamp";
}

TEST(Package, RefusesPathsOutsideTheLayout) {
  for (const std::string path : {"../a.js", "/tmp/a.js", "scripts/../../a.js", R"(scripts\\..\\a.js)", "scripts//a.js",
                                 R"(scripts/a\u0000.js)", "scripts/c:a.js", "", ".git/config", "juego.json"}) {
    EXPECT_EQ(unpack_code(gzip(package_json(", \"" + path + R"(": {"texto": ""})"))), "GB783") << path;
  }
}

TEST(Package, RefusesDamageAndNewerVersions) {
  EXPECT_EQ(unpack_code(gzip(package_json())), "");
  EXPECT_EQ(unpack_code(gzip(package_json(R"(, "sonidos/a.wav": {"base64": "@"})"))), "GB783");
  EXPECT_EQ(unpack_code(gzip("[]")), "GB783");
  EXPECT_EQ(unpack_code(gzip(R"({"formato": 2})")), "GB781");
  EXPECT_EQ(unpack_code(gzip('[' + std::string(2'000'000, ','))), "GB783");
  const Bytes package = pack(sample_game());
  for (std::size_t size = 0; size < package.size(); ++size) {
    EXPECT_EQ(unpack_code(Bytes(package.begin(), package.begin() + size)), "GB783") << size;
  }
}

TEST(Package, UnpackedSizeAtAndPastTheLimit) {
  Files files = minimal_game("a");
  Bytes& script = files[main_script_path];
  script.resize(20 * mebibyte - package_sizes(files).unpacked, ' ');
  EXPECT_EQ(unpack(pack(files), "a.ggx").size(), 3);
  script.push_back(' ');
  EXPECT_EQ(packing_fault(files)->code, "GB786");

  std::string json = package_json();
  json.resize(20 * mebibyte + 1, ' ');
  EXPECT_EQ(unpack_code(gzip(json)), "GB786");
}

TEST(Package, PackedSizeAtAndPastTheLimit) {
  for (const std::size_t size : {5 * mebibyte, 5 * mebibyte + 1}) {
    Bytes package = gzip(package_json());
    package[3] |= 8;  // The header gains a file name, of the length that fills the package.
    package.insert(package.begin() + 10, 0);
    package.insert(package.begin() + 10, size - package.size(), 'a');
    EXPECT_EQ(unpack_code(package), size == 5 * mebibyte ? "" : "GB785");
  }
}

TEST(Package, AnOversizedOneListsWhatWeighsMost) {
  Files files = sample_game();
  files["sonidos/a.wav"] = noise(3'900'000);
  EXPECT_TRUE(surely_packs(sizes_of(files)));
  files["sonidos/a.wav"] = noise(5'000'000);
  EXPECT_FALSE(surely_packs(sizes_of(files)));
  EXPECT_FALSE(packing_fault(files));
  files["sonidos/a.wav"] = noise(5'300'000);
  const Diagnostic fault = packing_fault(files).value();
  EXPECT_EQ(fault.code, "GB785");
  EXPECT_THAT(fault.message, HasSubstr("heaviest files are sonidos/a.wav (5,300,000 bytes), modelos/robot.glb"));
}

TEST(Folder, ListsTheLayoutAndSkipsTheRest) {
  Scratch scratch;
  write_folder(scratch.path(), sample_game());
  for (const char* path : {"notas.txt", "originales/a.glb", "modelos/a.fbx", "modelos/._robot.glb", ".gg-staged-1-1"}) {
    scratch.write(path, "x");
  }
  Diagnostics problems;
  const Game game = game::load(scratch.path(), {}, problems);
  EXPECT_EQ(text_of(problems), "");
  EXPECT_EQ(game.files, sample_game());
  EXPECT_THAT(game.skipped, ElementsAre("modelos/._robot.glb", "modelos/a.fbx", "notas.txt", "originales/"));
}

TEST(Folder, LinksAreErrorsAndAreNotFollowed) {
  Scratch scratch;
  write_folder(scratch / "game", minimal_game("a"));
  fs::create_directory_symlink(scratch.write("other/a.js", "").parent_path(), scratch / "game/scripts");
  fs::create_symlink(scratch / "other/a.js", scratch / "game/creditos.json");
  Diagnostics problems;
  EXPECT_EQ(game::load(scratch / "game", {}, problems).files, minimal_game("a"));
  EXPECT_THAT(codes_of(problems), ElementsAre("GB784", "GB784"));
}

TEST(Folder, IsWrittenWholeOrNotAtAll) {
  Scratch scratch;
  const Files clashing{{"scripts/a.js", {}}, {"scripts/a.js/b.js", {}}};
  EXPECT_EQ(refusal_of([&] { write_folder(scratch / "new", clashing); }).code, "GB802");
  EXPECT_EQ(refusal_of([&] { write_folder(scratch.path(), clashing); }).code, "GB802");
  EXPECT_TRUE(fs::is_empty(scratch.path()));
  scratch.write("mine.txt", "x");
  EXPECT_EQ(refusal_of([&] { write_folder(scratch.path(), minimal_game("a")); }).code, "GB787");
}

TEST(Folder, ANewGameIsNamedAfterIt) {
  EXPECT_EQ(check(starter_game("games/Mi Añadido/")).game.manifest.id, "mi-anadido");
  EXPECT_EQ(check(minimal_game("游戏")).text, "");
}

TEST(Folder, NamesTheClipsThatItsSceneAndScriptsPlay) {
  Scratch scratch;
  scratch.write(scene_path,
                R"({"piezas": [{"modelo": "robot", "animacion": "run"}, {"modelo": "dog", "animacion": "bark"}]})");
  scratch.write("scripts/lib/a.js",
                "// it's here\nr.reproducir('wave'); r.animacion = `run`; log(\"Not one\", \"sit\");");
  EXPECT_THAT(named_clips(scratch.path(), "robot"), ElementsAre("run", "wave", "sit"));
  EXPECT_THAT(named_clips(scratch / "absent", "robot"), IsEmpty());
}

}  // namespace
}  // namespace gg::test
