#include <gmock/gmock.h>

#include "greengames/fo3d_bake/load.hpp"
#include "kit.hpp"
#include "support/host.hpp"

namespace gg::test {
namespace {

class Faults : public Kit {
 protected:
  /// The codes that showing an outfit gives.
  Strings show(const std::string& text, const std::string& worn, std::optional<fo3d::AnimationKey> request = {}) {
    log = {};
    const fo3d_bake::Loaded loaded =
        fo3d_bake::load_wearable(folder.write("hero.fo3d", "Model body.glb\n" + text), log, host());
    character = loaded.character;
    if (character) {
      const bool is_sound = loaded.faults.check(*character, layers(worn), request, log);
      EXPECT_EQ(is_sound, !log.has_errors());
    }
    return codes_of(log);
  }
};

TEST_F(Faults, OfALinkFailOnlyTheOutfitsThatWearIt) {
  folder.write("broken.fo3d", "Model gone.glb");
  folder.write("loop.fo3d", "Model hat.glb Layer 1 Value 2 Attach hero.fo3d Link Hat");
  folder.write("nest.fo3d", "Model hat.glb Layer 1 Value 2 Attach gone.glb Link Hat");
  folder.write("garbled.glb", "glTF?");
  const std::vector<std::pair<std::string, std::string>> links{{"Attach gone.glb Link Head", "FO200"},
                                                               {"Attach garbled.glb Link Head", "FO201"},
                                                               {"Attach hat.glb Link Tail", "FO203"},
                                                               {"Attach hat.glb", "FO214"},
                                                               {"Attach hat.glb Link Head RotX a", "FO103"},
                                                               {"Attach hat.glb Link Head Scal 2", "FO100"},
                                                               {"Attach broken.fo3d Link Head", "FO200"},
                                                               {"Attach loop.fo3d Link Head", "FO217"},
                                                               {"Attach nest.fo3d Link Head", "FO200"},
                                                               {"Attach hat.glb Link Head Texture 0 Parent", "FO211"},
                                                               {"Root Texture 0 gone.png", "FO200"},
                                                               {"Root Speed -1", "FO111"},
                                                               {"Root Cut knife.glb 0 Nothing - - -", "FO205"},
                                                               {"AttachParticles fx/jet.spk", "FO116"}};
  for (const auto& [link, code] : links) {
    const std::string text =
        "Layer 1 Value 2 " + link + "\nValue 1 Attach hat.glb Link Head\nLayer 2 Value 1 Root DisableLayer 1";
    EXPECT_EQ(check(text), Strings{code}) << link;
    EXPECT_EQ(show(text, "1=2"), Strings{code}) << link;
    EXPECT_EQ(show(text, "1=2,2=1"), Strings{"FO503"}) << link;
    ASSERT_EQ(show(text, "1=1"), Strings{"FO503"}) << link;
    EXPECT_EQ(mesh_names(*character->compose({0, 1})).size(), 3U);
  }
}

TEST_F(Faults, OfAnAnimationFailOnlyItsRequest) {
  const std::string text =
      "Anim 1 3 ModelFile Missing\nAnim 1 1 ModelFile Raise\nAnim 1 5 gone.glb Base\nAnim 1 6 gone.glb Base\n"
      "Anim 1 No::Such ModelFile Reach\nActionAnimEqual 4 3";
  EXPECT_EQ(show(text, "", fo3d::AnimationKey{1, 1}), Strings{"FO503"});
  EXPECT_THAT(log.items()[0].message, testing::HasSubstr("3 faulty animations, 1 other fault"));
  EXPECT_EQ(character->animations(), (std::vector<fo3d::AnimationKey>{{1, 1}}));
  EXPECT_EQ(show(text, "", fo3d::AnimationKey{1, 4}), Strings{"FO206"});
  EXPECT_EQ(show(text, "", fo3d::AnimationKey{1, 6}), Strings{"FO200"});
}

TEST_F(Faults, LinksUnderAFaultyValueAreNeverWorn) {
  ASSERT_EQ(show("Layer 1 Value Hat::Typo Attach hat.glb Link Head\nLayer 99 Value 1 Root DisableMesh All", "0=1,1=1"),
            Strings{"FO503"});
  EXPECT_EQ(mesh_names(*character->compose({1, 1})).size(), 2U);
  EXPECT_TRUE(character->choices().empty());
}

TEST_F(Faults, AMissingOwnTextureFailsOnlyWhereItWouldBeDrawn) {
  folder.write("jar.mtl", "newmtl a\nmap_Kd lost.png\n");
  folder.write("jar.obj", "mtllib jar.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\no Jar\nusemtl a\nf 1/1 2/1 3/1\n");
  const std::string text = "Model jar.obj\nLayer 1 Value 1 Root Texture 0 red.png";
  EXPECT_EQ(show(text, "1=1"), Strings{"FO503"});
  EXPECT_EQ(show(text, ""), Strings{"FO200"});
}

TEST_F(Faults, OfTheDescriptionItselfFailEveryOutfit) {
  for (const char* text : {"Texture 0 gone.png", "Include gone.fo3d", "Layer 1 Value 1 Root\nLayr 2", "DrawSize 1 1"}) {
    EXPECT_EQ(show(std::string(text) + "\nLayer 3 Value 1 Attach gone.glb Link Head", "").size(), 1U) << text;
    EXPECT_EQ(character, nullptr) << text;
  }
}

TEST_F(Faults, WarningsOfALinkShowOnlyWhereItIsWorn) {
  const std::string text = "Layer 1 Value 1 Root DisableMesh Cape";
  EXPECT_EQ(show(text, ""), Strings{});
  EXPECT_EQ(show(text, "1=1"), Strings{"FO305"});
}

}  // namespace
}  // namespace gg::test
