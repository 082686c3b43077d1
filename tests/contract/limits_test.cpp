// Each limit of one model, at it and one past it.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "greengames/media/image/image.hpp"
#include "sample.hpp"

namespace gg::test {
namespace {

void expect_limit(std::size_t limit, const char* code, const auto& edit) {
  for (const std::size_t amount : {limit, limit + 1}) {
    Sample sample = rich_sample();
    edit(sample, amount);
    EXPECT_EQ(errors_of(sample.glb()), amount == limit ? "" : code) << amount;
  }
}

void expect_list_limit(std::size_t limit, const char* code, const char* list, const std::string& item) {
  expect_limit(limit, code, [&](Sample& sample, std::size_t count) { sample.grow(list, count, item); });
}

TEST(Limits, Bytes) {
  expect_limit(2'097'152 / 4, "GB701", [](Sample& sample, std::size_t words) {
    sample.binary.resize(sample.binary.size() + 4 * words - sample.glb().size());
  });
}

TEST(Limits, Triangles) {
  expect_limit(20'000, "GB712", [](Sample& sample, std::size_t triangles) {
    const std::size_t corners = 3 * (triangles - 1);
    sample.set("/accessors/7/bufferView", std::to_string(sample.add_view(Bytes(2 * corners))));
    sample.set("/accessors/7/count", std::to_string(corners));
  });
}

TEST(Limits, TrianglesCountForEachNodeThatDrawsThem) {
  expect_limit(1, "GB712", [](Sample& sample, std::size_t users) {
    sample.set("/accessors/7/bufferView", std::to_string(sample.add_view(Bytes(60'000))));
    sample.set("/accessors/7/count", "30000").grow("/nodes", 3 + users, R"({"mesh": 0})");
  });
}

TEST(Limits, Nodes) { expect_list_limit(256, "GB705", "/nodes", "{}"); }

TEST(Limits, Primitives) { expect_list_limit(32, "GB706", "/meshes", rich_sample().get("/meshes/1")); }

TEST(Limits, Materials) { expect_list_limit(16, "GB707", "/materials", "{}"); }

TEST(Limits, Images) { expect_list_limit(8, "GB708", "/images", rich_sample().get("/images/0")); }

TEST(Limits, ImageSides) {
  for (const bool wide : {false, true}) {
    expect_limit(1024, "GB708", [&](Sample& sample, int side) {
      const Bytes png = media::encode_png(media::Bitmap(wide ? side : 1, wide ? 1 : side));
      sample.set("/images/0/bufferView", std::to_string(sample.add_view(png)));
    });
  }
}

TEST(Limits, Skeletons) { expect_list_limit(4, "GB709", "/skins", R"({"joints": [0]})"); }

TEST(Limits, Bones) {
  expect_limit(64, "GB709", [](Sample& sample, std::size_t bones) {
    sample.grow("/nodes", bones + 2, "{}").set("/skins/0/inverseBindMatrices", "");
    for (std::size_t node = 4; node < bones + 2; ++node) {
      sample.set("/nodes/0/children/-", std::to_string(node)).set("/skins/0/joints/-", std::to_string(node));
    }
  });
}

TEST(Limits, Clips) {
  expect_list_limit(32, "GB710", "/animations",
                    rich_sample().set("/animations/0/name", R"("c#")").get("/animations/0"));
}

TEST(Limits, ClipSeconds) {
  expect_limit(std::bit_cast<std::uint32_t>(30.F), "GB710", [](Sample& sample, std::uint32_t bits) {
    sample.poke(views::times, 1, bits).set("/accessors/9/max/0", fmt::format("{}", std::bit_cast<float>(bits)));
  });
}

TEST(Limits, ClipNames) {
  expect_limit(48, "GB711", [](Sample& sample, std::size_t length) {
    sample.set("/animations/0/name", '"' + std::string(length, 'a') + '"');
  });
}

}  // namespace
}  // namespace gg::test
