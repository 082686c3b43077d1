#include "assets.hpp"
#include "sculpture.hpp"

namespace gg::cripta {
namespace {

constexpr float cell = 4, wall_height = 4, wall_depth = 0.5F;

Model flagstones() {
  Sculpture it;
  it.begin_part("suelo");
  it.add(block({cell, 0.5F, cell}), Stuff::masonry, {0, -0.25F, 0});
  return std::move(it.model);
}

Model wall() {
  Sculpture it;
  it.begin_part("muro");
  it.add(block({cell, wall_height, wall_depth}), Stuff::masonry, {0, wall_height / 2, 0});
  return std::move(it.model);
}

/// A wall with a doorway 2 m wide and 3 m tall.
Model archway() {
  Sculpture it;
  it.begin_part("arco");
  it.add_pair(block({0.8F, wall_height, wall_depth}), Stuff::masonry, {1.6F, wall_height / 2, 0});
  it.add(block({2.4F, 1, wall_depth}), Stuff::masonry, {0, 3.5F, 0});
  it.add_pair(block({0.3F, 2.7F, 0.7F}), Stuff::stone, {1.15F, 1.35F, 0});
  it.add_pair(tilted(block({0.3F, 0.75F, 0.68F}), {0, 0, 45}), Stuff::stone, {0.93F, 2.85F, 0});
  it.add(block({1.6F, 0.3F, 0.7F}), Stuff::stone, {0, 3.12F, 0});
  return std::move(it.model);
}

/// They rise by 2 m towards +Z.
Model stairs() {
  constexpr int steps = 8;
  Sculpture it;
  it.begin_part("escalera");
  for (int step = 0; step < steps; ++step) {
    const float height = 2.F * static_cast<float>(step + 1) / steps,
                z = cell * ((static_cast<float>(step) + 0.5F) / steps - 0.5F);
    it.add(block({cell, height, cell / steps}), Stuff::masonry, {0, height / 2, z});
  }
  return std::move(it.model);
}

Model column() {
  Sculpture it;
  it.begin_part("columna");
  it.add(block({0.9F, 0.4F, 0.9F}), Stuff::stone, {0, 0.2F, 0});
  it.add(turned({{0.44F, 0}, {0.37F, 0.15F}, {0.35F, 3.45F}, {0.44F, 3.6F}}), Stuff::stone, {0, 0.4F, 0});
  it.add(block({0.9F, 0.3F, 0.9F}), Stuff::stone, {0, 4.15F, 0});
  return std::move(it.model);
}

Model gate() {
  Sculpture it;
  it.begin_part("reja");
  for (const float x : {0.15F, 0.47F, 0.79F}) it.add_pair(rod(0.035F, 3), Stuff::iron, {x, 1.5F, 0});
  for (const float y : {0.5F, 1.4F, 2.3F}) it.add(block({2, 0.08F, 0.1F}), Stuff::iron, {0, y, 0});
  it.add(block({0.26F, 0.32F, 0.16F}), Stuff::gold, {0, 1.4F, 0});
  return std::move(it.model);
}

}  // namespace

Models kit() {
  return {{"suelo", flagstones()}, {"muro", wall()},      {"arco", archway()},
          {"escalera", stairs()},  {"columna", column()}, {"reja", gate()}};
}

}  // namespace gg::cripta
