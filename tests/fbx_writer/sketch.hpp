#pragma once

#include <array>

#include "fbx_writer/element.hpp"

namespace gg::test {

using Id = std::int64_t;

/// One line of a `Properties70`.
struct Prop {
  Prop(std::string called, double number) : name(std::move(called)), values{number} {}
  Prop(std::string called, double x, double y, double z) : name(std::move(called)), values{x, y, z} {}
  Prop(std::string called, std::string text) : name(std::move(called)), values{std::move(text)} {}

  std::string name;
  std::vector<Field> values;
  std::string type;
  std::string flags = "A";
};
using Props = std::vector<Prop>;

/// An animation curve whose keys share one style.
struct Keys {
  static constexpr int constant = 0x2, constant_next = 0x102, linear = 0x4, user = 0x408, tcb = 0x208;
  static constexpr int automatic = 0x108, time_independent = 0x2108, clamped = 0x1108, progressive = 0x6108;
  static constexpr int weighted = 0x3000000;

  Doubles seconds;
  Floats values;
  int flags = linear;
  std::array<float, 3> data{};
  char beyond = 'C';
  int repeats = -1;
};

/// A text record.
[[nodiscard]] Element text(std::string name, std::string value);

/// A layer element such as `LayerElementUV`. With `index_array` its reference mode is `IndexToDirect`.
[[nodiscard]] Element layer_element(const std::string& kind, const std::string& mapping, Element values,
                                    Element index_array = {}, const std::string& name = {});

/// Builds an FBX scene, in metres with Y up unless `settings` says otherwise.
class Sketch {
 public:
  Id object(const std::string& type, const std::string& name, const std::string& subclass, const Props& props = {},
            std::vector<Element> children = {});
  void connect(Id source, Id destination, const std::string& property = {});

  /// It inherits plainly unless `props` says otherwise.
  Id node(const std::string& name, Props props = {}, Id parent = 0, const std::string& subclass = "Null");
  /// `corners` ends each polygon with an inverted index.
  Id geometry(Id owner, Doubles points, Ints corners, std::vector<Element> layers = {});
  /// The corners (1, 0, 0), (0, 1, 0) and (0, 0, 1).
  Id triangle(Id owner, std::vector<Element> layers = {});
  Id material(Id owner, const std::string& name, const Props& props = {});
  Id texture(Id owner, const std::string& property, const std::string& path, const Props& props = {},
             Bytes content = {});
  Id skin(Id mesh);
  /// `offset` leads from the mesh to the bone as they were bound.
  Id cluster(Id deformer, Id bone, Ints points, Doubles weights, std::array<double, 3> offset = {});

  /// Starts a take and its base layer.
  void take(const std::string& name, double start, double end);
  /// Starts another layer in the latest take.
  Id layer(const Props& props);
  /// Keys a property in the latest layer. An axis without keys has no curve.
  void animate(Id target, const std::string& property, const std::vector<Keys>& axes);

  [[nodiscard]] Bytes bytes(Format format = {}) const;

  Props settings{{"UnitScaleFactor", 100}};
  Props node_template;
  std::string creator = "greengames tests";
  Props material_template;
  Props scene_info;
  bool new_time_code = false;

 private:
  [[nodiscard]] std::int64_t ticks(double seconds) const;

  std::vector<Element> objects_, connections_;
  Id stack_ = 0, layer_ = 0;
};

/// A skinned grid of `2 * side * side` triangles on a chain of bones, with takes of two seconds keyed at every frame.
[[nodiscard]] Sketch waving_sheet(int side, int bones, int takes);

}  // namespace gg::test
