#include "greengames/view/render/draw_list.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "greengames/view/render/gpu_model.hpp"

// Each item that touches the view gets a 64-bit key. For solids and shadow casters the high half names the model and
// whether it is mirrored, so sorting makes runs that are each one instanced draw; the low half puts near solids first.
// For blended entries the key is the inverted distance alone, so they come from back to front.
namespace gg::view {
namespace {

/// The four side planes of a view. They also rule out whatever is behind a perspective camera.
std::array<vec4, 4> sides_of(const mat4& clip_from_world) {
  const mat4 rows = glm::transpose(clip_from_world);
  return {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
}

bool touches(const std::array<vec4, 4>& sides, vec3 centre, vec3 reach) {
  return std::ranges::all_of(sides, [&](vec4 plane) {
    return glm::dot(vec3(plane), centre) + plane.w + glm::dot(glm::abs(vec3(plane)), reach) >= 0;
  });
}

/// Rises with the distance, since floats that are not negative sort as their bits do.
std::uint32_t distance_order(vec3 from, vec3 to) {
  return std::bit_cast<std::uint32_t>(glm::dot(to - from, to - from));
}

std::uint64_t model_order(const Item& item, bool mirrored) {
  return (std::uint64_t{item.model->serial()} * 2 + (mirrored ? 1 : 0)) << 32;
}

void sort_entries(auto& entries) {
  std::ranges::sort(entries, {}, [](const auto& entry) { return std::tuple(entry.order, entry.item, entry.batch); });
}

}  // namespace

void DrawList::build(const RenderScene& scene, const mat4& clip_from_world, const mat4* sun_clip_from_world) {
  instances.clear();
  for (auto* entries : {&casters_, &solid_entries_, &blended_entries_}) entries->clear();
  for (auto* draws : {&shadows, &solids, &blended}) draws->clear();

  const auto view = sides_of(clip_from_world),
             sun = sides_of(sun_clip_from_world != nullptr ? *sun_clip_from_world : mat4(1));
  const vec3 eye = scene.camera.eye();
  for (const Item& item : scene.items) {
    if (item.tint.a <= 0) continue;
    const mat3 axes(item.transform);
    const vec3 centre = transform_point(item.transform, item.bounds.centre());
    const vec3 reach = mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * (item.bounds.size() / 2.F);
    const bool mirrored = glm::determinant(axes) < 0;
    if (touches(view, centre, reach)) add_visible(item, mirrored, centre, eye);
    if (sun_clip_from_world != nullptr && item.casts_shadow && item.tint.a >= 0.5F && touches(sun, centre, reach)) {
      casters_.push_back({model_order(item, mirrored), &item, nullptr, mirrored});
    }
  }
  add_instanced(casters_, Step::shadow, shadows);
  add_instanced(solid_entries_, Step::solid, solids);
  add_blended();
}

void DrawList::add_visible(const Item& item, bool mirrored, vec3 centre, vec3 eye) {
  if (item.tint.a < 1) {
    blended_entries_.push_back({~distance_order(eye, centre), &item, nullptr, mirrored});
    return;
  }
  // Near before far, so that hidden fragments are not shaded.
  solid_entries_.push_back({model_order(item, mirrored) | distance_order(eye, centre), &item, nullptr, mirrored});
  for (const GpuBatch& batch : item.model->batches()) {
    if (batch.alpha_mode != AlphaMode::blend) continue;
    blended_entries_.push_back(
        {~distance_order(eye, transform_point(item.transform, batch.centre)), &item, &batch, mirrored});
  }
}

void DrawList::add_instanced(std::vector<Entry>& entries, Step step, std::vector<Draw>& draws) {
  sort_entries(entries);
  for (auto run = entries.begin(); run != entries.end();) {
    const Entry& head = *run;
    const auto first = static_cast<std::uint32_t>(instances.size());
    const auto is_alike = [&](const Entry& entry) {
      return entry.order >> 32 == head.order >> 32 && entry.item->hidden == head.item->hidden;
    };
    for (; run != entries.end() && is_alike(*run); ++run) add_instance(*run->item);
    const auto count = static_cast<std::uint32_t>(instances.size()) - first;
    for (const GpuBatch& batch : head.item->model->batches()) {
      if (batch.has_solid) draws.push_back({&batch, step, head.mirrored, first, count, head.item->hidden});
    }
  }
}

void DrawList::add_blended() {
  sort_entries(blended_entries_);
  for (const Entry& entry : blended_entries_) {
    const std::uint32_t instance = add_instance(*entry.item);
    const std::vector<bool>* hidden = entry.item->hidden;
    if (entry.batch == nullptr) {
      for (const Step step : {Step::depth, Step::blend}) {
        for (const GpuBatch& batch : entry.item->model->batches()) {
          if (step == Step::blend || batch.has_solid)
            blended.push_back({&batch, step, entry.mirrored, instance, 1, hidden});
        }
      }
    } else if (!blended.empty() && blended.back().batch == entry.batch && blended.back().mirrored == entry.mirrored &&
               blended.back().hidden == hidden) {
      ++blended.back().count;  // Instances are drawn in order.
    } else {
      blended.push_back({entry.batch, Step::blend, entry.mirrored, instance, 1, hidden});
    }
  }
}

std::uint32_t DrawList::add_instance(const Item& item) {
  instances.push_back({anim::Affine(item.transform), item.tint, vec4(item.repeat, item.palette, 0)});
  return static_cast<std::uint32_t>(instances.size() - 1);
}

}  // namespace gg::view
