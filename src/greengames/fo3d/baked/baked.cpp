#include "greengames/fo3d/baked/baked.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/model/settle.hpp"

namespace gg::fo3d {

/// The content of a baked description.
struct BakedRecord {
  Settings settings;
  std::string name;
  Named<Description> descriptions;
  BlobIds blobs;
  int depth = 0;
};

}  // namespace gg::fo3d

// The format, with model/serial.hpp: each structure's members, in order. These lists too grow only at their ends.
namespace gg::serial {

using namespace fo3d;

static LinkKind last_of(Tag, LinkKind) { return LinkKind::particles; }

static auto fields(Tag, CutShape& v) { return std::tie(v.name, v.box.min, v.box.max, v.reach, v.planes); }

static auto fields(Tag, Reading& v) { return std::tie(v.file, v.includer, v.line); }
static auto fields(Tag, Origin& v) { return std::tie(v.reading, v.line, v.column); }
static auto fields(Tag, Word& v) { return std::tie(v.text, v.origin); }
static auto fields(Tag, LayerName& v) { return std::tie(v.layer, v.origin); }
static auto fields(Tag, Override& v) { return std::tie(v.mesh, v.slot, v.from_parent, v.source); }
static auto fields(Tag, Cut& v) {
  return std::tie(v.file, v.layers, v.shapes, v.inner_bone, v.outer_bone, v.unskin_shape, v.swap_sides);
}
static auto fields(Tag, Link& v) {
  return std::tie(v.kind, v.layer, v.value, v.resource, v.bone, v.rotate, v.move, v.scale, v.speed, v.disabled_layers,
                  v.disabled_meshes, v.overrides, v.cuts);
}
static auto fields(Tag, AnimationKey& v) { return std::tie(v.state, v.action); }
static auto fields(Tag, Animation& v) { return std::tie(v.file, v.clip, v.reversed); }
static auto fields(Tag, LayerValue& v) { return std::tie(v.layer, v.value); }
static auto fields(Tag, Description& v) {
  return std::tie(v.readings, v.model, v.root, v.links, v.animations, v.animation_speeds, v.animation_layers,
                  v.state_aliases, v.action_aliases, v.fast_transition_bones, v.rotation_bone, v.shadow,
                  v.interpolation, v.backward);
}
static auto fields(Tag, Settings& v) {
  return std::tie(v.enums, v.closed_states, v.closed_actions, v.metres, v.layers, v.texture_slots, v.bones_per_batch,
                  v.least_extent, v.most_extent, v.head_bone, v.leg_bones, v.transition_ms, v.turn_angle,
                  v.body_turn_factor, v.head_turn_factor, v.walk_base_speed, v.run_start_speed, v.run_base_speed);
}
static auto fields(Tag, BakedRecord& v) {
  return std::tie(v.settings, v.name, v.descriptions, v.blobs.models, v.blobs.shapes, v.blobs.textures, v.depth);
}

}  // namespace gg::serial

namespace gg::fo3d {
namespace {

bool is_sound(const BakedRecord& record) {
  constexpr int most_depth = 256;
  const auto within = [](int value, int least, int most) { return value >= least && value <= most; };
  const Settings& settings = record.settings;
  return within(settings.layers, 1, most_layers) && within(settings.texture_slots, 1, most_texture_slots) &&
         within(settings.bones_per_batch, 1, most_bones_per_batch) && within(record.depth, 0, most_depth) &&
         std::ranges::none_of(record.descriptions, [](const auto& entry) { return entry.second->readings.empty(); });
}

CutShapes decode_shapes(ByteView bytes, const std::string& file) {
  auto shapes = unseal_value<CutShapes>(BakedKind::shapes, bytes, file);
  for (const CutShape& shape : shapes) {
    if (shape.planes.size() > most_planes) refuse_bundle(file, "a shape has too many faces");
  }
  return shapes;
}

}  // namespace

std::string blob_name(BlobId id) { return fmt::format("{:016x}.bin", id); }

Bytes encode_blob(const Model& model) { return seal_value(BakedKind::model, model); }
Bytes encode_blob(const CutShapes& shapes) { return seal_value(BakedKind::shapes, shapes); }
Bytes encode_blob(const Bytes& texture) { return seal(BakedKind::texture, texture); }

Model decode_model(ByteView bytes, const std::string& file, const Host& host) {
  auto model = unseal_value<Model>(BakedKind::model, bytes, file);
  Diagnostics mended;
  settle(model, file, mended, host);  // It changes nothing that the baker wrote, and makes anything else safe.
  return model;
}

Bytes encode_description(const Bundle& bundle, const BlobIds& blobs, int depth) {
  return seal_value(BakedKind::description,
                    BakedRecord{bundle.settings, bundle.name, bundle.descriptions, blobs, depth});
}

Bundle decode_description(ByteView bytes, const std::string& file, const std::function<Bytes(const Path&)>& read_blob,
                          const Host& host) {
  auto record = unseal_value<BakedRecord>(BakedKind::description, bytes, file);
  if (!is_sound(record)) refuse_bundle(file, "a setting is out of range");
  Path folder;
  for (int level = 0; level < record.depth; ++level) folder /= "..";
  folder /= blob_folder;

  const auto load_all = [&](const std::map<std::string, BlobId>& ids, const auto& decode) {
    using Asset = decltype(decode(ByteView()));
    Named<Asset> assets;
    std::map<BlobId, std::shared_ptr<const Asset>> by_id;
    for (const auto& [name, id] : ids) {
      if (!by_id.contains(id)) {
        host.report({Stage::reading, name, assets.size(), ids.size()});
        const Path path = folder / blob_name(id);
        const Bytes blob = read_blob(path);
        if (hash_bytes(blob) != id)
          refuse_bundle(file, fmt::format("{}, which holds {}, has changed", path.string(), name));
        by_id[id] = std::make_shared<Asset>(decode(blob));
      }
      assets[name] = by_id[id];
    }
    return assets;
  };
  return {std::move(record.settings),
          std::move(record.name),
          std::move(record.descriptions),
          load_all(record.blobs.models, [&](ByteView blob) { return decode_model(blob, file, host); }),
          load_all(record.blobs.shapes, [&](ByteView blob) { return decode_shapes(blob, file); }),
          load_all(record.blobs.textures,
                   [&](ByteView blob) { return Bytes(std::from_range, unseal(BakedKind::texture, blob, file)); })};
}

Bundle read_baked(const Path& description, std::vector<Path>* files, const Host& host) {
  const auto read_blob = [&](const Path& relative) {
    const Path path = description.parent_path() / relative;
    if (files != nullptr) files->push_back(path);
    if (host.files().exists(path)) return host.files().read(path);
    throw Refusal(
        Code::damaged_bake, {description.string()}, fmt::format("its data file {} is missing", relative.string()),
        fmt::format("keep a baked tree together with its {} folder, or bake it again", blob_folder), {Remedy::bake});
  };
  return decode_description(host.files().read(description), description.string(), read_blob, host);
}

}  // namespace gg::fo3d
