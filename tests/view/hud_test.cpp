#include "games.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "pictures.hpp"

namespace gg::test {
namespace {

/// Pictures of a black screen, 360 pixels square, so that 360 of a script's pixels are one unit of `drawn_box`.
class Interface : public Drawing, public TestGame {
 protected:
  media::Bitmap picture(const std::string& script, int side = 360) {
    start(R"("cielo": "#000000", "gravedad": 0, "piezas": [])", "jugador.ajustar({ visible: false });" + script);
    return view::shoot_game(*studio, match->world(), true, {.size = {side, side}});
  }
};

TEST_F(Interface, AnItemLiesAtItsAnchorAndMarginOnAnyScreen) {
  for (const int side : {180, 720}) {
    const Box box = drawn_box(
        picture("interfaz.barra('b', 1, { ancla: 'abajo-derecha', margen: [36, 72], tamano: [180, 36] });", side));
    EXPECT_LT(glm::distance(box.min, vec3(0.4F, -0.8F, 0)), 0.03F) << side;
    EXPECT_LT(glm::distance(box.max, vec3(0.9F, -0.7F, 0)), 0.03F) << side;
  }
}

TEST_F(Interface, OneMarginLeavesAnItemCentred) {
  const Box box = drawn_box(picture("interfaz.barra('b', 1, { ancla: 'arriba', margen: 90 });"));
  EXPECT_NEAR(box.centre().x, 0, 0.01F);
  EXPECT_NEAR(box.max.y, 0.75F, 0.02F);
}

TEST_F(Interface, ABarFillsFromTheLeftAndAPictureKeepsItsShape) {
  const auto bar = picture("interfaz.barra('b', 0.25, { ancla: 'centro', tamano: [720, 90], color: '#00ff00' });");
  EXPECT_EQ(color_at(bar, -0.6F, 0), Rgb(0, 255, 0));
  EXPECT_LT(color_at(bar, -0.4F, 0).g, 80);
  const glm::ivec4 orange(200, 100, 0, 255);
  folder.write("texturas/llave.png", as_text(png_of(4, std::vector(8, orange))));
  const auto image = picture("interfaz.imagen('i', 'llave', { ancla: 'centro', tamano: 360 });");
  EXPECT_TRUE(is_near(color_at(image, 0, 0), orange));
  EXPECT_LT(glm::distance(drawn_box(image).size(), vec3(1, 0.5F, 0)), 0.02F);
}

TEST_F(Interface, ItemsAtOneAnchorDoNotOverlap) {
  const float one = drawn_box(picture("interfaz.texto('a', 'H', { tamano: 90 });")).size().y;
  EXPECT_GT(drawn_box(picture("for (const id of 'ab') interfaz.texto(id, 'H', { tamano: 90 });")).size().y, 2 * one);
}

TEST_F(Interface, EachLetterAndSymbolHasItsOwnGlyphAndNoneIsMarkup) {
  std::vector<media::Bitmap> seen;
  for (const char* text : {"n", "ñ", "¿", "ő", "€", "♥", "★", "→", "✓", "\\u{10FFF0}", "%s", "%%", "%", "a##b", "a"}) {
    const auto drawn = picture(std::string("interfaz.texto('t', '") + text + "', { tamano: 200 });");
    for (const media::Bitmap& other : seen) EXPECT_GT(share_differing(drawn, other), 0) << text;
    seen.push_back(drawn);
  }
}

TEST_F(Interface, AnItemOverSomethingFollowsItAndHidesBehindTheCamera) {
  const auto over = [&](const std::string& place) {
    return drawn_box(picture("const a = mundo.crearActor({ posicion: " + place +
                             " }); a.ajustar({ visible: false });"
                             "interfaz.barra('b', 1, { sobre: a });"));
  };
  EXPECT_LT(over("[2, 0, 0]").centre().x, -0.3F);
  EXPECT_GT(over("[-2, 0, 0]").centre().x, 0.3F);
  EXPECT_TRUE(over("[0, 3, -20]").empty());
}

}  // namespace
}  // namespace gg::test
