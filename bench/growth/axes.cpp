#include "axes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "fbx_writer/sketch.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/media/image/image.hpp"
#include "support/models.hpp"

namespace gg::bench {
namespace {

using test::Scratch;

vec3 place_of(int i) { return vec3(i % 40, i / 40 % 40, i / 1600) * 2.F; }

/// Boxes that all differ, so that none is stored once for several.
Model boxes(int count) {
  Model model;
  for (int i = 0; i < count; ++i) {
    model.meshes.push_back({.primitives = {test::box_primitive({1, 1, 1 + static_cast<float>(i) * 1e-5F})}});
    model.nodes.push_back({.name = fmt::format("box-{}", i), .local = {place_of(i)}, .mesh = i});
  }
  return model;
}

Model with_triangles(int count) {
  return test::model_of(test::sphere_primitive(static_cast<int>(std::sqrt(count / 4))));
}

Model with_nodes(int count) {
  Model model = boxes(1);
  for (int i = 1; i < count; ++i) model.nodes.push_back({fmt::format("point-{}", i), i / 4, {place_of(i % 100)}});
  return model;
}

Model with_materials(int count) {
  Model model = boxes(count);
  for (int i = 0; i < count; ++i) {
    model.materials.push_back({.base_color = {place_of(i) / 80.F, 1}, .roughness = static_cast<float>(i % 97) / 97});
    model.meshes[i].primitives[0].material = i;
  }
  return model;
}

Model with_images(int count) {
  Model model = with_materials(count);
  std::minstd_rand random(1);
  for (Material& material : model.materials) {
    media::Bitmap pixels(64, 64);
    for (std::uint8_t& level : pixels.rgba) level = 200 + random() % 56;
    material.textures[0].image = static_cast<int>(model.images.size());
    model.images.push_back({"map", media::encode_png(pixels)});
  }
  return model;
}

Model with_morphs(int count) {
  Model model = test::model_of(test::sphere_primitive(20));
  Primitive& ball = model.meshes[0].primitives[0];
  for (int i = 0; i < count; ++i) {
    model.meshes[0].morph_targets.push_back({fmt::format("shape-{}", i)});
    ball.morphs.push_back({.positions = ball.normals});
    for (vec3& added : ball.morphs.back().positions) added *= 0.05F * std::sin(added.x * static_cast<float>(i + 1));
  }
  return model;
}

void write_obj_groups(Scratch& folder, int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += fmt::format("o part-{0}\nv {0} 0 0\nv {0} 1 0\nv {0} 1 1\nv {0} 0 1\nf -4 -3 -2 -1\n", i);
  folder.write("a.obj", text);
}

test::Sketch fbx_parts(int count) {
  test::Sketch sketch;
  for (int i = 0; i < count; ++i) {
    const vec3 at = place_of(i);
    const test::Id node = sketch.node(fmt::format("part-{}", i), {{"Lcl Translation", at.x, at.y, at.z}}, 0, "Mesh");
    sketch.triangle(node);
    sketch.material(node, fmt::format("paint-{}", i), {{"DiffuseColor", at.x / 80, at.y / 80, at.z / 80}});
  }
  return sketch;
}

test::Sketch fbx_keys(int count) {
  test::Sketch sketch;
  const test::Id node = sketch.node("part", {}, 0, "Mesh");
  sketch.triangle(node);
  sketch.take("long", 0, count / 30.0);
  test::Keys keys;
  for (int key = 0; key < count; ++key) {
    keys.seconds.push_back(key / 30.0);
    keys.values.push_back(static_cast<float>(40 * std::sin(key / 9.0)));
  }
  sketch.animate(node, "Lcl Rotation", {keys, keys, keys});
  return sketch;
}

/// A ball as text: an OBJ, or a PLY, which stands for the formats that a helper reads.
void write_ball(Scratch& folder, int triangles, bool as_ply) {
  const Primitive ball = with_triangles(triangles).meshes[0].primitives[0];
  std::string text;
  if (as_ply) {
    text = fmt::format(
        "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        ball.positions.size(), ball.indices.size() / 3);
  }
  for (const vec3 p : ball.positions)
    text += fmt::format("{}{:.6f} {:.6f} {:.6f}\n", as_ply ? "" : "v ", p.x, p.y, p.z);
  for (std::size_t i = 0, first = as_ply ? 0 : 1; i < ball.indices.size(); i += 3) {
    text += fmt::format("{} {} {} {}\n", as_ply ? '3' : 'f', ball.indices[i] + first, ball.indices[i + 1] + first,
                        ball.indices[i + 2] + first);
  }
  folder.write(as_ply ? "a.ply" : "a.obj", text);
}

void write_folder(Scratch& folder, int count) {
  const Bytes glb = gltf::write(test::bending_tube(4, 1)).bytes;
  for (int i = 0; i < count; ++i) folder.write(fmt::format("kit/{}/{}.glb", i % 10, i), as_text(glb));
}

void write_pieces(Scratch& folder, int count) {
  std::string pieces;
  for (int i = 0; i < count; ++i) {
    pieces += fmt::format(R"({}{{"id":"p{}","forma":"caja","posicion":[{},-1,{}],"tamano":[1,1,1],"material":"gris"}})",
                          i == 0 ? "" : ",", i, i % 100 * 2, i / 100 * 2);
  }
  folder.write("game/juego.json", R"({"formato":1,"api":"1.2","id":"a","titulo":"a"})");
  folder.write("game/escenas/principal.json", R"({"piezas":[)" + pieces + "]}");
}

/// That many links, in one file or each in a file that is included.
void write_description(Scratch& folder, int count, bool included) {
  folder.write("box.glb", as_text(gltf::write(boxes(1)).bytes));
  std::string text = "Model box.glb\n";
  for (int i = 0; i < count; ++i) {
    const std::string link = fmt::format("Layer {} Value {} Attach box.glb\n", 1 + i % 20, 1 + i / 20);
    if (included) folder.write(fmt::format("part-{}.fo3d", i), link);
    text += included ? fmt::format("Include part-{}.fo3d\n", i) : link;
  }
  folder.write("a.fo3d", text);
}

}  // namespace

std::vector<Axis> all_axes() {
  std::vector<Axis> axes;
  const auto add_model = [&](const char* name, int large, const std::function<Model(int)>& make, const char* profile) {
    axes.push_back(
        {name,
         large,
         [make](Scratch& folder, int amount) { folder.write("a.glb", as_text(gltf::write(make(amount)).bytes)); },
         {"convertir", "a.glb", "-o", "out.glb", "--perfil", profile}});
  };
  for (const char* profile : {"greengames", "web"}) {
    add_model("triangles", 200'000, with_triangles, profile);
    add_model("meshes", 2000, boxes, profile);
    add_model("nodes", 10'000, with_nodes, profile);
    add_model("materials", 2000, with_materials, profile);
    add_model("images", 300, with_images, profile);
    add_model("joints", 1300, [](int joints) { return test::bending_tube(joints, 1); }, profile);
    add_model("clips", 100, [](int clips) { return test::bending_tube(20, clips); }, profile);
    add_model(
        "keys", 2700, [](int keys) { return test::bending_tube(100, 1, 1, static_cast<float>(keys) / 30); }, profile);
    add_model("morphs", 100, with_morphs, profile);
  }
  const auto add_fbx = [&](const char* name, int large, const std::function<test::Sketch(int)>& make) {
    axes.push_back({name,
                    large,
                    [make](Scratch& folder, int amount) {
                      folder.write("cloth.png", as_text(media::encode_png({4, 4})));
                      folder.write("a.fbx", as_text(make(amount).bytes()));
                    },
                    {"convertir", "a.fbx", "-o", "out.glb", "--perfil", "gltf"}});
  };
  add_fbx("fbx_triangles", 200'000,
          [](int count) { return test::waving_sheet(static_cast<int>(std::sqrt(count / 2)), 4, 0); });
  add_fbx("fbx_parts", 2000, fbx_parts);
  add_fbx("fbx_joints", 100, [](int count) { return test::waving_sheet(20, count, 1); });
  add_fbx("fbx_clips", 50, [](int count) { return test::waving_sheet(20, 20, count); });
  add_fbx("fbx_keys", 10'000, fbx_keys);
  for (const bool as_ply : {false, true}) {
    axes.push_back({as_ply ? "ply_triangles" : "obj_triangles",
                    200'000,
                    [as_ply](Scratch& folder, int amount) { write_ball(folder, amount, as_ply); },
                    {"convertir", as_ply ? "a.ply" : "a.obj", "-o", "out.glb", "--perfil", "gltf"}});
  }
  axes.push_back(
      {"obj_groups", 11'000, write_obj_groups, {"convertir", "a.obj", "-o", "out.glb", "--perfil", "greengames"}});
  axes.push_back({"files", 150, write_folder, {"convertir", "kit", "-o", "made", "--perfil", "gltf"}});
  axes.push_back({"pieces", 1000, write_pieces, {"simular", "game", "--cuadros", "60"}});
  for (const bool included : {false, true}) {
    axes.push_back({included ? "includes" : "links",
                    included ? 50 : 400,
                    [included](Scratch& folder, int amount) { write_description(folder, amount, included); },
                    {"fo3d", "comprobar", "a.fo3d"}});
  }
  return axes;
}

}  // namespace gg::bench
