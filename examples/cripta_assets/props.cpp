#include "assets.hpp"
#include "sculpture.hpp"

namespace gg::cripta {
namespace {

/// Its origin is in its grip, and it points up.
Model sword() {
  Sculpture it;
  it.begin_part("espada");
  it.add(rod(0.025F, 0.2F), Stuff::wood, {0, 0, 0});
  it.add(sphere(0.04F), Stuff::gold, {0, -0.12F, 0});
  it.add(block({0.05F, 0.045F, 0.28F}), Stuff::gold, {0, 0.12F, 0});
  it.add(block({0.022F, 0.72F, 0.1F}), Stuff::steel, {0, 0.5F, 0});
  it.add(tilted(block({0.02F, 0.07F, 0.07F}), {45, 0, 0}), Stuff::steel, {0, 0.86F, 0});
  return std::move(it.model);
}

Model key() {
  Sculpture it;
  it.begin_part("llave");
  it.add(tilted(turned({{0.09F, 0}, {0.12F, -0.03F}, {0.15F, 0}, {0.12F, 0.03F}, {0.09F, 0}}), {90, 0, 0}), Stuff::gold,
         {0, 0.55F, 0});
  it.add(rod(0.03F, 0.44F), Stuff::gold, {0, 0.22F, 0});
  for (const float y : {0.04F, 0.15F}) it.add(block({0.13F, 0.06F, 0.04F}), Stuff::gold, {0.08F, y, 0});
  return std::move(it.model);
}

/// Its origin is on a wall that faces +Z.
Model torch() {
  Sculpture it;
  it.begin_part("antorcha");
  it.add(block({0.12F, 0.2F, 0.14F}), Stuff::iron, {0, 0, 0.07F});
  it.add(tilted(turned({{0, 0}, {0.03F, 0}, {0.05F, 0.5F}, {0.09F, 0.6F}, {0, 0.6F}}), {20, 0, 0}), Stuff::wood,
         {0, -0.2F, 0.08F});
  it.add(turned({{0, 0}, {0.1F, 0.06F}, {0.11F, 0.14F}, {0.05F, 0.28F}, {0, 0.4F}}), Stuff::flame, {0, 0.35F, 0.29F});
  return std::move(it.model);
}

/// With the clip "abrir".
Model chest() {
  Sculpture it;
  it.begin_part("caja");
  it.add(block({1.2F, 0.55F, 0.75F}), Stuff::wood, {0, 0.275F, 0});
  it.add_pair(block({0.1F, 0.56F, 0.78F}), Stuff::gold, {0.42F, 0.28F, 0});
  it.add(pillow({1, 0.25F, 0.6F}, 0.12F), Stuff::gold, {0, 0.55F, 0});
  it.begin_part("tapa", {0, 0.55F, -0.375F});
  it.add(pillow({1.22F, 0.28F, 0.77F}, 0.08F), Stuff::wood, {0, 0.13F, 0.375F});
  it.add_pair(pillow({0.11F, 0.3F, 0.8F}, 0.05F), Stuff::gold, {0.42F, 0.135F, 0.375F});
  const Track opening{
      .node = 1, .property = Property::rotation, .times = {0, 0.8F}, .values = {{0, 0, 0, 1}, {-0.8F, 0, 0, 0.6F}}};
  it.model.clips.push_back({.name = "abrir", .seconds = 0.8F, .tracks = {opening}});
  return std::move(it.model);
}

}  // namespace

Models props() { return {{"espada", sword()}, {"llave", key()}, {"antorcha", torch()}, {"cofre", chest()}}; }

}  // namespace gg::cripta
