#include <algorithm>

#include "greengames/model/edit.hpp"
#include "shapes.hpp"

namespace gg::robot {
namespace {

constexpr int paint_material = 0;
constexpr int screen_material = 1;

constexpr float arm_x = 0.325F;
constexpr float elbow_y = 0.86F;
constexpr float leg_x = 0.125F;
constexpr float knee_y = 0.12F + leg_bone_length;

/// Lays a shape that was turned about Y along X.
Primitive sideways(Primitive shape) {
  transform_primitive(shape, mat3(0, -1, 0, 1, 0, 0, 0, 0, 1));
  return shape;
}

/// A ribbed tube, open at both ends.
Primitive hose(float radius, float length) {
  constexpr int ribs = 10;
  std::vector<vec2> outline;
  for (int i = 0; i <= ribs; ++i)
    outline.emplace_back(radius * (i % 2 == 0 ? 1 : 0.84F), length * (static_cast<float>(i) / ribs - 0.5F));
  return lathe(outline, Paint::steel);
}

class Builder {
 public:
  Model build() {
    add_skeleton();
    add_head();
    add_trunk();
    add_limbs();
    Material paint{.name = "Paint", .roughness = 0.5F};
    paint.texture(TextureSlot::base_color).image = 0;
    Material screen{
        .name = "Screen", .base_color = {0.25F, 0.25F, 0.25F, 1}, .roughness = 0.3F, .emissive = vec3(0.9F)};
    screen.texture(TextureSlot::base_color).image = screen.texture(TextureSlot::emissive).image = 0;
    model_.materials = {paint, screen};
    model_.images = {{"robot", paint_texture()}};
    return std::move(model_);
  }

 private:
  void add_skeleton() {
    Skin& skin = model_.skins.emplace_back();
    const auto add = [&](const std::string& name, int parent, vec3 position) {
      const vec3 above = parent == none ? vec3(0) : -vec3(skin.inverse_binds[parent][3]);
      skin.joints.push_back(static_cast<int>(model_.nodes.size()));
      skin.inverse_binds.push_back(to_matrix({-position}));
      model_.nodes.push_back({name, parent, {position - above}});
      return skin.joints.back();
    };
    add("root", none, {0, 0, 0});
    add("hips", root, {0, 0.64F, 0});
    add("spine", hips, {0, 0.74F, 0});
    add("head", spine, {0, 1.17F, 0});
    add("antenna", head, {0, 1.62F, 0});
    for (const float side : {1.0F, -1.0F}) {
      const std::string suffix = side > 0 ? "_l" : "_r";
      const int arm = add("arm" + suffix, spine, {side * arm_x, 1.05F, 0});
      add("hand" + suffix, add("forearm" + suffix, arm, {side * arm_x, elbow_y, 0}), {side * arm_x, 0.66F, 0});
      const int thigh = add("thigh" + suffix, hips, {side * leg_x, knee_y + leg_bone_length, 0});
      add("foot" + suffix, add("shin" + suffix, thigh, {side * leg_x, knee_y, 0}),
          {side * leg_x, knee_y - leg_bone_length, 0});
    }
  }

  void add_head() {
    begin_mesh("Skull");
    add(rounded_box({0.62F, 0.44F, 0.48F}, 0.11F, Paint::cream), {0, 1.40F, 0}, head);
    add(rounded_box({0.48F, 0.32F, 0.12F}, 0.055F, Paint::dark), {0, 1.395F, 0.2F}, head);
    add(rounded_box({0.43F, 0.275F, 0.1F}, 0.045F, Paint::face), {0, 1.395F, 0.222F}, head, screen_material);
    add_pair(sideways(drum(0.105F, 0.07F, Paint::green)), {0.325F, 1.39F, 0}, head);
    add_pair(sideways(drum(0.055F, 0.04F, Paint::orange)), {0.365F, 1.39F, 0}, head);

    begin_mesh("Aerial");
    add(drum(0.06F, 0.04F, Paint::green), {0, 1.63F, 0}, head);
    add(lathe({{0.013F, 0}, {0.011F, 0.09F}}, Paint::steel), {0, 1.64F, 0}, antenna);
    add(ball(0.045F, Paint::orange), {0, 1.755F, 0}, antenna);
  }

  void add_trunk() {
    begin_mesh("Torso");
    add(lathe({{0.085F, 0}, {0.075F, 0.1F}}, Paint::dark), {0, 1.11F, 0}, spine);
    add(rounded_box({0.5F, 0.39F, 0.36F}, 0.095F, Paint::green), {0, 0.945F, 0}, spine);
    add(rounded_box({0.29F, 0.235F, 0.08F}, 0.035F, Paint::cream), {0, 0.95F, 0.158F}, spine);
    add(rounded_box({0.22F, 0.165F, 0.05F}, 0.02F, Paint::badge), {0, 0.95F, 0.181F}, spine, screen_material);
    add(lathe({{0.13F, 0}, {0.14F, 0.12F}}, Paint::dark), {0, 0.67F, 0}, hips);
    add(rounded_box({0.4F, 0.15F, 0.29F}, 0.06F, Paint::cream), {0, 0.635F, 0}, hips);

    begin_mesh("Backpack");
    add(rounded_box({0.32F, 0.28F, 0.12F}, 0.04F, Paint::cream), {0, 0.96F, -0.2F}, spine);
    add_pair(drum(0.06F, 0.25F, Paint::orange), {0.075F, 0.95F, -0.28F}, spine);
  }

  void add_limbs() {
    begin_mesh("Arms");
    add_pair(ball(0.085F, Paint::cream), {arm_x - 0.015F, 1.05F, 0}, arm_l);
    add_pair(hose(0.046F, 0.24F), {arm_x, 0.89F, 0}, arm_l, elbow_y);
    add_pair(drum(0.072F, 0.14F, Paint::green), {arm_x, 0.735F, 0}, forearm_l);

    begin_mesh("Gloves");
    add_pair(rounded_box({0.095F, 0.14F, 0.125F}, 0.042F, Paint::cream), {arm_x, 0.6F, 0}, hand_l);
    add_pair(ball(0.032F, Paint::cream), {arm_x - 0.02F, 0.615F, 0.07F}, hand_l);

    begin_mesh("Legs");
    add_pair(hose(0.06F, 0.34F), {leg_x, 0.43F, 0}, thigh_l, knee_y);
    add_pair(lathe({{0, 0}, {0.09F, 0}, {0.095F, 0.03F}, {0.082F, 0.17F}, {0.06F, 0.19F}, {0, 0.19F}}, Paint::green),
             {leg_x, 0.11F, 0}, shin_l);

    begin_mesh("Boots");
    add_pair(rounded_box({0.195F, 0.13F, 0.3F}, 0.055F, Paint::cream), {leg_x, 0.075F, 0.04F}, foot_l);
    add_pair(rounded_box({0.21F, 0.045F, 0.32F}, 0.02F, Paint::dark), {leg_x, 0.0225F, 0.04F}, foot_l);
  }

  void begin_mesh(const std::string& name) {
    model_.nodes.push_back({.name = name, .mesh = static_cast<int>(model_.meshes.size()), .skin = 0});
    model_.meshes.push_back({name, {{.material = paint_material}, {.material = screen_material}}});
  }

  /// Around the height `bend`, if any, the shape passes from `bone` to the next one.
  void add(Primitive shape, vec3 at, int bone, int material = paint_material, float bend = -1) {
    constexpr float bend_length = 0.12F;
    transform_primitive(shape, to_matrix({at}));
    for (const vec3 position : shape.positions) {
      const float lower = std::clamp((bend - position.y) / bend_length + 0.5F, 0.0F, 1.0F);
      shape.joints.emplace_back(bone, lower > 0 ? bone + 1 : 0, 0, 0);
      shape.weights.emplace_back(1 - lower, lower, 0, 0);
    }
    append_primitive(model_.meshes.back().primitives[material], shape);
  }

  /// Adds a shape on the left, and its mirror image on the right.
  void add_pair(Primitive shape, vec3 at, int bone, float bend = -1) {
    const vec3 mirror(-1, 1, 1);
    add(shape, at, bone, paint_material, bend);
    transform_primitive(shape, to_matrix({.scale = mirror}));
    add(shape, at * mirror, bone >= arm_l ? bone + limb_bones : bone, paint_material, bend);
  }

  Model model_;
};

}  // namespace

Model build_body() { return Builder().build(); }

}  // namespace gg::robot
