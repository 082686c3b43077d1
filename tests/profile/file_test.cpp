#include "greengames/profile/file.hpp"

#include <algorithm>

#include "greengames/profile/contract.hpp"
#include "support/environment.hpp"

namespace gg::profile {
namespace {

Profile parsed(std::string_view json) { return parse(bytes_of(json), "mine.json"); }

Diagnostic fault_of(std::string_view json) {
  const Diagnostic fault = test::refusal_of([&] { return parsed(json); });
  EXPECT_EQ(fault.code, "GB832") << json;
  EXPECT_EQ(fault.place.file, "mine.json");
  return fault;
}

TEST(ProfileFile, EachKeySetsItsOwnLimit) {
  const Profile profile =
      parsed(R"({"peso": 1000000, "triangulos": 4000, "texturas": 512, "imagenes": 2, "materiales": 1,
      "primitivas": 4, "nodos": 100, "huesos": 50, "esqueletos": 3, "clips": 8, "segundos": 10, "morfos": 0})");
  EXPECT_EQ(profile.most.values,
            (std::array<std::uint64_t, limit_count>{1000000, 4000, 100, 4, 1, 2, 512, 3, 50, 8, 10, 0}));
}

TEST(ProfileFile, WithNoKeyItIsCoreGltf) {
  const Profile profile = parsed("\xef\xbb\xbf{\r\n}");
  EXPECT_EQ(profile[Limit::triangles], unlimited);
  EXPECT_TRUE(profile.whole && profile.allows(Extension::clearcoat));
  EXPECT_FALSE(profile.compact || profile.allows(Extension::quantization) || profile.allows(Extension::webp));
}

TEST(ProfileFile, ABaseGivesTheRest) {
  const Profile profile = parsed(R"({"peso": 9000000, "base": "greengames"})");
  EXPECT_EQ(profile[Limit::joints], contract[Limit::joints]);
  EXPECT_TRUE(profile.clip_ids);
  EXPECT_GE(profile.aimed_bytes, 9000000U);
}

TEST(ProfileFile, ItsExtensionsAreTheOnlyOnes) {
  const Profile profile =
      parsed(R"({"base": "web", "extensiones": ["EXT_texture_webp", "KHR_texture_basisu", "MOZ_hubs_components"]})");
  EXPECT_EQ(std::ranges::count(profile.extensions, true), 1);
  EXPECT_TRUE(profile.allows(Extension::webp));
  EXPECT_EQ(profile.unlisted, Unlisted::refused);
  EXPECT_EQ(profile.further_extensions, (std::vector<std::string>{"KHR_texture_basisu", "MOZ_hubs_components"}));
}

TEST(ProfileFile, AMisspellingGetsASuggestion) {
  const Diagnostic key = fault_of("{\n\"triangulo\": 4}");
  EXPECT_EQ(key.place.line, 2);
  EXPECT_TRUE(key.fix.contains("\"triangulos\"")) << key.fix;
  EXPECT_TRUE(fault_of(R"({"triángulos": 4})").fix.contains("\"triangulos\""));
  EXPECT_TRUE(fault_of(R"({"bones": 4})").fix.contains("\"huesos\""));
  EXPECT_TRUE(fault_of(R"({"base": "glft"})").fix.contains("gltf"));
  EXPECT_TRUE(fault_of(R"({"extensiones": ["EXT_texture_wepb"]})").fix.contains("\"EXT_texture_webp\""));
}

TEST(ProfileFile, WrongValuesAreRefused) {
  for (const char* json :
       {"[]", "{", R"({"peso": "1MB"})", R"({"nodos": 0})", R"({"clips": -1})", R"({"huesos": 1.5})", R"({"base": 1})",
        R"({"clips": 1, "clips": 2})", R"({"extensiones": "EXT_texture_webp"})", R"({"extensiones": [3]})"}) {
    EXPECT_FALSE(fault_of(json).fix.empty()) << json;
  }
}

}  // namespace
}  // namespace gg::profile
