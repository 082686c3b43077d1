#include "greengames/gltf/internal/writer/views.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "greengames/gltf/internal/writer/storage.hpp"

namespace gg::gltf {
namespace {

constexpr int vertex_target = 34962, index_target = 34963;

/// The JSON that compression adds for each view, and once for the file.
constexpr std::size_t json_of_packed_view = 130, json_of_compression = 170;

template <class Index>
Bytes pack_triangles(ByteView bytes) {
  std::vector<unsigned> indices(bytes.size() / sizeof(Index));
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = load<Index>(&bytes[i * sizeof(Index)]);
  Bytes packed(meshopt_encodeIndexBufferBound(indices.size(), std::size_t{std::ranges::max(indices)} + 1));
  packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), indices.size()));
  return packed;
}

/// The index codec expects each new vertex to be the next in number, and starts again at the triangle (0, 1, 2). It
/// loses count for good where an early triangle has an edge that it remembers from the last list, so unused triangles
/// are put between to make it forget.
template <class Index>
void end_triangle_list(Bytes& indices) {
  constexpr std::size_t remembered = 3 * 8;
  bool would_remember = false;
  for (std::size_t back = 1; back <= std::min(remembered, indices.size() / sizeof(Index)); ++back) {
    would_remember |= load<Index>(&indices[indices.size() - back * sizeof(Index)]) < remembered;
  }
  if (would_remember) append(indices, bytes_of(std::vector<Index>(remembered, 3)));
}

}  // namespace

Views::Place Views::add(ByteView bytes, Use use, std::size_t element, Filter filter) {
  if (use == Use::positions) use = Use::vertices;
  if (use == Use::times) use = Use::keys;
  if (use != Use::vertices && (!compressed_ || use == Use::indices)) element = 0;
  auto view = std::ranges::find_if(views_, [&](const View& other) {
    return other.use == use && other.element == element && other.filter == filter;
  });
  if (view == views_.end()) view = views_.insert(view, {use, element, filter});
  if (element == 0) view->owned.resize(aligned(view->owned.size()));
  constexpr std::size_t indices_worth_a_gap = 96;
  if (use == Use::triangles && element > 0 && bytes.size() / element >= indices_worth_a_gap) {
    element == 2 ? end_triangle_list<std::uint16_t>(view->owned) : end_triangle_list<std::uint32_t>(view->owned);
  }
  const Place place{static_cast<int>(view - views_.begin()), view->owned.size()};
  append(view->owned, bytes);
  return place;
}

int Views::add_image(ByteView bytes) {
  views_.push_back({Use::image, 0, Filter::plain, {}, bytes});
  return static_cast<int>(views_.size()) - 1;
}

void Views::View::pack() {
  constexpr int level = 2, version = 0;  // The version that the extension's decoders know.
  if (use == Use::triangles) {
    packed = element == 2 ? pack_triangles<std::uint16_t>(owned) : pack_triangles<std::uint32_t>(owned);
  } else if (element > 0 && element % 4 == 0) {
    packed.resize(meshopt_encodeVertexBufferBound(owned.size() / element, element));
    packed.resize(meshopt_encodeVertexBufferLevel(packed.data(), packed.size(), owned.data(), owned.size() / element,
                                                  element, level, version));
  }
  if (packed.size() + json_of_packed_view >= owned.size()) packed.clear();
}

void Views::View::undo_filter() {
  if (filter == Filter::octahedral) meshopt_decodeFilterOct(owned.data(), owned.size() / element, element);
  if (filter == Filter::quaternion) meshopt_decodeFilterQuat(owned.data(), owned.size() / element, element);
  if (filter == Filter::exponential) meshopt_decodeFilterExp(owned.data(), owned.size() / element, element);
}

bool Views::finish() {
  if (!compressed_) return false;
  std::size_t saved = 0;
  for (View& view : views_) {
    view.pack();
    if (!view.packed.empty()) saved += view.owned.size() - view.packed.size() - json_of_packed_view;
  }
  for (View& view : views_) {
    if (saved <= json_of_compression) view.packed.clear();
    if (view.packed.empty()) view.undo_filter();
  }
  return saved > json_of_compression;
}

std::size_t Views::size() const {
  std::size_t bytes = 0;
  for (const View& view : views_) bytes += aligned(view.stored().size());
  return bytes;
}

// A packed view lies in a second buffer, which has no data, and says where its packed form is in the first.
void Views::describe(JsonWriter& json) const {
  constexpr std::array filter_names{"", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
  if (views_.empty()) return;
  std::array<std::size_t, 2> ends{};
  const auto place = [&](int buffer, std::size_t size) {
    json.field("buffer", buffer);
    if (ends[buffer] > 0) json.field("byteOffset", ends[buffer]);
    json.field("byteLength", size);
    ends[buffer] += aligned(size);
  };
  write_objects(json, "bufferViews", views_, [&](const View& view) {
    place(view.packed.empty() ? 0 : 1, view.bytes().size());
    if (view.use == Use::vertices) json.field("byteStride", view.element).field("target", vertex_target);
    if (view.use == Use::triangles || view.use == Use::indices) json.field("target", index_target);
    if (view.packed.empty()) return;
    json.key("extensions").begin_object().key(meshopt_extension).begin_object();
    place(0, view.packed.size());
    json.field("byteStride", view.element).field("count", view.owned.size() / view.element);
    json.field("mode", view.use == Use::triangles ? "TRIANGLES" : "ATTRIBUTES");
    if (view.filter != Filter::plain) json.field("filter", filter_names[static_cast<int>(view.filter)]);
    json.end_object().end_object();
  });
  json.key("buffers").begin_array().begin_object().field("byteLength", ends[0]).end_object();
  if (ends[1] > 0) {
    json.begin_object().field("byteLength", ends[1]).key("extensions").begin_object().key(meshopt_extension);
    json.begin_object().field("fallback", true).end_object().end_object().end_object();
  }
  json.end_array();
}

void Views::append_to(Glb& glb) const {
  for (const View& view : views_) {
    append(glb.bytes, view.stored());
    glb.bytes.resize(aligned(glb.bytes.size()));
    std::size_t& total = view.use == Use::image  ? glb.sizes.images
                         : view.use == Use::keys ? glb.sizes.animation
                                                 : glb.sizes.geometry;
    total += aligned(view.stored().size());
  }
}

}  // namespace gg::gltf
