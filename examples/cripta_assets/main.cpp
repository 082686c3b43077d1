#include <cstdio>

#include "assets.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/platform/files.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: make-cripta-assets FOLDER\n", stderr);
    return 2;
  }
  const gg::Path folder = argv[1];
  gg::Diagnostics log;
  for (gg::cripta::Models models : {gg::cripta::characters(), gg::cripta::kit(), gg::cripta::props()}) {
    for (auto& [id, model] : models) {
      gg::settle(model, id, log);
      gg::write_file(folder / (id + ".glb"), gg::gltf::write(model).bytes);
    }
  }
  gg::write_file(folder / "icono-llave.png", gg::cripta::key_picture());
  for (const auto& [id, wav] : gg::cripta::sounds()) gg::write_file(folder / (id + ".wav"), wav);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
