#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/model/model.hpp"

/// Finding bones, meshes and clips by name, for the checker and the runtime alike.
namespace gg::fo3d {

/// The name of the mesh that a node draws.
[[nodiscard]] const std::string& mesh_name(const Model& model, int node);

/// The clip that an `Anim` names, in any letter case, or the first for `Base`. "Run" also finds the only
/// "Armature|Run". Null where there is none.
[[nodiscard]] const Clip* clip_named(const Model& model, std::string_view name);

/// How long a clip lasts at an `AnimSpeed`, in whole milliseconds.
[[nodiscard]] double duration_ms(const Clip& clip, float speed);

/// A joint whose parent in a clip file is not its parent in the model. An empty name is no parent.
struct ParentConflict {
  std::string joint;
  std::string in_model;
  std::string in_clip_file;
};

/// A model's nodes, in their order, then the joints that clip files add.
class Skeleton {
 public:
  explicit Skeleton(const Model& model);

  /// Matches a clip file's nodes by name, adding the joints that are new. Gives each node's joint, or `none`.
  std::vector<int> join(const Model& clip_file, std::vector<ParentConflict>& conflicts);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// The first joint with that name, or `none`.
  [[nodiscard]] int find(std::string_view name) const;
  /// For each joint, the one in `wearer` that has its name, or `none`.
  [[nodiscard]] std::vector<int> shared_with(const Skeleton& wearer) const;

 private:
  std::vector<Node> nodes_;
  std::map<std::string, int, std::less<>> joints_;
};

}  // namespace gg::fo3d
