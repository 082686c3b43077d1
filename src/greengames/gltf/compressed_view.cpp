#include "greengames/gltf/compressed_view.hpp"

#include <meshoptimizer.h>

namespace gg::gltf {

// meshoptimizer asserts on the sizes that these conditions exclude.
bool decode_view(Bytes& out, std::size_t count, std::size_t stride, ByteView in, Json compression) {
  const std::string_view mode = compression["mode"].string().value_or(""),
                         filter = compression["filter"].string().value_or("");
  const bool index_stride = stride == 2 || stride == 4;
  if (mode == "TRIANGLES") {
    return index_stride && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(out.data(), count, stride, in.data(), in.size()) == 0;
  }
  if (mode == "INDICES") {
    return index_stride && meshopt_decodeIndexSequence(out.data(), count, stride, in.data(), in.size()) == 0;
  }
  if (mode != "ATTRIBUTES" || stride % 4 != 0 ||
      meshopt_decodeVertexBuffer(out.data(), count, stride, in.data(), in.size()) != 0) {
    return false;
  }
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(out.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(out.data(), count, stride);
  } else if (filter == "COLOR" && stride <= 8) {
    meshopt_decodeFilterColor(out.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(out.data(), count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

}  // namespace gg::gltf
