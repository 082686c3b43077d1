// A picture has four points to a pixel, and each triangle in a pixel is shaded once. Two pictures are compared in two
// ways. Detail is the slope of lightness: the energy of the difference between the two slopes is set against the energy
// that both have nearby, since an error hides in a busy place and shows in a calm one. Tone is the difference between
// the colours once they are blurred. A pixel's loss is what is left when it is wrong in neither way, taken from one.

#include "greengames/fit/internal/looks/pictures.hpp"

#include <algorithm>

#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/fit/internal/step.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

constexpr int picture_side = 256;
constexpr int whole_views = 6, close_views = 4;
constexpr float closeness = 3;

/// A slope of lightness, per pixel, that can just be seen; and a difference of colour that is half lost.
constexpr float faint_slope = 0.02F, plain_tone = 0.3F;

/// The mean of each value's neighbourhood of five by five, as far as the picture goes.
template <class Value>
void blur(std::vector<Value>& values) {
  constexpr std::array weights{0.125F, 0.25F, 0.25F, 0.25F, 0.125F};
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<Value> turned(values.size(), Value(0));
    for (int y = 0; y < picture_side; ++y) {
      for (int x = 0; x < picture_side; ++x) {
        Value sum(0);
        for (int k = 0; k < 5; ++k)
          sum += values[y * picture_side + std::clamp(x + k - 2, 0, picture_side - 1)] * weights[k];
        turned[x * picture_side + y] = sum;
      }
    }
    values = std::move(turned);
  }
}

}  // namespace

bool can_be_pictured(const Model& model) {
  constexpr float least_size = 1e-4F, farthest = 1e7F, most_layers = 200;
  const std::vector<mat4> pose = fullest_pose(model);
  Box box;
  double area = 0;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    const std::vector<vec3> positions = posed_positions(model, node, primitive, pose);
    for (const vec3 position : positions) box.add(position);
    area += area_of(primitive.indices, positions);
  });
  return box.diagonal() > least_size && glm::length(box.min) + glm::length(box.max) < farthest &&
         area < most_layers * box.diagonal() * box.diagonal();
}

vec3 shade(Look look, const Material& material, const View& view, bool from_behind) {
  constexpr vec3 lamp(-0.48F, 0.6F, 0.64F), half_way(-0.265F, 0.331F, 0.906F);
  vec3 light = look.color;
  if (!material.unlit) {
    const vec3 normal = (from_behind ? -look.normal : look.normal) * view.axes;
    const vec3 mirrored = 2 * normal.z * normal - vec3(0, 0, 1);
    const auto sky = [&](vec3 towards) { return look.occlusion * (0.35F + 0.2F * towards.y + 0.1F * towards.x); };
    const float lit = std::max(0.F, glm::dot(normal, lamp)), facing = std::max(0.F, glm::dot(normal, half_way));
    const float spread = std::max(look.roughness * look.roughness, 0.05F),
                off = facing * facing * (spread * spread - 1) + 1;
    const float highlight = lit * spread * spread / (4 * off * off);
    light = vec3(look.color) * ((1 - look.metallic) * (0.6F * lit + sky(normal))) + look.emissive +
            glm::mix(vec3(0.04F), vec3(look.color), look.metallic) * (0.6F * highlight + sky(mirrored));
  }
  return glm::sqrt(glm::clamp(light, 0.F, 1.F));
}

Pictures::Pictures(const Figure& source, const Maps& maps, const Host& host)
    : views_(views_around(source.positions, source.box, whole_views + close_views)), pictures_(views_.size()) {
  for (const Figure::Part& part : source.parts)
    materials_ = std::max<std::size_t>(materials_, part.primitive->material + 1);
  for (int i = 0; i < close_views; ++i) {
    View& view = views_[(2 * i + 1) * views_.size() / (std::size_t{2} * close_views)];
    const vec3 aim = source.positions[(2 * i + 1) * source.positions.size() / (std::size_t{2} * close_views)];
    view.centre = glm::mix(view.centre, aim, 0.5F);
    view.width /= closeness;
  }
  host.for_each(views_.size(), [&](std::size_t i) { pictures_[i] = draw(source, maps, views_[i], {}); });
}

Pictures::Picture Pictures::draw(const Figure& figure, const Maps& maps, const View& view, const Surface& surface) {
  const Raster raster(figure, figure.positions, maps, view, 2 * picture_side, surface);
  Picture picture(std::size_t{picture_side} * picture_side);
  for (int y = 0; y < picture_side; ++y) {
    for (int x = 0; x < picture_side; ++x) {
      Pixel& pixel = picture[y * picture_side + x];
      std::array<std::uint32_t, 4> triangles{};
      for (int k = 0; k < 4; ++k) triangles[k] = raster.triangle_at(2 * x + k % 2, 2 * y + k / 2);
      for (int k = 0; k < 4; ++k) {
        const std::uint32_t triangle = triangles[k];
        if (triangle == Raster::nothing) continue;
        const auto points = std::ranges::count(triangles, triangle);
        std::ranges::replace(triangles, triangle, Raster::nothing);
        const Raster::Sight sight = raster.sight_of(triangle, vec2(2 * x + 1, 2 * y + 1));
        const float footprint = 2 * sight.footprint;
        const Look look = surface ? surface(sight.spot, footprint) : figure.look_at(sight.spot, maps, footprint);
        const Figure::Part& part = figure.part_of(triangle);
        pixel.shown +=
            (shade(look, *part.material, view, sight.from_behind) - backdrop) * (static_cast<float>(points) / 4);
        pixel.material = part.primitive->material;
        pixel.covered = true;
      }
    }
  }
  return picture;
}

Loss Pictures::compare(const Picture& source, const Picture& other) const {
  const auto slope_in = [](const Picture& picture, int at) {
    const int right = (at + 1) % picture_side == 0 ? at : at + 1,
              below = at + picture_side < std::ssize(picture) ? at + picture_side : at;
    return vec2(lightness_of(picture[right].shown), lightness_of(picture[below].shown)) -
           lightness_of(picture[at].shown);
  };
  std::vector<vec2> energies(source.size());
  std::vector<vec3> tones(source.size());
  for (int at = 0; at < std::ssize(source); ++at) {
    const vec2 was = slope_in(source, at), now = slope_in(other, at);
    energies[at] = {glm::dot(was - now, was - now), glm::dot(was, was) + glm::dot(now, now)};
    tones[at] = source[at].shown - other[at].shown;
  }
  blur(energies);
  blur(tones);
  Loss loss{.by_material = std::vector<float>(materials_)};
  std::size_t covered = 0;
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (!source[at].covered && !other[at].covered) continue;
    const float detail = std::min(1.F, energies[at].x / (energies[at].y + 2 * faint_slope * faint_slope));
    const float tone = glm::dot(tones[at], tones[at]) / (glm::dot(tones[at], tones[at]) + plain_tone * plain_tone);
    const float lost = 1 - (1 - detail) * (1 - tone);
    ++covered;
    loss.whole += lost;
    if (source[at].material != none) loss.by_material[source[at].material] += lost;
  }
  const float to_percent = 100 / static_cast<float>(std::max<std::size_t>(covered, 1));
  loss.whole *= to_percent;
  for (float& share : loss.by_material) share *= to_percent;
  return loss;
}

Loss Pictures::loss_of(const Figure& figure, const Maps& maps, const Host& host, const Surface& surface) const {
  std::vector<Loss> losses(views_.size());
  host.for_each(views_.size(),
                [&](std::size_t i) { losses[i] = compare(pictures_[i], draw(figure, maps, views_[i], surface)); });
  const auto drawn =
      static_cast<float>(std::max<std::ptrdiff_t>(1, std::ranges::count_if(pictures_, [](const Picture& picture) {
                                                    return std::ranges::any_of(picture, &Pixel::covered);
                                                  })));
  Loss mean{.by_material = std::vector<float>(materials_)};
  for (const Loss& loss : losses) {
    mean.whole += loss.whole / drawn;
    for (std::size_t material = 0; material < materials_; ++material)
      mean.by_material[material] += loss.by_material[material] / drawn;
  }
  mean.whole = std::min(mean.whole, 100.F);
  return mean;
}

}  // namespace gg::fit
