#include "greengames/site/site.hpp"

#include <gmock/gmock.h>

#include <random>

#include "greengames/archive/archive_files.hpp"
#include "support/environment.hpp"

namespace gg::site {
namespace {

using testing::HasSubstr;

class Site : public testing::Test {
 protected:
  void SetUp() override {
    scratch.write("player/index.html", R"(<meta name="generator" content="greengames"><title></title><!--files-->)");
    scratch.write("player/licenses.txt", "(c) <a@example.org>");
    for (const char* name : {"player/player.js", "player/player.wasm"}) scratch.write(name, name);
    player = read_player(scratch / "player", system_files());
  }

  test::Scratch scratch;
  Player player;
  Bytes package{1, 2, 3};
};

TEST_F(Site, AnArchiveHoldsWhatAFolderDoes) {
  const Path zip = scratch.write("site.zip", as_text(as_zip(player, "Año", package)));
  const FilesByName files = as_folder(player, "Año", package);
  const archive::ArchiveFiles inside(system_files());
  EXPECT_EQ(inside.list(zip).size(), 5U);
  for (const auto& [name, bytes] : files) EXPECT_EQ(inside.read(zip / name), bytes) << name;
  EXPECT_EQ(files.at("game.ggx"), package);
  EXPECT_TRUE(is_players_page(as_text(files.at(page_name))));
}

TEST_F(Site, AChangedGameIsAskedForByAnotherName) {
  EXPECT_NE(as_folder(player, "A", package).at(page_name), as_folder(player, "A", Bytes{1, 2, 4}).at(page_name));
}

TEST_F(Site, NoTitleAddsMarkup) {
  const auto tags = [&](const std::string& title) { return std::ranges::count(as_page(player, title, package), '<'); };
  constexpr std::array pieces{"<", "</title>", "<!--files-->", "&lt;", "{}", "\"", "<script>", "a"};
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    std::string title;
    for (int i = 0; i < 6; ++i) title += pieces[random() % pieces.size()];
    EXPECT_EQ(tags(title), tags("")) << title;
  }
  const Bytes page = as_page(player, "a<&", package);
  EXPECT_THAT(std::string(as_text(page)),
              testing::AllOf(HasSubstr("<title>a&lt;&amp;</title>"), HasSubstr("(c) &lt;a@")));
}

TEST_F(Site, AMissingPlayerSaysHowToGetOne) {
  EXPECT_THAT(test::refusal_of([&] { (void)read_player(scratch / "none", system_files()); }).fix,
              HasSubstr("build-web"));
}

}  // namespace
}  // namespace gg::site
