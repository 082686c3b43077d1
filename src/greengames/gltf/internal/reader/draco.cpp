#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {
namespace {

/// Roughly what the decoder allocates for each triangle or vertex.
constexpr std::size_t decoder_bytes_per_element = 64;

/// The decoder allocates by the two counts that open the connectivity data, so they are accounted for first.
void account_for_counts(const GltfFile& document, draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!buffer.Decode(header.draco_string, 5) || !buffer.Decode(&header.version_major) ||
      !buffer.Decode(&header.version_minor) || !buffer.Decode(&header.encoder_type) ||
      !buffer.Decode(&header.encoder_method) || !buffer.Decode(&header.flags) || header.version_major != 2 ||
      header.version_minor != 2) {
    document.refuse("its Draco data is damaged, or not of bitstream version 2.2");
  }
  draco::GeometryMetadata metadata;
  const bool has_metadata = (header.flags & METADATA_FLAG_MASK) != 0;
  std::uint8_t traversal = 0;
  std::uint32_t first = 0, second = 0;
  if ((has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) ||
      (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING && !buffer.Decode(&traversal)) ||
      !draco::DecodeVarint(&first, &buffer) || !draco::DecodeVarint(&second, &buffer)) {
    document.refuse("its Draco data is damaged");
  }
  document.spend((std::uint64_t{first} + second) * decoder_bytes_per_element);
}

template <class Code>
Bytes unpack(const draco::Mesh& mesh, const draco::PointAttribute& attribute, int width) {
  Bytes bytes(std::size_t{mesh.num_points()} * width * sizeof(Code));
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    std::array<Code, 16> element{};
    attribute.ConvertValue(attribute.mapped_index(point), static_cast<std::int8_t>(width), element.data());
    std::memcpy(&bytes[std::size_t{point.value()} * width * sizeof(Code)], element.data(), width * sizeof(Code));
  }
  return bytes;
}

}  // namespace

DracoMesh decode_draco(const GltfFile& document, Json primitive, Json compression) {
  const std::string_view data = as_text(document.view(compression["bufferView"]).bytes);
  draco::DecoderBuffer buffer;
  buffer.Init(data.data(), data.size());
  account_for_counts(document, buffer);
  auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) document.refuse("its Draco data is damaged: " + result.status().error_msg_string());
  const draco::Mesh& mesh = *result.value();

  DracoMesh decoded;
  decoded.indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex point : mesh.face(face)) decoded.indices.push_back(point.value());
  }
  for (const auto [name, id] : compression["attributes"].members()) {
    const Json reference = primitive["attributes"][name];
    if (!reference.exists()) continue;
    const auto* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(document.size(id, "Draco attribute")));
    if (attribute == nullptr) document.refuse("its Draco data lacks the attribute " + std::string(name));
    const Accessor accessor(document, reference, ByteView());
    document.spend(std::uint64_t{mesh.num_points()} * accessor.width() * sizeof(float));
    with_type(accessor.component(), [&]<class Code>(Code) {
      decoded.attributes.emplace(name, unpack<Code>(mesh, *attribute, accessor.width()));
    });
  }
  return decoded;
}

}  // namespace gg::gltf
