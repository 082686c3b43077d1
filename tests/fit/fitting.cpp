#include "fitting.hpp"

#include <algorithm>
#include <random>

#include "greengames/contract/check.hpp"
#include "greengames/gltf/read.hpp"
#include "support/host.hpp"

namespace gg::fit {
namespace {

struct Face {
  const Primitive* primitive;
  std::array<std::uint32_t, 3> vertices;
  std::array<vec3, 3> corners;
};

using Look = std::array<vec4, 4>;

/// Shades points of a model's surface as a renderer would, with bilinear filtering.
class Surface {
 public:
  explicit Surface(const Model& model) : model_(model) {
    for (const Image& image : model.images) pixels_.push_back(media::decode_image(image.bytes, image.name));
    const std::vector<mat4> world = world_pose(model);
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
      if (model.nodes[node].mesh == none) continue;
      for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
        const std::vector<vec3> at = posed_positions(model, node, primitive, world);
        for (const auto* v = primitive.indices.data(); v != primitive.indices.data() + primitive.indices.size();
             v += 3) {
          faces.push_back({&primitive, {v[0], v[1], v[2]}, {at[v[0]], at[v[1]], at[v[2]]}});
        }
      }
    }
  }

  [[nodiscard]] Look look(const Face& face, vec3 weights) const {
    const auto blend = [&](const auto& values) {
      return values[face.vertices[0]] * weights.x + values[face.vertices[1]] * weights.y +
             values[face.vertices[2]] * weights.z;
    };
    const Primitive& primitive = *face.primitive;
    const Material material =
        primitive.material == none ? Material{.metallic = 1} : model_.materials[primitive.material];
    const auto map = [&](TextureSlot slot, bool srgb, vec4 absent = vec4(1)) {
      const Texture& texture = material.texture(slot);
      return texture.image == none ? absent : filtered(texture, blend(primitive.uvs[texture.uv_set]), srgb);
    };
    vec4 color = material.base_color * map(TextureSlot::base_color, true) *
                 (primitive.colors.empty() ? vec4(1) : blend(primitive.colors));
    if (material.alpha_mode == AlphaMode::opaque) color.a = 1;
    const vec4 surface = map(TextureSlot::metallic_roughness, false);
    const float occlusion = glm::mix(1.F, map(TextureSlot::occlusion, false).r, material.occlusion_strength);
    const vec3 normal =
        (vec3(map(TextureSlot::normal, false, {0.5F, 0.5F, 1, 1})) * 2.F - 1.F) * vec3(vec2(material.normal_scale), 1);
    return {color, vec4(material.emissive, 0) * map(TextureSlot::emissive, true),
            vec4(material.metallic * surface.b, material.roughness * surface.g, occlusion, material.unlit ? 1 : 0),
            vec4(glm::normalize(normal) / 2.F, 0)};
  }

  [[nodiscard]] Look look_nearest(vec3 point) const {
    const Face* best = &faces.at(0);
    vec3 best_weights(0);
    float least = std::numeric_limits<float>::infinity();
    for (const Face& face : faces) {
      const auto& [a, b, c] = face.corners;
      const vec3 normal = glm::cross(b - a, c - a);
      const auto share = [&](vec3 from, vec3 to) {
        return std::max(0.F, glm::dot(glm::cross(from - point, to - point), normal));
      };
      vec3 weights(share(b, c), share(c, a), share(a, b));
      weights /= weights.x + weights.y + weights.z;
      const float distance = glm::distance(point, a * weights.x + b * weights.y + c * weights.z);
      if (distance < least) std::tie(least, best, best_weights) = std::tuple(distance, &face, weights);
    }
    return look(*best, best_weights);
  }

  std::vector<Face> faces;

 private:
  static int wrapped(int texel, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return std::clamp(texel, 0, size - 1);
    const int within = (texel % (2 * size) + 2 * size) % (2 * size);
    return wrap == Wrap::mirror && within >= size ? 2 * size - 1 - within : within % size;
  }

  [[nodiscard]] vec4 filtered(const Texture& texture, vec2 uv, bool srgb) const {
    const media::Bitmap& image = pixels_[texture.image];
    const vec2 at = uv * vec2(image.width, image.height) - 0.5F, part = glm::fract(at);
    const auto texel = [&](int right, int down) {
      const std::uint8_t* p =
          image.at(wrapped(static_cast<int>(std::floor(at.x)) + right, image.width, texture.wrap_u),
                   wrapped(static_cast<int>(std::floor(at.y)) + down, image.height, texture.wrap_v));
      const vec4 stored = vec4(p[0], p[1], p[2], p[3]) / 255.F;
      return srgb ? vec4(media::to_linear(p[0]), media::to_linear(p[1]), media::to_linear(p[2]), stored.a) : stored;
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), part.x), glm::mix(texel(0, 1), texel(1, 1), part.x), part.y);
  }

  const Model& model_;
  std::vector<media::Bitmap> pixels_;
};

std::string sentence_of(const Change& change) {
  const Wording wording = describe(change.what);
  return wording.summary + wording.details;
}

}  // namespace

Fitted fit_checked(const Model& model, const Budget& budget) {
  Fitted fitted = fit(model, budget, "source", test::host());
  test::keep_glb(fitted.glb.bytes);
  Diagnostics log;
  contract::check_glb(fitted.glb.bytes, "result", log, budget.tightened());
  EXPECT_EQ(test::text_of(log), "");
  fitted.model = gltf::read(fitted.glb.bytes, {.profile = budget.profile}, log);
  return fitted;
}

bool has_change(const Fitted& fitted, std::string_view words) {
  return std::ranges::any_of(fitted.changes, [&](const Change& change) { return sentence_of(change).contains(words); });
}

Change change_about(const Fitted& fitted, std::string_view words) {
  std::string all;
  for (const Change& change : fitted.changes) {
    if (sentence_of(change).contains(words)) return change;
    all += '\n' + sentence_of(change);
  }
  ADD_FAILURE() << "no change about " << words << " among:" << all;
  return {};
}

float worst_distance(const Model& a, const Model& b) {
  float worst = test::farthest_vertex(a, b);
  for (int clip = 0; clip < std::ssize(a.clips); ++clip) {
    for (const float fraction : {0.F, 0.13F, 0.41F, 0.77F, 1.F}) {
      worst = std::max(worst, test::farthest_vertex(a, b, clip, fraction * a.clips[clip].seconds));
    }
  }
  return worst;
}

int add_shape(Model& model, Primitive primitive, vec3 position, int parent) {
  model.nodes.push_back(
      {"shape-" + std::to_string(model.nodes.size()), parent, {position}, static_cast<int>(model.meshes.size())});
  model.meshes.emplace_back().primitives.push_back(std::move(primitive));
  return static_cast<int>(model.nodes.size()) - 1;
}

Texture add_map(Model& model, int side, const std::function<vec4(vec2)>& color) {
  media::Bitmap pixels(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::u8vec4 bytes(glm::clamp(color((vec2(x, y) + 0.5F) / static_cast<float>(side)), 0.F, 1.F) * 255.F +
                              0.5F);
      std::memcpy(pixels.at(x, y), &bytes, sizeof bytes);
    }
  }
  model.images.push_back({"map-" + std::to_string(model.images.size()), media::encode_png(pixels)});
  return {static_cast<int>(model.images.size()) - 1};
}

std::vector<float> look_differences(const Model& source, const Model& result, int points) {
  const Surface before(source), after(result);
  std::mt19937 random(1);
  std::uniform_real_distribution<float> share(0.05F, 1);
  std::vector<float> differences;
  for (int i = 0; i < points; ++i) {
    const Face& face = before.faces[random() % before.faces.size()];
    vec3 weights{share(random), share(random), share(random)};
    weights /= weights.x + weights.y + weights.z;
    const Look a = before.look(face, weights);
    const Look b =
        after.look_nearest(face.corners[0] * weights.x + face.corners[1] * weights.y + face.corners[2] * weights.z);
    float& worst = differences.emplace_back();
    for (std::size_t k = 0; k < 4 * a.size(); ++k) worst = std::max(worst, std::abs(a[k / 4][k % 4] - b[k / 4][k % 4]));
  }
  std::ranges::sort(differences);
  return differences;
}

}  // namespace gg::fit
