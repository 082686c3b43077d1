// The jobs whose libraries are large, or can crash on a bad file.
#include "../greengames-assimp/job.hpp"
#include "../greengames-image/job.hpp"
#include "../greengames-sound/job.hpp"
#include "serve.hpp"

gg::Bytes gg::app::answer(std::string_view name, ByteView request) {
  if (name == "assimp") return assimp::answer(request);
  return name == "sound" ? sound::answer(request) : tiff::answer(request);
}
