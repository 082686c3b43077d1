#pragma once

#include "greengames/core/bytes.hpp"
#include "greengames/core/host.hpp"

namespace gg {

/// Jobs whose libraries are slow to load, or can crash on a bad file.
enum class Helper : std::uint8_t {
  assimp,  ///< Reads DAE, X, 3DS, STL and PLY.
  sound,   ///< Decodes and encodes sounds.
  image,   ///< Decodes TIFF.
};

struct HelperAnswer {
  enum class End : std::uint8_t { answered, crashed, too_slow };

  End end = End::answered;
  Bytes bytes;
};

/// Runs those jobs, each from bytes to bytes. `greengames::platform` has `HelperPrograms`, which runs each in a
/// process of its own.
class Helpers {
 public:
  virtual ~Helpers() = default;

  /// Called from several threads. Throws GB804 where the helper cannot be started, and `Cancelled` as `host` asks.
  [[nodiscard]] virtual HelperAnswer ask(Helper helper, ByteView request, const Host& host) const = 0;
};

}  // namespace gg
