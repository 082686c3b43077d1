#pragma once

#include <functional>
#include <string>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/helpers.hpp"
#include "greengames/model/separate_maps.hpp"

/// What passes between a library and a helper. Both come from one build, so there is no version.
namespace gg::sources {

struct HelperRequest {
  std::string file;                 ///< Only its name: a helper opens no file.
  bool own_units_and_axes = false;  ///< For a model.
  std::uint64_t byte_limit = 0;     ///< For a sound.
  // What the profile lets a model have.
  bool whole = false;
  bool morphs = false;
  bool lights = false;
};

/// Each helper fills in its own members.
struct HelperResult {
  Model model;                     ///< Not settled, and with external images left as paths.
  std::vector<SeparateMaps> maps;  ///< Of each of its materials.
  Bytes sound;
  std::int32_t kilobits = 0;  ///< Of an MP3.
  Bytes image;
  std::vector<Diagnostic> log;
};

/// The library's side. Throws what the job was refused with, GB804 where `host` has no helpers, and GB845 where the
/// helper crashed or passed its limits.
[[nodiscard]] HelperResult ask_helper(Helper helper, const HelperRequest& request, ByteView content, const Host& host);

/// The helper's side, from the bytes of a request to those of its answer, which carries whatever `job` throws.
[[nodiscard]] Bytes answer_request(ByteView request,
                                   const std::function<HelperResult(const HelperRequest&, ByteView content)>& job);

}  // namespace gg::sources
