#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/trigonometric.hpp>

#include <algorithm>

#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/profile/engines.hpp"
#include "greengames/sources/read.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::sources {
namespace {

class ThroughAssimp : public testing::Test {
 protected:
  Model read(const Path& name, std::string_view content, const profile::Profile& profile = profile::gltf) {
    return read_model(scratch.write(name, content), {.profile = profile}, log, test::host()).model;
  }

  test::Scratch scratch;
  Diagnostics log;
};

std::string dae_source(std::string_view id, std::string_view values, int count, std::string_view params = "XYZ",
                       std::string_view array = "float_array") {
  std::string listed;
  for (const char param : params) listed += fmt::format(R"(<param name="{}" type="float"/>)", param);
  return fmt::format(R"(<source id="{0}"><{5} id="{0}-array" count="{1}">{2}</{5}><technique_common>
      <accessor source="#{0}-array" count="{3}" stride="{4}">{6}</accessor></technique_common></source>)",
                     id, count * params.size(), values, count, params.size(), array, listed);
}

/// One triangle. `inputs` share its indices.
std::string dae_geometry(std::string_view id, std::string_view points, std::string_view more = "",
                         std::string_view inputs = "") {
  return fmt::format(
      R"(<geometry id="{0}" name="{0}"><mesh>{1}{2}<vertices id="{0}-v"><input semantic="POSITION" source="#{0}-p"/>
      </vertices><triangles count="1" material="m"><input semantic="VERTEX" source="#{0}-v" offset="0"/>{3}<p>0 1 2</p></triangles></mesh></geometry>)",
      id, dae_source(std::string(id) + "-p", points, 3), more, inputs);
}

std::string dae_file(std::string_view geometries, std::string_view nodes, std::string_view libraries = "",
                     std::string_view asset = "") {
  return fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset>{}</asset><!-- <morph> -->
      <library_geometries>{}</library_geometries>{}<library_visual_scenes><visual_scene id="s">{}</visual_scene>
      </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                     asset, geometries, libraries, nodes);
}

std::string ply_file(std::string_view format, std::string_view properties, std::string_view body) {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex 3\n{}element face 1\nproperty list uchar uchar "
      "vertex_indices\nend_header\n{}",
      format, properties, body);
}

constexpr std::string_view near_points = "0 0 0 1 0 0 0 2 0",
                           drawn_g = R"(<node id="n"><instance_geometry url="#g"/></node>)";

TEST_F(ThroughAssimp, MapCoordinatesKeepTheirShapeInEveryFormat) {
  const std::array<glm::dvec3, 3> far{
      {{500'000.123, 7, 4'649'776.456}, {500'000.423, 7, 4'649'776.456}, {500'000.123, 7.2, 4'649'776.556}}};
  const auto listed = [&](std::string_view before, std::string_view between, std::string_view after,
                          double z_sign = 1) {
    std::string text;
    for (const glm::dvec3& point : far)
      text += fmt::format("{}{}{}", before, fmt::join(std::array{point.x, point.y, point.z * z_sign}, between), after);
    return text;
  };
  const char* doubles = "property double x\nproperty double y\nproperty double z\n";
  std::string x_points = listed("", ";", ";,", -1);
  x_points.back() = ';';
  for (const auto& [name, content] : std::vector<std::pair<const char*, std::string>>{
           {"text.ply", ply_file("ascii", doubles, listed("", " ", "\n") + "3 0 1 2\n")},
           {"binary.ply", ply_file("binary_little_endian", doubles,
                                   std::string(as_text(bytes_of(far))) + std::string("\3\0\1\2", 4))},
           {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\n" + listed("vertex ", " ", "\n") +
                         "endloop\nendfacet\nendsolid a\n"},
           {"a.x", "xof 0303txt 0032\nMesh { 3; " + x_points + " 1; 3;0,1,2;; }\n"},
           {"points.dae", dae_file(dae_geometry("g", listed("", " ", " ")), drawn_g)},
           {"node.dae",
            dae_file(
                dae_geometry("g", "0 0 0 0.3 0 0 0 0.2 0.1"),
                R"(<node><translate>500000.123 7 4649776.456</translate><instance_geometry url="#g"/></node>)")}}) {
    const Model model = read(name, content);
    EXPECT_LT(glm::distance(model.removed_offset, glm::dvec3(500'000.273, 7.1, 4'649'776.506)), 1e-4) << name;
    for (const vec3 point : posed_positions(model, world_pose(model))) {
      const auto is_near = [&](glm::dvec3 wanted) {
        return glm::distance(glm::dvec3(point) + model.removed_offset, wanted) < 1e-4;
      };
      EXPECT_TRUE(std::ranges::any_of(far, is_near)) << name;
    }
  }
}

TEST_F(ThroughAssimp, PlyColoursHaveOneRangeWhateverTheirType) {
  for (const auto& [type, prefix, half, most] : {std::tuple("float", "", "128", "255"),
                                                 {"float", "", "0.502", "1"},
                                                 {"int", "", "128", "255"},
                                                 {"ushort", "", "128", "255"},
                                                 {"ushort", "", "32896", "65535"},
                                                 {"uchar", "diffuse_", "128", "255"}}) {
    const std::string properties = fmt::format(
        "property float x\nproperty float y\nproperty float z\nproperty {0} {1}red\nproperty {0} {1}green\nproperty "
        "{0} {1}blue\n",
        type, prefix);
    const Model model = read(
        "a.ply",
        ply_file("ascii", properties, fmt::format("0 0 0 {} 0 0\n1 0 0 {} 0 0\n0 1 0 0 0 0\n3 0 1 2\n", half, most)));
    EXPECT_EQ(model.meshes.at(0).primitives.at(0).colors.at(0), vec4(media::to_linear(128), 0, 0, 1)) << type << half;
  }
}

TEST_F(ThroughAssimp, ColladaKeepsTangentsAndUvSetsThatStartAtOne) {
  const std::string more = dae_source("a", "0 0 1 0 0 1", 3, "ST") + dae_source("b", "0.5 0.25 1 0 0 1", 3, "ST") +
                           dae_source("nn", "0 0 1 0 0 1 0 0 1", 3) + dae_source("t", "0 1 0 0 1 0 0 1 0", 3) +
                           dae_source("bt", "1 0 0 1 0 0 1 0 0", 3);
  const char* inputs =
      R"(<input semantic="TEXCOORD" source="#a" offset="0" set="1"/><input semantic="TEXCOORD" source="#b" offset="0" set="2"/>
      <input semantic="NORMAL" source="#nn" offset="0"/><input semantic="TEXTANGENT" source="#t" offset="0" set="1"/>
      <input semantic="TEXBINORMAL" source="#bt" offset="0" set="1"/>)";
  const Primitive primitive =
      read("a.dae", dae_file(dae_geometry("g", near_points, more, inputs), drawn_g)).meshes.at(0).primitives.at(0);
  ASSERT_EQ(primitive.uvs.size(), 2);
  EXPECT_EQ(primitive.uvs[1][0], vec2(0.5F, 0.75F));
  EXPECT_EQ(primitive.tangents.at(0), vec4(0, 1, 0, -1));
}

TEST_F(ThroughAssimp, ColladaKeepsCamerasAndLightsForOtherEngines) {
  const std::string text = dae_file(
      dae_geometry("g", near_points),
      std::string(drawn_g) +
          R"(<node name="eye"><instance_camera url="#c"/><instance_light url="#l"></instance_light></node><node name="plan"><instance_camera url="#o"/></node>)",
      R"(<library_cameras><camera id="c" name="A &amp; B"><optics><technique_common><perspective><xfov>90</xfov><aspect_ratio>2</aspect_ratio>
      <znear>1</znear><zfar>100</zfar></perspective></technique_common></optics></camera><camera id="o"><optics><technique_common><orthographic>
      <xmag>8</xmag><ymag>4</ymag><znear>1</znear><zfar>10</zfar></orthographic></technique_common></optics></camera></library_cameras>
      <library_lights><light id="l"><technique_common><spot><color>4 2 0</color><falloff_angle>60</falloff_angle></spot></technique_common></light></library_lights>)",
      R"(<unit meter="0.5"/>)");
  const Model model = read("a.dae", text);
  EXPECT_EQ(model.nodes.size(), 4);
  const Node& eye = model.nodes.at(find_node(model, "eye"));
  const Camera& camera = model.cameras.at(eye.camera);
  EXPECT_EQ(std::tuple(camera.name, camera.aspect, camera.near_plane, camera.far_plane),
            std::tuple("A & B", 2.F, 0.5F, 50.F));
  EXPECT_NEAR(glm::degrees(camera.field_of_view), 53.13, 0.01);
  EXPECT_EQ(model.cameras.at(model.nodes.at(find_node(model, "plan")).camera).half_size, vec2(4, 2));
  const Light& light = model.lights.at(eye.light);
  EXPECT_EQ(std::tuple(light.kind, light.color, light.intensity), std::tuple(LightKind::spot, vec3(1, 0.5F, 0), 4.F));
  EXPECT_FLOAT_EQ(glm::degrees(light.outer_angle), 30);
  EXPECT_TRUE(read("a.dae", text, profile::contract).cameras.empty());
}

TEST_F(ThroughAssimp, ColladaKeepsMorphTargetsWithTheirKeysOrBakesThem) {
  const std::string geometries = dae_geometry("g", near_points, dae_source("nn", "0 0 1 0 0 1 0 0 1", 3),
                                              R"(<input semantic="NORMAL" source="#nn" offset="0"/>)") +
                                 dae_geometry("Tall", "0 0 0 1 0 0 0 4 0") + dae_geometry("Flat", "0 0 0 1 0 0 0 0 -2");
  const std::string libraries = fmt::format(
      R"x(<library_controllers><controller id="n-morph"><morph source="#g" method="NORMALIZED">{}{}<targets>
      <input semantic="MORPH_TARGET" source="#aims"/><input semantic="MORPH_WEIGHT" source="#n-morph-weights"/></targets></morph></controller></library_controllers>
      <library_animations><animation id="wink">{}{}<sampler id="k"><input semantic="INPUT" source="#when"/><input semantic="OUTPUT" source="#much"/></sampler>
      <channel source="#k" target="n-morph-weights(1)"/></animation></library_animations>)x",
      dae_source("aims", "Tall Flat", 2, "X", "IDREF_array"), dae_source("n-morph-weights", "0.25 0", 2, "X"),
      dae_source("when", "0 2", 2, "X"), dae_source("much", "0 1", 2, "X"));
  const std::string text =
      dae_file(geometries, R"(<node id="n"><instance_controller url="#n-morph"/></node>)", libraries);
  const Model model = read("a.dae", text);
  EXPECT_EQ(model.meshes.at(0).morph_targets, (std::vector<MorphTarget>{{"Tall", 0.25F}, {"Flat", 0}}));
  const Primitive& primitive = model.meshes[0].primitives.at(0);
  EXPECT_EQ(primitive.positions.at(2), vec3(0, 2, 0));
  EXPECT_EQ(primitive.morphs.at(0).positions.at(2), vec3(0, 2, 0));
  EXPECT_EQ(primitive.normals[0] + primitive.morphs.at(1).normals.at(0), vec3(0, 1, 0));
  EXPECT_EQ(model.clips.at(0).morph_tracks.at(0).weights, (std::vector<float>{0.25F, 0, 0.25F, 1}));
  const Model baked = read("a.dae", text, profile::contract);
  EXPECT_EQ(baked.meshes.at(0).primitives.at(0).positions.at(2), vec3(0, 2.5F, 0));
  EXPECT_TRUE(baked.clips.empty());

  const std::string skin = fmt::format(R"(<library_controllers><controller id="skin"><skin source="#n-morph">{}
      <source id="binds"><float_array id="b" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
      <accessor source="#b" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>{}
      <joints><input semantic="JOINT" source="#bones"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
      <vertex_weights count="3"><input semantic="JOINT" source="#bones" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/>
      <vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)",
                                       dae_source("bones", "bone", 1, "X", "Name_array"), dae_source("w", "1", 1, "X"));
  const Model skinned =
      read("a.dae",
           dae_file(geometries, R"(<node id="bone" sid="bone"/><node id="n"><instance_controller url="#skin"/></node>)",
                    libraries + skin));
  EXPECT_EQ(skinned.skins.size(), 1);
  EXPECT_EQ(skinned.meshes.at(0).primitives.at(0).morphs, primitive.morphs);
}

TEST_F(ThroughAssimp, GlassAndTheStrengthOfABumpMapAreKept) {
  const Model glass = read("a.x", R"(xof 0303txt 0032
      Mesh { 3; 0;0;0;, 1;0;0;, 0;2;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0;; Material { 1;1;1;0.25;; 0; 0;0;0;; 0;0;0;; } } })");
  EXPECT_EQ(std::pair(glass.materials.at(0).alpha_mode, glass.materials[0].base_color.a),
            std::pair(AlphaMode::blend, 0.25F));

  media::Bitmap flat(1, 1);
  flat.rgba = {128, 128, 255, 255};
  scratch.write("n.png", as_text(media::encode_png(flat)));
  const Model bumped =
      read("a.dae", dae_file(dae_geometry("g", near_points), drawn_g,
                             R"(<library_images><image id="i"><init_from>n.png</init_from></image></library_images>
      <library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong/><extra><technique profile="MAX3D"><bump><texture texture="i" texcoord="UV">
      <extra><technique profile="MAX3D"><amount>0.3</amount></technique></extra></texture></bump></technique></extra></technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>)"));
  EXPECT_EQ(bumped.materials.at(0).texture(TextureSlot::normal).image, 0);
  EXPECT_FLOAT_EQ(bumped.materials[0].normal_scale, 0.3F);
}

TEST_F(ThroughAssimp, ASkinThatOnlyItsBoneMirrorsStaysRightSideOut) {
  const Model model = read("a.x", R"(xof 0303txt 0032
      Frame Bone { FrameTransformMatrix { -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; } }
      Frame Body { Mesh { 3; 0;0;0;, 1;0;0;, 0;2;0;; 1; 3;0,1,2;;
        SkinWeights { "Bone"; 3; 0,1,2; 1, 1, 1; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; } } })");
  const std::vector<vec3> points = posed_positions(model, world_pose(model));
  const std::vector<std::uint32_t>& corners = model.meshes.at(0).primitives.at(0).indices;
  EXPECT_LT(glm::cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]]).z, 0);
}

}  // namespace
}  // namespace gg::sources
