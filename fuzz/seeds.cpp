// usage: make-fuzz-seeds FOLDER
// Writes each fuzzer's first inputs, all made from the project's own examples and test builders, to FOLDER/NAME/.

#include <fmt/format.h>

#include "baked_wardrobe.hpp"
#include "fbx_writer/sketch.hpp"
#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/starter.hpp"
#include "greengames/gltf/container.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/platform/files.hpp"
#include "greengames/text/base64.hpp"
#include "support/models.hpp"

namespace gg::fuzz {
namespace {

class Seeds {
 public:
  explicit Seeds(Path folder) : folder_(std::move(folder)) {}

  void add(const char* fuzzer, ByteView bytes) { write_file(folder_ / fuzzer / std::to_string(count_++), bytes); }
  void add(const char* fuzzer, std::string_view text) { add(fuzzer, bytes_of(text)); }
  void add_example(const char* fuzzer, const Path& file) {
    add(fuzzer, read_file(test::source_path("examples" / file)));
  }

 private:
  Path folder_;
  int count_ = 0;
};

/// The same model as text, which an edit can lengthen without breaking a chunk.
std::string as_gltf(ByteView glb) {
  const gltf::Container chunks = gltf::split_glb(glb, "");
  constexpr std::string_view buffers = R"("buffers":[{)";
  std::string text(chunks.json);
  return text.insert(text.find(buffers) + buffers.size(),
                     fmt::format(R"("uri":"data:;base64,{}",)", encode_base64(*chunks.binary)));
}

void add_models(Seeds& seeds) {
  Model textured = test::model_of(test::box_primitive());
  textured.images.push_back({"map", media::encode_png(media::Bitmap(2, 2))});
  textured.materials.push_back({.emissive = vec3(2), .alpha_mode = AlphaMode::mask, .unlit = true});
  textured.materials[0].textures.fill({0});
  textured.meshes[0].primitives[0].material = 0;
  textured.nodes.push_back({"copy", 0, {vec3(2), {0.6F, 0, 0.8F, 0}, {-1, 2, 1}}, 0});
  textured.clips.push_back(
      {"spline", "", 1, {{1, Property::scale, Interpolation::cubic, {0, 1}, std::vector(6, vec4(1))}}});
  for (const Model& model : {textured, test::bending_tube(2, 1, 1, 0.1F)}) {
    const Bytes glb = gltf::write(model).bytes;
    for (const char* fuzzer : {"gltf", "fit"}) {
      seeds.add(fuzzer, glb);
      seeds.add(fuzzer, as_gltf(glb));
    }
  }
  seeds.add(
      "gltf",
      R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0,"weights":[1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}],)"
      R"("meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0},"targets":[{"POSITION":0}]}]}],)"
      R"("buffers":[{"uri":"data:;base64,AAECAwQFBgcICQoL"}],"bufferViews":[{"buffer":0,"byteLength":12}],)"
      R"("accessors":[{"count":4,"type":"VEC3","componentType":5121,"sparse":{"count":3,"values":{"bufferView":0},)"
      R"("indices":{"bufferView":0,"componentType":5121}}}]})");

  test::Sketch sketch = test::waving_sheet(2, 2, 0);
  const test::Id node =
      sketch.node("prop", {{"Lcl Scaling", 1, 2, -1}, {"RotationPivot", 1, 0, 0}, {"InheritType", 2}});
  sketch.triangle(node);
  sketch.texture(sketch.material(node, "paint"), "DiffuseColor", "a.png");
  sketch.take("wave", 0, 0.2);
  sketch.animate(node, "Lcl Rotation", {{{0, 0.2}, {0, 40}, test::Keys::automatic}, {{0, 0.1}, {0, 9}}});
  for (const test::Format format : {test::Format{}, {.ascii = true}, {.version = 7500, .compressed = true}})
    seeds.add("fbx", sketch.bytes(format));

  seeds.add_example("obj", "wardrobe/hat-cut.obj");
  seeds.add("obj",
            "mtllib a.mtl\nnewmtl m\nKd 1 0 0\nd 0.5\nmap_Kd -s 2 2 1 a.png\no a\ng b\nusemtl m\ns 1\nv 0 0 0 1 0 0\nv "
            "2 0 0\nv 1 1 0\n"
            "v 2 2 0\nv 0 2 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3//1 -2 -1\n");
}

void add_media(Seeds& seeds) {
  const media::Bitmap bitmap(3, 2);
  for (const Bytes& file : {media::encode_png(bitmap), media::encode_jpeg(bitmap, 50), media::encode_webp(bitmap, {}),
                            media::encode_wav({1, 8000, {0, 1}}), media::encode_mp3({1, 8000, {0, 1}}, 8)}) {
    seeds.add("media", file);
  }
  for (const std::uint8_t type : {1, 2, 3, 9, 10, 11}) {  // TGA: mapped, true colour and grey, plain and run-length.
    const bool mapped = type % 8 == 1;
    Bytes tga{0,
              mapped,
              type,
              0,
              0,
              static_cast<std::uint8_t>(mapped ? 2 : 0),
              0,
              static_cast<std::uint8_t>(mapped ? 24 : 0),
              0,
              0,
              0,
              0,
              2,
              0,
              2,
              0,
              static_cast<std::uint8_t>(type % 8 == 2 ? 24 : 8),
              0};
    tga.resize(48, 1);
    seeds.add("media", tga);
  }
  for (const std::uint32_t bits : {4, 8, 24, 32}) {
    Bytes bmp{'B', 'M'};
    append_value(bmp, std::array<std::uint32_t, 13>{94, 0, 62, 40, 2, 2, bits << 16 | 1, 0, 0, 0, 0, 2, 0});
    bmp.resize(94, 1);
    seeds.add("media", bmp);
  }
}

void add_descriptions(Seeds& seeds) {
  for (const char* fuzzer : {"description", "outfit"}) {
    seeds.add_example(fuzzer, "wardrobe/TEMPLATE_biped.fo3d");
    seeds.add_example(fuzzer, "wardrobe/robot.fo3d");
    seeds.add(
        fuzzer,
        "Model jacket.glb Scale* 2 RotationBone spine\nLayer 1 Value 1 Attach hat.glb Link head Texture 0 amber.png\n"
        "Cut hat-cut.obj All All - - -\nLayer 2 Value 1 Root DisableLayer 1-3 MoveY+ 0x1 Speed 1.5f\n");
    seeds.add(fuzzer, "Model hat.glb # old\nAnimEqual 1 2 3\nDrawSize 1 2\nInclude a.fo3d x y\n");
  }

  const auto add_payload = [&](std::uint8_t choice, fo3d::BakedKind kind, ByteView sealed) {
    Bytes input{choice};
    append(input, fo3d::unseal(kind, sealed, ""));
    seeds.add("baked", input);
  };
  add_payload(0, fo3d::BakedKind::description, read_file(baked_wardrobe()));
  Model jacket = test::bending_tube(2, 1, 1, 0.1F);
  jacket.nodes[0].name = "spine";
  add_payload(1, fo3d::BakedKind::model, fo3d::encode_blob(jacket));
}

void add_games(Seeds& seeds) {
  for (const char* file : {"escenas/principal.json", "creditos.json", "juego.json", "modelos/robot.json"})
    seeds.add_example("scene", Path("isla") / file);
  seeds.add("scene",
            R"({"formato":1,"capas":{"A":{"numero":1,"valores":{"B":2}}},"partes":{"shape":[{"A":["B",null]}]}})");
  seeds.add("scene", R"({"colision":{"tipo":"envolvente","puntos":[0,0,0,0.5,0,0,0,0.5,0,0,0,0.5]}})");
  seeds.add("package", game::pack(game::starter_game("a")));
  seeds.add("package",
            R"({"formato":1,"api":"1.2","archivos":{"juego.json":{"texto":"{}"},"modelos/a.glb":{"base64":"AAEC"}}})");
  for (const char* file : {"ruta.json", "partida.json"}) seeds.add_example("recording", Path("isla/pruebas") / file);
}

}  // namespace
}  // namespace gg::fuzz

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: make-fuzz-seeds FOLDER");
  gg::fuzz::Seeds seeds(argv[1]);
  for (const auto add : {gg::fuzz::add_models, gg::fuzz::add_media, gg::fuzz::add_descriptions, gg::fuzz::add_games})
    add(seeds);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
