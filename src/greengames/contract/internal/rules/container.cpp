#include "greengames/gltf/container.hpp"

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/text.hpp"

namespace gg::contract {
namespace {

bool check_header(ByteView glb, Findings& findings) {
  if (!gltf::is_glb(glb)) {
    findings.add(bad_container, top, "not a GLB: it does not start with \"glTF\"");
  } else if (glb.size() < gltf::glb_header_bytes) {
    findings.add(bad_container, top, "the file ends within its header");
  } else if (const auto version = load<std::uint32_t>(&glb[4]); version != 2) {
    findings.add(bad_container, top, "the GLB's version is {}; it must be 2", version);
  } else {
    if (const auto length = load<std::uint32_t>(&glb[8]); length != glb.size()) {
      findings.add(bad_container, top, "the header declares {} bytes, but the file has {}", with_commas(length),
                   with_commas(glb.size()));
    }
    return true;
  }
  return false;
}

}  // namespace

std::optional<std::string_view> check_container(ByteView glb, Inspection& inspection) {
  Findings& findings = inspection.findings;
  if (!check_header(glb, findings)) return std::nullopt;

  std::optional<std::string_view> json;
  ByteView rest = glb.subspan(gltf::glb_header_bytes);
  for (std::size_t chunk = 0; !rest.empty(); ++chunk) {
    if (rest.size() < gltf::chunk_header_bytes ||
        load<std::uint32_t>(rest.data()) > rest.size() - gltf::chunk_header_bytes) {
      findings.add(bad_container, top, "chunk {} runs past the end of the file", chunk);
      return std::nullopt;
    }
    const ByteView content = rest.subspan(gltf::chunk_header_bytes, load<std::uint32_t>(rest.data()));
    const auto type = load<std::uint32_t>(&rest[4]);
    rest = rest.subspan(gltf::chunk_header_bytes + content.size());

    const bool misplaced = (type == gltf::json_chunk) != (chunk == 0) || (type == gltf::bin_chunk && chunk != 1);
    if (misplaced || content.size() % 4 != 0) {
      findings.add(bad_container, top, "chunk {} {}", chunk,
                   misplaced ? "is out of place: the JSON comes first, then the binary data, once each"
                             : "has a length that is not a multiple of 4");
      if (misplaced || chunk > 1) return json;
    }
    if (type == gltf::json_chunk) json = as_text(content);
    if (type == gltf::bin_chunk) inspection.binary = content;
  }
  if (!json) findings.add(bad_container, top, "the GLB has no JSON chunk");
  if (json && without_bom(*json) != *json) findings.add(bad_container, top, "the JSON starts with a byte order mark");
  return json;
}

}  // namespace gg::contract
