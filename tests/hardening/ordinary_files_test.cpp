#include "greengames/platform/files.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;

/// Each test runs a command on clean files, and again on a copy as a Windows editor saves them, under an awkward path.
class OrdinaryFiles : public testing::Test {
 protected:
  void copy_as_saved_on_windows() {
    fs::copy(clean, awkward, fs::copy_options::recursive);
    for (const auto& entry : fs::recursive_directory_iterator(awkward)) {
      const std::string extension = lower_extension(entry);
      if (extension.empty() || !std::string_view(".json .js .fo3d .gltf .obj .mtl").contains(extension)) continue;
      std::string text = "\uFEFF";
      for (const char c : read_text(entry)) text += c == '\n' ? std::string("\r\n") : std::string(1, c);
      write_file(entry, bytes_of(text));
    }
  }

  void copy_example(const Path& name) {
    fs::create_directories(clean);
    fs::copy(source_path("examples" / name), clean / name, fs::copy_options::recursive);
  }

  void expect_same_model(const Path& source, const std::vector<std::string>& options = {}) {
    std::vector<std::string> results;
    for (const Path& folder : {clean, awkward}) {
      std::vector<std::string> words{"importar", folder / source, "--juego", folder / "mi juego", "--id",
                                     "m",        "--autor",       "a",       "--licencia",        "b"};
      words.append_range(options);
      const Outcome outcome = greengames(words);
      ASSERT_EQ(outcome.status, 0) << outcome.out;
      EXPECT_FALSE(outcome.out.contains("warning")) << outcome.out;
      results.push_back(read_text(folder / "mi juego/modelos/m.glb"));
    }
    EXPECT_TRUE(results[0] == results[1]);
  }

  Scratch scratch;
  Path clean = scratch / "clean", awkward = scratch / "Año de María (copia)";
};

TEST_F(OrdinaryFiles, AGameValidatesPacksAndPlaysItsRecording) {
  copy_example("isla");
  copy_as_saved_on_windows();
  ASSERT_EQ(greengames({"empaquetar", awkward / "isla", "--salida", awkward / "isla.ggx"}).status, 0);
  for (const Path& game : {awkward / "isla", awkward / "isla.ggx"}) {
    EXPECT_EQ(greengames({"validar", game, "--json"}).out.substr(0, 27), R"({"ok":true,"diagnostics":[])");
    const Outcome replay = greengames({"simular", game, "--comprobar", awkward / "isla/pruebas/partida.json"});
    EXPECT_EQ(replay.status, 0) << replay.out;
  }
}

TEST_F(OrdinaryFiles, ADescription) {
  copy_example("wardrobe");
  copy_example("robot");
  copy_as_saved_on_windows();
  expect_same_model("wardrobe/robot.fo3d", {"--capas", "0=1,1=1,3=1"});
}

TEST_F(OrdinaryFiles, AnObjWithItsMaterials) {
  scratch.write("clean/A.OBJ",
                "mtllib mis materiales.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl rojo\nf 1/1 2/1 3/1\n");
  scratch.write("clean/mis materiales.mtl", "newmtl rojo\nmap_Kd mapas\\Cañón.PNG\n");
  scratch.write("clean/mapas/cañón.png", read_text(source_path("examples/wardrobe/amber.png")));
  copy_as_saved_on_windows();
  expect_same_model("A.OBJ");
}

TEST_F(OrdinaryFiles, AGltfWithItsBuffer) {
  scratch.write("clean/mi año.bin", as_text(bytes_of(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0})));
  scratch.write("clean/a.gltf", R"({"asset":{"version":"2.0"}, "nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}], "buffers":[{"uri":"mi año.bin"}],
    "bufferViews":[{"buffer":0,"byteLength":36}], "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]})");
  copy_as_saved_on_windows();
  expect_same_model("a.gltf");
}

TEST_F(OrdinaryFiles, AMisspeltKeyOrTrailingCommaGetsItsLine) {
  copy_example("isla");
  const std::vector<std::array<std::string, 3>> files{
      {"juego.json", R"({"formato":1,"api":"1.2","id":"a",)", R"("titlo":"A"})"},
      {"escenas/principal.json", R"({"piezas":[],)", R"("gravdad":9})"},
      {"creditos.json", R"([{"recurso":"modelos/robot","autor":"a","licencia":"b",)", R"("orgen":"c"}])"},
      {"modelos/robot.json", R"({"colision":{"tipo":"caja",)", R"("pntos":[]}})"}};
  for (const auto& [name, start, misspelt] : files) {
    const std::string original = read_text(clean / "isla" / name);
    for (const auto& [ending, cause] :
         {std::pair{"\r\n" + misspelt, ":3:"}, {misspelt.substr(misspelt.find('}')), ":2:"}}) {
      scratch.write(Path("clean/isla") / name, std::string("\uFEFF\r\n").append(start).append(ending));
      const std::string report = greengames({"validar", clean / "isla"}).out;
      EXPECT_TRUE(report.contains(name + cause)) << report;
      EXPECT_TRUE(report.contains(ending.starts_with('}') ? "trailing comma" : "did you mean")) << report;
    }
    scratch.write(Path("clean/isla") / name, original);
  }
}

}  // namespace
}  // namespace gg::test
