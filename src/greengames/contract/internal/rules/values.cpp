#include <cmath>
#include <tuple>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/text.hpp"

namespace gg::contract {
namespace {

/// What rounding may add to a sum of weights, for each that is not zero.
constexpr double weight_tolerance = 2e-7;

/// An accessor's numbers. A double holds every component type exactly.
struct Values {
  std::vector<double> numbers;
  std::size_t width = 0;
  double unit = 1;  ///< The stored number that stands for 1.

  [[nodiscard]] std::size_t count() const { return numbers.size() / width; }
  [[nodiscard]] double scaled(std::size_t i) const {
    return unit == 1 ? numbers[i] : std::max(numbers[i] / unit, -1.0);
  }
};

class ValueChecker {
 public:
  explicit ValueChecker(Inspection& inspection) : inspection_(inspection) {}

  void check_accessor(const Accessor& accessor, const Where& where);
  void check_influences(const Primitive& primitive, std::size_t joint_count, const Where& where);

 private:
  template <class... Parts>
  void fault(const Where& where, fmt::format_string<Parts...> wording, Parts&&... parts) {
    inspection_.findings.add(bad_data, where, wording, std::forward<Parts>(parts)...);
  }

  bool read(const Accessor& accessor, Values& values, bool in_order = true);
  bool check_sparse_indices(const Accessor& accessor, const Where& where);
  void check_bounds(const Accessor& accessor, const Where& where);
  void check_lengths(std::size_t size, std::size_t first, std::size_t step, double tolerance, const Where& where);
  void check_indices(const Accessor& accessor, const Where& where);
  void check_times(const Where& where);
  /// Reports the first number for which `is_sound(position, number)` is false.
  void check_all(const Where& where, fmt::format_string<std::size_t, float> wording, const auto& is_sound) {
    for (std::size_t i = 0; i < values_.numbers.size(); ++i) {
      if (is_sound(i, values_.numbers[i])) continue;
      return fault(where, wording, i / values_.width, static_cast<float>(values_.scaled(i)));
    }
  }

  Inspection& inspection_;
  Values values_;
  std::uint64_t total_read_ = 0;
  std::set<std::tuple<std::vector<std::size_t>, std::vector<std::size_t>, std::size_t>> influences_seen_;
  std::size_t vertices_seen_ = 0;
  std::vector<std::size_t> last_user_;  ///< By joint: `vertices_seen_` when it last weighed on one.
};

std::uint32_t sparse_index(const Sparse& sparse, std::size_t position) {
  const std::size_t size = sparse.index_type == Component::uint8 ? 1 : sparse.index_type == Component::uint16 ? 2 : 4;
  std::uint32_t index = 0;
  std::memcpy(&index, &sparse.indices[position * size], size);
  return index;
}

/// False where the accessor has no readable data. Unless `in_order`, the zeros that a sparse accessor leaves are given
/// once, after its values: a morph target is mostly such zeros.
bool ValueChecker::read(const Accessor& accessor, Values& values, bool in_order) {
  const std::uint64_t most = inspection_.most_values_read();
  if ((accessor.bytes.empty() && !accessor.sparse) || total_read_ > most) return false;
  const std::size_t width = values.width = accessor.components();
  const bool abridged = !in_order && accessor.bytes.empty();
  const std::uint64_t count = abridged ? std::min(accessor.sparse->count + 1, *accessor.count) : *accessor.count;
  total_read_ += count * width;
  if (total_read_ > most) {
    fault(top, "the accessors ask for more than {} numbers to be read", with_commas(most));
    return false;
  }
  const std::size_t stride = accessor.stride;
  if (accessor.bytes.empty()) values.numbers.clear();
  values.numbers.resize(count * width);
  gltf::with_type(*accessor.component, [&]<class T>(T) {
    values.unit = accessor.normalized && sizeof(T) < 4 ? std::numeric_limits<T>::max() : 1;
    for (std::size_t c = 0; c < width; ++c) {
      const std::size_t offset = accessor.component_offset(c);
      double* const numbers = values.numbers.data() + c;
      if (!accessor.bytes.empty()) {
        const std::uint8_t* first = accessor.bytes.data() + offset;
        for (std::size_t i = 0; i < count; ++i) numbers[i * width] = load<T>(first + i * stride);
      }
      for (std::size_t k = 0; accessor.sparse && k < accessor.sparse->count; ++k) {
        const std::size_t i = abridged ? k : sparse_index(*accessor.sparse, k);
        if (i < count)
          numbers[i * width] = load<T>(&accessor.sparse->values[k * accessor.component_offset(width) + offset]);
      }
    }
  });
  return true;
}

bool ValueChecker::check_sparse_indices(const Accessor& accessor, const Where& where) {
  for (std::size_t k = 0; accessor.sparse && k < accessor.sparse->count; ++k) {
    const std::uint32_t index = sparse_index(*accessor.sparse, k);
    if (index < *accessor.count && (k == 0 || index > sparse_index(*accessor.sparse, k - 1))) continue;
    fault(where, "sparse index {} is {}; they must rise, and stay below {}", k, index, *accessor.count);
    return false;
  }
  return true;
}

void ValueChecker::check_bounds(const Accessor& accessor, const Where& where) {
  const auto check = [&](Json bound, std::string_view key, auto is_beyond) {
    for (std::size_t c = 0; const Json item : bound.items()) {
      double actual = values_.numbers[c];
      for (std::size_t i = c; i < values_.numbers.size(); i += values_.width) {
        if (is_beyond(values_.numbers[i], actual)) actual = values_.numbers[i];
      }
      const double declared = *item.number();
      if (actual != (accessor.component == Component::float32 ? static_cast<float>(declared) : declared)) {
        return fault(where.at(key, c), "is {}, but the data's is {}", declared, actual);
      }
      ++c;
    }
  };
  check(accessor.min, "min", std::less{});
  check(accessor.max, "max", std::greater{});
}

/// Of the first `size` components of every `step`th element from `first`.
void ValueChecker::check_lengths(std::size_t size, std::size_t first, std::size_t step, double tolerance,
                                 const Where& where) {
  const double unit = values_.unit;
  const double least = ((1 - tolerance) * unit) * ((1 - tolerance) * unit);
  const double most = ((1 + tolerance) * unit) * ((1 + tolerance) * unit);
  const double cap = unit == 1 ? Object::unbounded : unit * unit;  // The lowest code also stands for -1.
  for (std::size_t i = first, count = values_.count(); i < count; i += step) {
    double squares = 0;
    for (const double part : std::span(&values_.numbers[i * values_.width], size))
      squares += std::min(part * part, cap);
    if (squares >= least && squares <= most) continue;
    return fault(where, "{} {} has length {:.6}; it must be 1", size == 3 ? "direction" : "rotation", i,
                 std::sqrt(squares) / unit);
  }
}

void ValueChecker::check_indices(const Accessor& accessor, const Where& where) {
  const std::uint64_t vertices = *accessor.demands.vertex_count;
  const std::uint64_t restart = (std::uint64_t{1} << (8 * accessor.component_bytes())) - 1;
  const auto bound = static_cast<double>(std::min(vertices, restart));
  const auto bad = std::ranges::find_if(values_.numbers, [&](double index) { return index >= bound; });
  if (bad == values_.numbers.end()) return;
  const std::ptrdiff_t position = bad - values_.numbers.begin();
  if (*bad >= static_cast<double>(vertices)) {
    fault(where, "index {} is {}, but there are {} vertices", position, *bad, vertices);
  } else {
    fault(where, "index {} is {}, which is reserved for restarting a strip", position, *bad);
  }
}

void ValueChecker::check_times(const Where& where) {
  check_all(where, "key {} is at {} seconds; times cannot be negative",
            [](std::size_t, double time) { return time >= 0; });
  check_all(where, "key {}, at {} seconds, is not later than the one before",
            [&](std::size_t i, double time) { return i == 0 || time > values_.numbers[i - 1]; });
}

void ValueChecker::check_accessor(const Accessor& accessor, const Where& where) {
  const Demands& demands = accessor.demands;
  const bool in_order = accessor.use != Use::vertices || demands.unit_vectors || demands.colors;
  if (!read(accessor, values_, in_order) || !check_sparse_indices(accessor, where)) return;
  const auto is_safe = [](double number) { return std::abs(number) <= largest_safe_number; };
  if (accessor.component == Component::float32 && !std::ranges::all_of(values_.numbers, is_safe)) {
    const auto is_finite = [](double number) { return std::isfinite(number); };
    if (!std::ranges::all_of(values_.numbers, is_finite)) {
      return check_all(where, "element {} holds {}", [&](std::size_t, double number) { return is_finite(number); });
    }
    inspection_.findings.add(enormous, where, "holds a number past {:g}", largest_safe_number);
  }
  check_bounds(accessor, where);

  if (demands.unit_vectors) check_lengths(3, 0, 1, direction_tolerance, where);
  if (demands.unit_vectors && values_.width == 4) {
    check_all(where, "tangent {} has the sign {}; it must be 1 or -1",
              [&](std::size_t i, double) { return i % 4 != 3 || std::abs(values_.scaled(i)) == 1; });
  }
  if (demands.rotations) check_lengths(4, 0, 1, rotation_tolerance, where);
  if (demands.cubic_rotations) check_lengths(4, 1, 3, rotation_tolerance, where);
  if (demands.colors) {
    check_all(where, "colour {} holds {}; it must be from 0 to 1",
              [](std::size_t, double part) { return part >= 0 && part <= 1; });
  }
  if (demands.vertex_count) check_indices(accessor, where);
  if (accessor.use == Use::key_times && accessor.is(Element::scalar, formats::f32)) check_times(where);
  if (accessor.use == Use::binds && accessor.is(Element::mat4, formats::f32)) {
    check_all(where, "matrix {} has {} in its last row, which must be 0, 0, 0, 1",
              [](std::size_t i, double number) { return i % 4 != 3 || number == (i % 16 == 15 ? 1 : 0); });
  }
}

void ValueChecker::check_influences(const Primitive& primitive, std::size_t joint_count, const Where& where) {
  const std::size_t sets = primitive.joints.size();
  if (sets == 0 || sets != primitive.weights.size()) return;
  // Many primitives may share their vertices.
  if (inspection_.profile.whole && !influences_seen_.emplace(primitive.joints, primitive.weights, joint_count).second)
    return;
  std::vector<Values> joints(sets);
  std::vector<Values> weights(sets);
  for (std::size_t set = 0; set < sets; ++set) {
    if (!read(inspection_.accessors[primitive.joints[set]], joints[set])) return;
    if (!read(inspection_.accessors[primitive.weights[set]], weights[set])) return;
  }

  for (std::size_t vertex = 0, count = joints[0].count(); vertex < count; ++vertex) {
    ++vertices_seen_;
    float sum = 0;
    double tolerance = 0;
    for (std::size_t slot = 0; slot < 4 * sets; ++slot) {
      const auto joint = static_cast<std::size_t>(joints[slot / 4].numbers[4 * vertex + slot % 4]);
      const double weight = weights[slot / 4].scaled(4 * vertex + slot % 4);
      if (joint >= joint_count)
        return fault(where, "vertex {} uses joint {}, but its skin has {}", vertex, joint, joint_count);
      if (weight == 0) continue;
      if (weight < 0) return fault(where, "vertex {} has the negative weight {}", vertex, static_cast<float>(weight));
      if (joint >= last_user_.size()) last_user_.resize(joint + 1);
      if (last_user_[joint] == vertices_seen_) return fault(where, "vertex {} uses joint {} twice", vertex, joint);
      last_user_[joint] = vertices_seen_;
      sum = static_cast<float>(sum + weight);
      tolerance += weight_tolerance;
    }
    if (std::abs(sum - 1.0) > tolerance)
      return fault(where, "the weights of vertex {} add up to {}, not 1", vertex, sum);
  }
}

}  // namespace

void check_values(Inspection& inspection) {
  ValueChecker checker(inspection);
  for (std::ptrdiff_t i = 0; const Accessor& accessor : inspection.accessors) {
    checker.check_accessor(accessor, top.at("accessors", i++));
  }
  for (std::ptrdiff_t m = 0; const Mesh& mesh : inspection.meshes) {
    const Where where = top.at("meshes", m++);
    for (std::ptrdiff_t p = 0; const Primitive& primitive : mesh.primitives) {
      checker.check_influences(primitive, mesh.joint_count.value_or(SIZE_MAX), where.at("primitives", p++));
    }
  }
}

}  // namespace gg::contract
