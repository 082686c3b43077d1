// Kit pieces, imported with a compound collision and then walked through.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "greengames/gltf/write.hpp"
#include "greengames/model/edit.hpp"
#include "simulated.hpp"
#include "support/models.hpp"

namespace gg {
namespace {

class Kit : public testing::Test {
 protected:
  void add(const std::string& name, Box box) {
    Primitive part = test::box_primitive(box.size());
    transform_primitive(part, to_matrix({box.centre()}));
    model_.nodes.push_back({.name = name, .mesh = static_cast<int>(model_.meshes.size())});
    model_.meshes.push_back({name, {part}});
  }

  /// Imports what was added, and starts another model.
  void import() {
    const Path source = scratch_.write("pieza.glb", as_text(gltf::write(std::exchange(model_, {})).bytes));
    const test::Outcome outcome =
        test::greengames({"importar", source, "--juego", scratch_ / "g", "--colision", "compuesta", "--reemplazar"});
    ASSERT_EQ(outcome.status, 0) << outcome.out;
    scratch_.write("g/escenas/principal.json", R"({ "piezas": [
        { "id": "suelo", "forma": "caja", "posicion": [0, -0.5, 0], "tamano": [99, 1, 99], "material": "gris" },
        { "id": "pieza", "forma": "modelo", "modelo": "pieza", "origen": [0, 0, 0] } ] })");
  }

  /// Where the player is after walking along +Z for four seconds.
  vec3 walk_from(float x) {
    scratch_.write("g/scripts/principal.js", fmt::format("jugador.posicion = [{}, 0, -3];", x));
    const Path inputs = scratch_.write("andar.json", R"({ "entradas": [{ "cuadro": 1, "mover": [0, 1] }] })");
    const Simulated run({scratch_ / "g", "--entradas", inputs, "--cuadros", "240"});
    std::vector<float> place;
    for (const Json axis : run["player"]["position"].items()) place.push_back(axis.number().value_or(0));
    return {place.at(0), place.at(1), place.at(2)};
  }

  float between(float least, float most) { return std::uniform_real_distribution(least, most)(random_); }

 private:
  test::Scratch scratch_;
  Model model_;
  std::mt19937 random_{4};
};

TEST_F(Kit, AnyDoorwayIsOpenAndItsWallIsNot) {
  for (int round = 0; round < 12; ++round) {
    const float left = between(-2, 1), right = left + between(1, 2), top = between(2, 3), depth = between(0.1F, 2);
    add("a", {{-5, 0, 0}, {left, 4, depth}});
    add("b", {{right, 0, 0}, {5, 4, depth}});
    add("c", {{left, top, 0}, {right, 4, depth}});
    import();
    EXPECT_GT(walk_from((left + right) / 2).z, 15) << "round " << round;
    EXPECT_LT(walk_from(-4).z, 0) << "round " << round;
  }
}

TEST_F(Kit, AnyStairsAreClimbedToTheirLanding) {
  for (int round = 0; round < 16; ++round) {
    const float rise = round < 2 ? 0.5F : between(0.15F, 0.5F), run = rise * between(1, 2),
                steps = std::round(between(3, 10));
    const bool is_open = round % 2 == 0;
    for (int i = 0; i < static_cast<int>(steps); ++i) {
      const float top = rise * static_cast<float>(i + 1), z = run * static_cast<float>(i);
      add("step", {{-1, is_open ? top - 0.1F : 0, z}, {1, top, z + run}});
    }
    add("landing", {{-1, rise * steps - 0.1F, run * steps}, {1, rise * steps, run * steps + 2}});
    add("wall", {{-1, 0, run * steps + 2}, {1, rise * steps + 3, run * steps + 2.3F}});
    import();
    EXPECT_NEAR(walk_from(0).y, rise * steps, 0.3F)
        << steps << " steps of " << rise << " by " << run << (is_open ? ", open" : "");
  }
}

TEST_F(Kit, TheSourcesOwnCollisionMeshesAreUsed) {
  for (const char* name : {"UCX_cortina_01", "UBX_cortina", "poste-colonly"}) {
    add("cortina", {{-3, 0, 0}, {3, 3, 0.5F}});
    add(name, {{1, 0, 0}, {3, 3, 0.5F}});
    import();
    EXPECT_GT(walk_from(-1).z, 15) << name;
    EXPECT_LT(walk_from(2).z, 0) << name;
  }
}

}  // namespace
}  // namespace gg
