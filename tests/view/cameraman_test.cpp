#include <random>

#include "games.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/view/player/game_cameras.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/shapes.hpp"
#include "pictures.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

class Filming : public Drawing, public TestGame {
 protected:
  view::Camera film(float seconds = 1.F / 60) {
    if (!stage_) stage_.emplace(game, studio->textures());
    return cameraman.film(match->world(), *stage_, 1, seconds);
  }

  /// "puerta": a wall that collides with nothing, with a doorway 3 wide and 6 tall.
  void add_doorway() {
    Primitive wall;
    for (const auto& [size, centre] :
         {std::pair(vec3(5, 9, 0.2F), vec3(-4, 4.5F, 0)), {{5, 9, 0.2F}, {4, 4.5F, 0}}, {{3, 3, 0.2F}, {0, 7.5F, 0}}}) {
      Primitive part = box_primitive(size);
      transform_primitive(part, to_matrix({centre}));
      append_primitive(wall, part);
    }
    add_model("puerta", view::model_with(wall, {}));
    folder.write("modelos/puerta.json", R"({ "colision": { "tipo": "ninguna" } })");
  }

  view::Cameraman cameraman;

 private:
  std::optional<view::GameStage> stage_;
};

TEST_F(Filming, StaysInFrontOfAWallAndBacksAwaySmoothly) {
  start(
      R"("gravedad": 0, "piezas": [{ "id": "muro", "forma": "caja", "posicion": [0, 3, -3.5], "tamano": [9, 9, 1], "material": "gris" }])",
      "mundo.despues(0.1, () => mundo.pieza('muro').destruir());");
  view::Camera camera = film();
  EXPECT_GT(camera.eye().z, -3);
  EXPECT_LT(camera.eye().z, -2.3F);
  step(10);
  for (int frame = 0; frame < 180; ++frame) {
    const float before = camera.distance;
    camera = film();
    ASSERT_TRUE(camera.distance >= before && camera.distance < before + 0.25F) << frame;
  }
  EXPECT_NEAR(camera.distance, view::starting_camera.distance, 0.01F);
}

TEST_F(Filming, PassesThroughADoorwayAndNeverThroughItsWall) {
  add_doorway();
  start(R"("gravedad": 0, "piezas": [{ "id": "p", "forma": "modelo", "modelo": "puerta", "origen": [0, 0, -2] }])");
  EXPECT_EQ(film().distance, view::starting_camera.distance);
  std::mt19937 random(5);
  std::uniform_real_distribution<float> turn(-40, 40);
  int stopped = 0;
  for (int round = 0; round < 300; ++round) {
    cameraman.steer({turn(random), turn(random) / 4}, 1);
    const view::Camera camera = film(1);
    const vec3 eye = camera.eye();
    stopped += camera.distance < 5 ? 1 : 0;
    if (eye.z > -1.9F) continue;
    const vec3 crossing = glm::mix(camera.target, eye, (-1.9F - camera.target.z) / (eye.z - camera.target.z));
    const bool is_wall = std::abs(crossing.x) < 6.5F && crossing.y > 0 && crossing.y < 9 &&
                         (std::abs(crossing.x) > 1.5F || crossing.y > 6);
    EXPECT_FALSE(is_wall) << "round " << round;
  }
  EXPECT_GT(stopped, 10);
}

TEST_F(Filming, ObeysTheScriptAndLeavesTheRestToThePlayer) {
  start(R"("gravedad": 0, "camara": { "distancia": 4, "elevacion": 0 }, "piezas": [])", R"(
      mundo.despues(1, () => camara.girarA(90));
      mundo.despues(2, () => camara.fijar({ posicion: [30, 5, 0], mirarA: [30, 5, 80] }));
      mundo.despues(3, () => camara.seguir(mundo.crearActor({ posicion: [0, 0, 50] })));)");
  EXPECT_NEAR(film().eye().z, -4, 1e-3F);
  cameraman.steer({0, 0}, 2);
  step(60);
  EXPECT_NEAR(film(9).eye().x, -8, 1e-3F);
  step(60);
  const view::Camera fixed = film();
  EXPECT_LT(glm::distance(fixed.eye(), vec3(30, 5, 0)), 1e-3F);
  EXPECT_LT(glm::distance(-fixed.axes()[2], vec3(0, 0, 1)), 1e-3F);
  step(60);
  EXPECT_NEAR(film().target.z, 50, 1e-3F);
}

TEST(WidenedFor, ChangesOnlyAnUprightScreensView) {
  EXPECT_EQ(view::widened_for(1.7F, {.field_of_view = 60}).field_of_view, 60);
  EXPECT_NEAR(view::widened_for(1 / std::sqrt(3.F), {.field_of_view = 60}).field_of_view, 90, 0.01F);
}

}  // namespace
}  // namespace gg::test
