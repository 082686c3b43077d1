#include <set>

#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d/flatten.hpp"
#include "greengames/fo3d_bake/bake.hpp"
#include "kit.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;
using fo3d::BakedKind;

/// One structure, before and after it has grown in each way that the format allows.
template <bool grown>
struct Paint {
  enum class Finish : std::uint8_t { matt, gloss, metal };
  std::string name;
  std::vector<float> tangents{7};
  std::array<Texture, grown ? 6 : 5> maps;
  Finish finish = Finish::matt;
};
using OldPaint = Paint<false>;
using NewPaint = Paint<true>;

OldPaint::Finish last_of(serial::Tag, OldPaint::Finish) { return OldPaint::Finish::gloss; }
NewPaint::Finish last_of(serial::Tag, NewPaint::Finish) { return NewPaint::Finish::metal; }
auto fields(serial::Tag, OldPaint& v) { return std::tie(v.name, v.maps, v.finish); }
auto fields(serial::Tag, NewPaint& v) { return std::tie(v.name, v.maps, v.finish, v.tangents); }

}  // namespace
}  // namespace gg::test

template <bool grown>
inline constexpr std::size_t gg::fo3d::members_in_format_1<gg::test::Paint<grown>> = 3;

namespace gg::test {
namespace {

void expect_defaults_for_what_is_new(ByteView sealed) {
  const auto paints = fo3d::unseal_value<std::vector<NewPaint>>(BakedKind::model, sealed, "a");
  ASSERT_EQ(paints.size(), 2U);
  EXPECT_EQ(paints[1].name, "blue");
  EXPECT_EQ(paints[1].maps[4].image, 3);
  EXPECT_EQ(paints[1].finish, NewPaint::Finish::gloss);
  EXPECT_EQ(paints[1].maps[5], Texture());
  EXPECT_EQ(paints[1].tangents, std::vector{7.F});
}

TEST(BakedFormat, AStructureThatHasGrownReadsOlderBytes) {
  OldPaint blue{.name = "blue", .finish = OldPaint::Finish::gloss};
  blue.maps[4].image = 3;
  expect_defaults_for_what_is_new(fo3d::seal_value(BakedKind::model, std::vector{OldPaint(), blue}));

  // Tuples have no counts, as format 1 had none.
  const auto map = std::tuple(3, 0, Wrap::repeat, Wrap::repeat, false);
  const auto bare = std::tuple(blue.name, std::tuple(map, map, map, map, map), blue.finish);
  Bytes payload;
  serial::write(payload, std::vector{bare, bare});
  expect_defaults_for_what_is_new(fo3d::seal(BakedKind::model, payload, 1));
}

TEST(BakedFormat, WhatALaterReleaseAddedIsRefusedAsSuch) {
  const auto code_for = []<class Known>(const auto& written, const Known&) {
    const Bytes sealed = fo3d::seal_value(BakedKind::model, written);
    return refusal_of([&] { return fo3d::unseal_value<Known>(BakedKind::model, sealed, "a"); }).code;
  };
  EXPECT_EQ(code_for(NewPaint(), NewPaint()), "");
  EXPECT_EQ(code_for(NewPaint(), OldPaint()), "FO400");
  EXPECT_EQ(code_for(NewPaint().maps, OldPaint().maps), "FO400");
  EXPECT_EQ(code_for(NewPaint::Finish::metal, OldPaint::Finish()), "FO400");
  EXPECT_EQ(code_for(std::uint8_t{0}, Node()), "FO401");
}

template <class Value>
Bytes serialised(const Value& value) {
  Bytes bytes;
  serial::write(bytes, value);
  return bytes;
}

/// tests/released/0.1.0/baked is what 0.1.0 made of descriptions/ beside it.
class Released : public testing::Test {
 protected:
  const Path sources = source_path("tests/released/0.1.0/descriptions");
  const Path released = source_path("tests/released/0.1.0/baked");
  Scratch fresh;
  Diagnostics log;
};

TEST_F(Released, Format1OpensAsAFreshBakeDoes) {
  ASSERT_EQ(fo3d_bake::bake(sources, fresh.path(), log).baked, 2);
  ASSERT_EQ(fo3d::format_of(read_file(released / "post.fo3d")), 1U);
  ASSERT_EQ(fo3d::format_of(read_file(fresh / "post.fo3d")), 2U);
  const fo3d::Bundle then = fo3d::read_baked(released / "post.fo3d"), now = fo3d::read_baked(fresh / "post.fo3d");
  EXPECT_TRUE(fo3d::encode_description(then, {}, 0) == fo3d::encode_description(now, {}, 0));
  EXPECT_TRUE(serialised(then.models) == serialised(now.models));
  EXPECT_TRUE(serialised(then.textures) == serialised(now.textures));

  const fo3d::Character before(then), after(now);
  const fo3d::Layers layers{0, 1};
  const auto old_outfit = before.compose(layers), new_outfit = after.compose(layers);
  EXPECT_EQ(mesh_names(*old_outfit), (Strings{"Post", "Cap"}));
  EXPECT_TRUE(old_outfit->batches == new_outfit->batches);
  EXPECT_EQ(before.compose({0, 1, 1})->hidden.at(0).by, "post.fo3d:7");
  EXPECT_NEAR(drawn(*old_outfit, "Post").area, 1.5, 1e-5);  // The cut takes the top quarter of its 2.
  EXPECT_EQ(before.find_animation({1, 3}).value().duration_ms, 500);
  EXPECT_TRUE(serialised(flatten(before, layers, log)) == serialised(flatten(after, layers, log)));
}

TEST_F(Released, BakingOverFormat1LeavesOnlyWhatAFreshBakeWould) {
  const auto names_in = [](const Path& folder) {
    std::set<Path> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
      names.insert(entry.path().lexically_relative(folder));
    return names;
  };
  const Scratch over;
  fs::copy(released, over.path(), fs::copy_options::recursive);
  fo3d_bake::bake(sources, fresh.path(), log);
  const fo3d_bake::Baked result = fo3d_bake::bake(sources, over.path(), log);
  EXPECT_EQ(result.baked, 2);
  EXPECT_EQ(result.removed, 1);  // gone.fo3d, whose source was deleted after that bake.
  EXPECT_EQ(names_in(over.path()), names_in(fresh.path()));
  EXPECT_TRUE(read_file(over / "post.fo3d") == read_file(fresh / "post.fo3d"));
}

}  // namespace
}  // namespace gg::test
