#pragma once

#include <string_view>
#include <vector>

namespace gg::anim {

struct Kernels;

/// One build of the inner loops. Each `Rig`, `Pose`, `Binding` and `SkinnedMesh` keeps the one that it was made with.
/// Builds differ in the last bits of their results, and objects of different ones may be used together.
class InstructionSet {
 public:
  /// The best that this processor has.
  InstructionSet();

  /// All that it has, best first, for tests and measurements.
  [[nodiscard]] static std::vector<InstructionSet> available();

  /// "avx512", "avx2", "sse2", ...
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] const Kernels& kernels() const { return *kernels_; }

 private:
  explicit InstructionSet(const Kernels* kernels) : kernels_(kernels) {}

  const Kernels* kernels_;
};

}  // namespace gg::anim
