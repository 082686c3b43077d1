#include "greengames/model/settle.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/influences.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/normals.hpp"

namespace gg {
namespace {

constexpr float dense_crease_degrees = 60;

inline vec4 unit_rotation(const vec4& key) {
  const float squared = glm::dot(key, key);
  if (std::abs(squared - 1) < 1e-6F) return key;
  return std::isnormal(squared) ? key / std::sqrt(squared) : vec4(0, 0, 0, 1);
}

void put_parents_first(Model& model, const std::string& file) {
  enum class Mark : char { fresh, climbing, placed };
  std::vector<Mark> marks(model.nodes.size(), Mark::fresh);
  std::vector<int> order, chain;
  for (int start = 0; start < std::ssize(model.nodes); ++start) {
    for (int node = start; node != none && marks[node] != Mark::placed; node = model.nodes[node].parent) {
      if (marks[node] == Mark::climbing) {
        refuse_model(file, "node \"" + model.nodes[node].name + "\" is its own ancestor");
      }
      marks[node] = Mark::climbing;
      chain.push_back(node);
    }
    for (; !chain.empty(); chain.pop_back()) {
      marks[chain.back()] = Mark::placed;
      order.push_back(chain.back());
    }
  }
  if (!std::ranges::is_sorted(order)) select_nodes(model, order);
}

bool has_weights(const Primitive& primitive) { return !primitive.weights.empty(); }

void copy_morph_tracks(Model& model, int from, int to) {
  for (Clip& clip : model.clips) {
    const auto found = std::ranges::find(clip.morph_tracks, from, &MorphTrack::node);
    if (found == clip.morph_tracks.end()) continue;
    MorphTrack copy = *found;
    copy.node = to;
    clip.morph_tracks.push_back(std::move(copy));
  }
}

/// Leaves weights on exactly the meshes that are drawn with a skin, splitting and copying meshes where it must.
void pair_skins_with_weights(Model& model) {
  std::map<int, std::pair<int, int>> split;  // From a partly weighted mesh to its weighted and rigid parts.
  std::map<int, int> stripped;               // From a weighted mesh to its copy without weights.
  const auto add_mesh = [&](int source, const auto& keep, bool strip) {
    Mesh mesh = model.meshes[source];
    for (auto* list : {&mesh.primitives, &mesh.lines, &mesh.points}) std::erase_if(*list, std::not_fn(keep));
    for_each_shape(mesh, [&](Primitive& primitive) {
      if (strip) primitive.joints.clear(), primitive.weights.clear(), primitive.further_influences.clear();
    });
    model.meshes.push_back(std::move(mesh));
    return static_cast<int>(model.meshes.size()) - 1;
  };

  for (int index = 0, count = static_cast<int>(model.nodes.size()); index < count; ++index) {
    const int mesh = model.nodes[index].mesh;
    std::size_t weighted = 0, rigid = 0;
    if (mesh != none) {
      for_each_shape(model.meshes[mesh],
                     [&](const Primitive& primitive) { ++(has_weights(primitive) ? weighted : rigid); });
    }
    if (weighted == 0) {
      model.nodes[index].skin = none;
    } else if (model.nodes[index].skin == none) {
      if (!stripped.contains(mesh)) stripped[mesh] = add_mesh(mesh, [](const Primitive&) { return true; }, true);
      model.nodes[index].mesh = stripped[mesh];
    } else if (rigid > 0) {
      if (!split.contains(mesh)) {
        split[mesh] = {add_mesh(mesh, has_weights, false), add_mesh(mesh, std::not_fn(has_weights), true)};
      }
      model.nodes[index].mesh = split[mesh].first;
      model.nodes.push_back({.parent = index, .mesh = split[mesh].second});
      if (!model.meshes[mesh].morph_targets.empty())
        copy_morph_tracks(model, index, static_cast<int>(model.nodes.size()) - 1);
    }
  }
}

/// Gives a node that a skin lists twice a child to stand in for it.
void make_joints_distinct(Model& model) {
  std::vector<int> last_skin(model.nodes.size(), none);
  for (int skin = 0; skin < std::ssize(model.skins); ++skin) {
    for (int& joint : model.skins[skin].joints) {
      if (std::exchange(last_skin[joint], skin) != skin) continue;
      model.nodes.push_back({.parent = joint});
      joint = static_cast<int>(model.nodes.size()) - 1;
    }
  }
}

void settle_weights(Primitive& primitive) {
  for (std::size_t v = 0; v < primitive.weights.size(); ++v) {
    Influences influences;
    for (int k = 0; k < 4; ++k) influences.add(primitive.joints[v][k], primitive.weights[v][k]);
    if (!influences.normalize()) influences.add(primitive.joints[v][0], 1);
    primitive.joints[v] = influences.joints;
    primitive.weights[v] = influences.weights;
  }
}

/// Authored tangents are kept only where every one is usable.
void settle_tangents(Primitive& primitive) {
  bool usable = !primitive.normals.empty();
  for (vec4& tangent : primitive.tangents) {
    const bool is_unit = std::abs(glm::dot(vec3(tangent), vec3(tangent)) - 1) < 1e-5F;
    tangent = {is_unit ? vec3(tangent) : normalize_or(tangent, vec3(0)), tangent.w < 0 ? -1 : 1};
    usable &= vec3(tangent) != vec3(0);
  }
  if (!usable) primitive.tangents.clear();
  for (Morph& morph : primitive.morphs) {
    if (primitive.tangents.empty()) morph.tangents.clear();
    if (primitive.normals.empty()) morph.normals.clear();
  }
}

void settle_normals(Primitive& primitive) {
  if (primitive.normals.empty()) {
    make_normals(primitive, primitive.indices.size() / 3 > dense_triangles ? dense_crease_degrees : 0);
    return;
  }
  bool some_unusable = false;
  for (vec3& normal : primitive.normals) {
    if (std::abs(glm::dot(normal, normal) - 1) < 1e-5F) continue;
    normal = normalize_or(normal, vec3(0));
    some_unusable |= normal == vec3(0);
  }
  for (std::size_t corner = 0; some_unusable && corner < primitive.indices.size(); ++corner) {
    vec3& normal = primitive.normals[primitive.indices[corner]];
    const auto at = [&](std::size_t k) { return primitive.positions[primitive.indices[corner / 3 * 3 + k]]; };
    if (normal == vec3(0)) normal = normalize_or(glm::cross(at(1) - at(0), at(2) - at(0)), {0, 1, 0});
  }
}

void settle_surface(Primitive& primitive, const Model& model) {
  for_each_material(primitive, [&](int material) {
    if (material == none) return;
    for_each_texture(model.materials[material], [&](const Texture& texture) {
      if (texture.image != none && texture.uv_set >= std::ssize(primitive.uvs))
        primitive.uvs.resize(texture.uv_set + 1);
    });
  });
  for (std::vector<vec2>& set : primitive.uvs) {
    set.resize(primitive.positions.size());
    for (vec2& uv : set) {
      if (!std::isfinite(uv.x + uv.y)) uv = vec2(0);
    }
  }
  for (vec4& color : primitive.colors) {
    color = std::isfinite(color.r + color.g + color.b + color.a) ? glm::clamp(color, 0.F, 1.F) : vec4(1);
  }
}

void settle_material(Material& material) {
  const auto limit = [](float& value, float most) { value = std::isnan(value) ? 0 : std::clamp(value, 0.F, most); };
  constexpr float brightest = 1e6F;
  for (int c = 0; c < 4; ++c) limit(material.base_color[c], 1);
  for (int c = 0; c < 3; ++c) limit(material.emissive[c], brightest);
  limit(material.metallic, 1);
  limit(material.roughness, 1);
  limit(material.occlusion_strength, 1);
  limit(material.alpha_cutoff, 2);
  if (!std::isfinite(material.normal_scale)) material.normal_scale = 1;
  for (Texture& texture : material.textures) {
    if (texture.image == none) texture = {};
  }
  for (MaterialExtension& extension : material.extensions) {
    std::erase_if(extension.maps, [](const ExtensionMap& map) { return map.texture.image == none; });
  }
}

/// Two keys at one time make a jump, which survives as two keys a float's step apart. Earlier keys are dropped.
template <class Value>
void settle_times(std::vector<float>& times, std::vector<Value>& values) {
  const std::size_t width = values.size() / times.size();
  std::size_t kept = 0;
  float latest = 0;
  for (std::size_t key = 0; key < times.size(); ++key) {
    const float time = std::max(0.F, times[key]);  // Never -0, whose place in a sort is open.
    if (time < latest) continue;
    if (kept > 0 && time == latest) {
      const float just_before = std::nextafter(time, 0.F);
      if (time == 0 || (kept > 1 && times[kept - 2] >= just_before)) {
        --kept;
      } else {
        times[kept - 1] = just_before;
      }
    }
    times[kept] = latest = time;
    for (std::size_t i = 0; i < width; ++i) values[kept * width + i] = values[key * width + i];
    ++kept;
  }
  times.resize(kept);
  values.resize(kept * width);
}

void settle_track(Track& track) {
  settle_times(track.times, track.values);
  const std::size_t width = track.interpolation == Interpolation::cubic ? 3 : 1;
  if (track.property != Property::rotation) return;
  for (std::size_t i = width / 2; i < track.values.size(); i += width) track.values[i] = unit_rotation(track.values[i]);
}

void settle_clip(Clip& clip, std::size_t node_count) {
  std::vector<bool> taken(3 * node_count);
  std::erase_if(clip.tracks, [&](const Track& track) {
    auto slot = taken[3 * track.node + static_cast<int>(track.property)];
    if (track.times.empty() || slot) return true;
    slot = true;
    return false;
  });
  clip.seconds = std::max(clip.seconds, 0.F);
  for (Track& track : clip.tracks) {
    settle_track(track);
    clip.seconds = std::max(clip.seconds, track.times.back());
  }
  std::set<int> morphed;
  std::erase_if(clip.morph_tracks,
                [&](const MorphTrack& track) { return track.times.empty() || !morphed.insert(track.node).second; });
  for (MorphTrack& track : clip.morph_tracks) {
    settle_times(track.times, track.weights);
    clip.seconds = std::max(clip.seconds, track.times.back());
  }
}

/// What triangles, lines and points have in common.
void settle_vertices(Primitive& primitive, const Model& model) {
  settle_surface(primitive, model);
  drop_unused_vertices(primitive);
  settle_weights(primitive);
  settle_tangents(primitive);
}

}  // namespace

void settle(Model& model, const std::string& file, Diagnostics& log, const Host& host) {
  check_rough_model(model, file);
  put_parents_first(model, file);
  for (Node& node : model.nodes) node.local.rotation = to_quat(unit_rotation(to_key(node.local.rotation)));
  for (Material& material : model.materials) settle_material(material);
  pair_skins_with_weights(model);
  drop_unused(model);
  make_joints_distinct(model);

  const std::vector<Primitive*> primitives = all_primitives(model);
  const auto without_normals =
      std::ranges::count_if(primitives, [](const Primitive* primitive) { return primitive->normals.empty(); });
  if (without_normals > 0) log.note("made normals for " + counted(without_normals, "primitive"));
  host.for_each(primitives.size() + model.clips.size(), [&](std::size_t i) {
    if (i >= primitives.size()) return settle_clip(model.clips[i - primitives.size()], model.nodes.size());
    settle_vertices(*primitives[i], model);
    settle_normals(*primitives[i]);
  });
  for (Mesh& mesh : model.meshes) {
    for (auto* list : {&mesh.lines, &mesh.points}) {
      for (Primitive& primitive : *list) {
        settle_vertices(primitive, model);
        for (vec3& normal : primitive.normals) normal = normalize_or(normal, {0, 1, 0});
      }
    }
  }
  check_drawn_vertices(model, file);
}

}  // namespace gg
