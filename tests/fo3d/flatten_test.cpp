#include "greengames/fo3d/flatten.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

#include "greengames/fo3d_bake/load.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "kit.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using namespace fo3d;

class Flatten : public Kit {
 protected:
  /// Expects the flattened model's clip to draw what an instance draws, all the way through.
  void expect_same_motion(const std::string& text, AnimationKey request, const std::string& clip_name, float seconds) {
    Instance instance = spawn(text);
    const Model model = flatten(*character, {0, 1, 1}, log);
    const Clip* clip = find_clip(model, clip_name);
    ASSERT_NE(clip, nullptr);
    EXPECT_NEAR(clip->seconds, seconds, 1e-5);
    instance.play(request, {0, 1, 1});
    instance.advance(0.03F * seconds);
    for (int step = 0; step < 10; ++step, instance.advance(0.1F * seconds)) {
      const std::vector<mat4> world = world_pose(model, clip, (0.03F + 0.1F * step) * seconds);
      const Drawn expected = drawn(*instance.outfit(), "", instance.world());
      const Drawn actual = measure(model, world);
      EXPECT_TRUE(near(actual.box.min, expected.box.min, 0.01F)) << text << " at step " << step;
      EXPECT_TRUE(near(actual.box.max, expected.box.max, 0.01F)) << text << " at step " << step;
      EXPECT_NEAR(actual.volume, expected.volume, 0.02) << text << " at step " << step;
    }
  }

  static Drawn measure(const Model& model, const std::vector<mat4>& world) {
    Drawn result;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
      if (model.nodes[node].mesh == none) continue;
      const float winding = glm::determinant(mat3(world[node])) < 0 ? -1 : 1;
      for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
        const std::vector<vec3> positions = posed_positions(model, node, primitive, world);
        for (const vec3 position : positions) result.box.add(position);
        for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
          const auto at = [&](int k) { return positions[primitive.indices[i + k]]; };
          result.volume += winding * glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
        }
      }
    }
    return result;
  }
};

TEST_F(Flatten, MovesAsAnInstanceDoes) {
  const std::string outfit =
      " Cut knife.glb 0 Upper - - - Layer 1 Value 1 Attach hat.glb Link Hand RotX 30 MoveZ 2 Layer 2 Attach coat.glb";
  expect_same_motion("Anim 1 1 ModelFile Reach RotY 20 ScaleX 2 MoveY 1" + outfit, {1, 1}, "quieto", 1);
  expect_same_motion("Anim 1 3 ModelFile ~Reach AnimSpeed 1 3 2 Speed 2 ScaleZ -1" + outfit, {1, 3}, "caminar", 0.25F);
  expect_same_motion("Anim 1 15 ModelFile ~Reach DisableAnimationInterpolation" + outfit, {1, 15}, "walk-back", 1);
}

TEST_F(Flatten, ReversesStepsAndCurvesAndLoopsChildren) {
  Model prop = model_of(box_primitive());
  prop.clips = {{"Steps",
                 "",
                 1,
                 {{0, Property::translation, Interpolation::step, {0.1F, 0.3F, 0.8F}, {vec4(1), vec4(5), vec4(2)}}}},
                {"Curve",
                 "",
                 1,
                 {{0,
                   Property::translation,
                   Interpolation::cubic,
                   {0, 1},
                   {vec4(0), vec4(1), vec4(6), vec4(-3), vec4(2), vec4(0)}}}},
                sliding("Slide", 0, {0, 0, 0}, {0, 0, 4})};
  write_model("prop.glb", prop);
  expect_same_motion("Model prop.glb Anim 1 1 ModelFile ~Steps", {1, 1}, "quieto", 1);
  expect_same_motion("Model prop.glb Anim 1 1 ModelFile ~Curve Speed 2", {1, 1}, "quieto", 0.5F);
  folder.write("prop.fo3d", "Model prop.glb Anim 1 1 ModelFile Slide Speed 2.5");
  expect_same_motion("Anim 1 1 ModelFile Reach Layer 1 Value 1 Attach prop.fo3d Link Hand", {1, 1}, "quieto", 1);
}

TEST_F(Flatten, NamesClipsByAction) {
  folder.write("fo3d.json", R"({"enums": {"CritterStateAnim": {"LongSword": 4, "Club": 5}}})");
  wear(
      "Anim 0 1 ModelFile Step Anim 1 1 ModelFile Raise Anim 4 1 ModelFile Reach Anim 4 3 ModelFile Step\n"
      "Anim 1 40 ModelFile Reach StateAnimEqual 5 4");
  Strings names;
  for (const Clip& clip : flatten(*character, {}, log).clips) names.push_back(clip.name + '=' + clip.source);
  EXPECT_EQ(names,
            (Strings{"quieto=Raise", "reach=Reach", "none-quieto=Step", "long-sword-quieto=Reach", "caminar=Step"}));
}

TEST_F(Flatten, LoadsTexturesAndNotesWhatItLeavesOut) {
  wear("Mesh Hair Texture 0 red.png Effect glow.fofx Layer 1 Value 1 AttachParticles fx/jet.spk Link Head");
  const Model model = fo3d_bake::read_outfit(folder / "hero.fo3d", "1=1, 2=1", log);
  ASSERT_EQ(model.images.size(), 1U);
  EXPECT_EQ(as_text(model.images[0].bytes), "red.png");
  const Primitive& hair = model.meshes[model.nodes[find_node(model, "Hair")].mesh].primitives[0];
  EXPECT_EQ(model.materials[hair.material].texture(TextureSlot::base_color).image, 0);
  EXPECT_TRUE(text_of(log).contains("fx/jet.spk, glow.fofx"));
  EXPECT_EQ(codes_of(log), Strings{"FO502"});

  const auto code_for = [&](const char* text) {
    return refusal_of([&] { return fo3d_bake::read_outfit(folder / "hero.fo3d", text, log); }).code;
  };
  for (const char* wrong : {"1", "1=x", "1=1,1=2", "1=1.5"}) EXPECT_EQ(code_for(wrong), "GB803") << wrong;
  EXPECT_EQ(code_for("30=1"), "FO500");
  EXPECT_EQ(refusal_of([&] { return fo3d_bake::read_outfit(folder / "none.fo3d", "", log); }).code, "FO200");
}

TEST_F(Flatten, TakesTransparencyFromATexturesPixels) {
  const auto write_png = [&](const char* name, std::uint8_t first_alpha) {
    media::Bitmap bitmap(2, 1);
    std::ranges::fill(bitmap.rgba, 255);
    bitmap.rgba[3] = first_alpha;
    folder.write(name, as_text(media::encode_png(bitmap)));
  };
  write_png("solid.png", 255);
  write_png("leaf.png", 0);
  write_png("glass.png", 128);
  folder.write("a.obj", "mtllib a.mtl\no A\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  const auto mode_of = [&](const std::string& material, const std::string& modifiers) {
    folder.write("a.mtl", "newmtl m\n" + material);
    const Path description = folder.write("a.fo3d", "Model a.obj " + modifiers);
    return fo3d_bake::read_outfit(description, "", log).materials.at(0).alpha_mode;
  };
  EXPECT_EQ(mode_of("", "Texture 0 solid.png"), AlphaMode::opaque);
  EXPECT_EQ(mode_of("", "Texture 0 leaf.png"), AlphaMode::mask);
  EXPECT_EQ(mode_of("map_Kd solid.png", "Texture 0 glass.png"), AlphaMode::blend);
  EXPECT_EQ(mode_of("map_Kd leaf.png", ""), AlphaMode::mask);
  EXPECT_EQ(mode_of("map_Kd leaf.png\nmap_d leaf.png", ""), AlphaMode::mask);
  EXPECT_EQ(mode_of("map_Kd glass.png\nmap_d glass.png", ""), AlphaMode::blend);
  EXPECT_EQ(mode_of("map_Kd solid.png\nmap_d solid.png", ""), AlphaMode::opaque);
}

}  // namespace
}  // namespace gg::test
