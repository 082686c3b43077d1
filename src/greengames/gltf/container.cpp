#include "greengames/gltf/container.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::gltf {

bool is_glb(ByteView bytes) { return bytes.size() >= 4 && load<std::uint32_t>(bytes.data()) == glb_magic; }

void refuse_damaged(const std::string& file, const std::string& cause) {
  throw Refusal(Code::damaged_gltf, {file}, cause, "copy, download or export the file again");
}

Container split_glb(ByteView bytes, const std::string& file) {
  if (!is_glb(bytes) || bytes.size() < glb_header_bytes) refuse_damaged(file, "the GLB header is incomplete");
  if (const auto version = load<std::uint32_t>(&bytes[4]); version != 2) {
    throw Refusal(Code::unsupported_gltf, {file}, "this is GLB version " + std::to_string(version),
                  "export it as glTF 2.0");
  }
  Container container;
  for (ByteView rest = bytes.subspan(glb_header_bytes); rest.size() >= chunk_header_bytes && !container.binary;) {
    const std::size_t length = load<std::uint32_t>(rest.data());
    const auto type = load<std::uint32_t>(&rest[4]);
    rest = rest.subspan(chunk_header_bytes);
    if (length > rest.size()) {
      if (type != json_chunk && type != bin_chunk) break;
      refuse_damaged(
          file, "the file is cut short: a chunk lacks its last " + std::to_string(length - rest.size()) + " bytes");
    }
    if (type == json_chunk && container.json.empty()) container.json = as_text(rest.first(length));
    if (type == bin_chunk) container.binary = rest.first(length);
    rest = rest.subspan(length);
  }
  while (container.json.ends_with('\0')) container.json.remove_suffix(1);
  if (container.json.empty()) refuse_damaged(file, "the GLB has no JSON chunk");
  return container;
}

}  // namespace gg::gltf
