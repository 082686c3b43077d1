#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "greengames/fbx/internal/scene/properties.hpp"
#include "greengames/fbx/internal/syntax/file.hpp"
#include "greengames/model/model.hpp"

namespace gg::fbx {

/// The classes of object that the reader looks at.
enum class Kind : std::uint8_t {
  curve,
  curve_node,
  model,
  attribute,
  geometry,
  deformer,
  material,
  texture,
  layered_texture,
  video,
  stack,
  layer,
  display_layer,
  constraint,
  other
};

/// A connection, as the object that it leads to sees it.
struct Link {
  int source = none;
  std::string_view property;  ///< Empty where it leads to the object as a whole.
};

/// A file's objects, known by their index in file order, and the connections between them.
class ObjectGraph {
 public:
  explicit ObjectGraph(ByteView bytes);

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] int size() const { return static_cast<int>(objects_.size()); }
  [[nodiscard]] std::vector<int> all(Kind wanted) const;

  [[nodiscard]] Kind kind(int object) const { return objects_[object].kind; }
  [[nodiscard]] const Record& record(int object) const { return objects_[object].record; }
  /// As the artist typed it: without the class, and with the exporter's escapes undone.
  [[nodiscard]] std::string name(int object) const;
  /// "Mesh", "LimbNode", "Cluster", ...
  [[nodiscard]] std::string_view subclass(int object) const { return record(object).values().skip(2).next().text(); }
  [[nodiscard]] Properties properties(int object) const;

  /// What is connected to the object, in file order.
  [[nodiscard]] std::span<const Link> links(int object) const { return objects_[object].links; }
  /// Those of one kind, and of one subclass where that is given.
  [[nodiscard]] std::vector<int> sources(int object, Kind wanted, std::string_view wanted_subclass = {}) const;
  /// The first of them, or `none`.
  [[nodiscard]] int source(int object, Kind wanted, std::string_view wanted_subclass = {}) const;

  /// The last object of a kind that is connected to a property, or `none`.
  [[nodiscard]] int input(int object, Kind wanted, std::string_view property) const;

  [[nodiscard]] const Properties& settings() const { return settings_; }
  [[nodiscard]] double ticks_per_second() const { return ticks_per_second_; }
  /// Blender's exporter gives some fields meanings of its own.
  [[nodiscard]] bool from_blender() const { return blender_version_ != 0; }
  /// Until 2.80, its materials were Phong's own rather than a Principled BSDF in disguise.
  [[nodiscard]] bool from_old_blender() const { return from_blender() && blender_version_ < 280; }
  /// ZBrush does not name itself, and leaves empty the field in which other programs do.
  [[nodiscard]] bool from_unnamed_program() const { return from_unnamed_program_; }

  /// Spends steps of work that the size of the arrays does not bound: instances, samples, concave corners.
  void spend(std::uint64_t steps) const { work_.spend(steps); }

 private:
  struct Object {
    Record record;
    Kind kind;
    std::vector<Link> links;
  };
  void read_objects();

  File file_;
  Allowance work_;
  std::vector<Object> objects_;
  std::array<Properties, static_cast<std::size_t>(Kind::other) + 1> templates_;
  Properties settings_;
  double ticks_per_second_ = 0;
  int blender_version_ = 0;  ///< 279 for 2.79.
  bool from_unnamed_program_ = false;
};

}  // namespace gg::fbx
