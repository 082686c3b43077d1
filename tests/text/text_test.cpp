#include "greengames/core/text.hpp"

#include <gtest/gtest.h>

#include "greengames/text/suggest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg {
namespace {

TEST(Text, SlugsAreValidIds) {
  EXPECT_EQ(slug("Árbol  Grande_2"), "arbol-grande-2");
  EXPECT_EQ(slug("an\u0303o"), "ano");
  EXPECT_EQ(slug("--Straße!"), "strasse");
  EXPECT_EQ(slug("走る"), "");
  EXPECT_EQ(slug(std::string(47, 'a') + " b"), std::string(47, 'a'));
  EXPECT_TRUE(is_valid_id(std::string(48, 'a')));
  EXPECT_FALSE(is_valid_id(std::string(49, 'a')));
  EXPECT_FALSE(is_valid_id("Robot"));
}

TEST(Text, FoldsCaseAndComposition) { EXPECT_EQ(fold_case("AÑO.PNG"), fold_case("an\u0303o.png")); }

TEST(Text, ControlCharactersCannotReachATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n\u009b ñ"), "a\\x1b[2J\\x0a\\x9b ñ");
}

TEST(Text, WritesCountsAndLists) {
  EXPECT_EQ(counted(24310, "triangle"), "24,310 triangles");
  EXPECT_EQ(counted(1, "mesh", "meshes"), "1 mesh");
  EXPECT_EQ(listed(std::vector<std::string>{"a", "b", "c"}, 2), "a, b and 1 more");
}

TEST(Text, SuggestsOnlyNearNames) {
  const std::vector<std::string> names{"posicion", "tamano", "forma"};
  EXPECT_EQ(closest_name("posición", names), "posicion");
  EXPECT_EQ(closest_name("froma", names), "forma");
  EXPECT_EQ(closest_name("color", names), "");
}

}  // namespace
}  // namespace gg
