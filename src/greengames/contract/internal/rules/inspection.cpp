#include "greengames/contract/internal/rules/inspection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

namespace gg::contract {
namespace {

constexpr std::array use_names{"nothing",       "vertices",  "indices",    "an image",
                               "bind matrices", "key times", "key values", "sparse values"};

/// In the order of the bits of `formats`.
constexpr std::array components_in_order{Component::int8,   Component::uint8,  Component::int16,
                                         Component::uint16, Component::uint32, Component::float32};
constexpr std::array component_names{"BYTE", "UNSIGNED_BYTE", "SHORT", "UNSIGNED_SHORT", "UNSIGNED_INT", "FLOAT"};

const char* name_of(Use use) { return use_names[static_cast<std::size_t>(use)]; }

unsigned format_of(const Accessor& accessor) {
  const auto position = std::ranges::find(components_in_order, *accessor.component) - components_in_order.begin();
  return 1U << (position + (accessor.normalized ? formats::normalized_shift : 0));
}

std::string describe(Element shape, unsigned format_bits) {
  std::vector<std::string> names;
  for (; format_bits != 0; format_bits &= format_bits - 1) {
    const auto bit = static_cast<unsigned>(std::countr_zero(format_bits));
    names.push_back(fmt::format("{}{}", bit >= formats::normalized_shift ? "normalized " : "",
                                component_names[bit % formats::normalized_shift]));
  }
  return fmt::format("{} of {}", shape_names[static_cast<std::size_t>(shape)], fmt::join(names, " or "));
}

}  // namespace

std::size_t Accessor::components() const {
  constexpr std::array<std::size_t, 7> counts{1, 2, 3, 4, 4, 9, 16};
  return counts[static_cast<std::size_t>(*shape)];
}

std::size_t Accessor::component_bytes() const {
  return *component <= Component::uint8 ? 1 : *component <= Component::uint16 ? 2 : 4;
}

std::size_t Accessor::component_offset(std::size_t index) const {
  if (shape != Element::mat2 && shape != Element::mat3) return index * component_bytes();
  const std::size_t rows = shape == Element::mat2 ? 2 : 3;
  return index / rows * ((rows * component_bytes() + 3) / 4 * 4) + index % rows * component_bytes();
}

std::size_t Accessor::element_bytes() const { return component_offset(components() - 1) + component_bytes(); }

bool Accessor::is(Element wanted, unsigned allowed_formats) const {
  return shape == wanted && component && (format_of(*this) & allowed_formats) != 0;
}

void Inspection::use_view(std::size_t index, Use use, const Where& where) {
  View& view = views[index];
  const auto may_mix = [](Use purpose) { return purpose >= Use::key_times; };
  if (view.use == Use::unused) view.use = use;
  if (view.use != use && !(may_mix(view.use) && may_mix(use))) {
    findings.add(bad_structure, where, "uses buffer view {} for {}, but it is for {}", index, name_of(use),
                 name_of(view.use));
  }
  if (view.stride != 0 && use != Use::vertices) {
    findings.add(bad_structure, where, "uses buffer view {} for {}, but only vertices may have a byteStride", index,
                 name_of(use));
  }
}

Accessor* Inspection::use_accessor(std::optional<std::size_t> index, Use use, const Where& where) {
  if (!index) return nullptr;
  Accessor& accessor = accessors[*index];
  if (accessor.use == Use::unused) accessor.use = use;
  if (accessor.use != use) {
    findings.add(bad_structure, where, "uses accessor {} for {}, but it is for {}", *index, name_of(use),
                 name_of(accessor.use));
  } else if (accessor.view) {
    use_view(*accessor.view, use, where);
  }
  return &accessor;
}

bool Inspection::expect(const Accessor& accessor, Element shape, unsigned allowed_formats, const Where& where) {
  if (accessor.is(shape, allowed_formats)) return true;
  const bool known = accessor.shape && accessor.component;
  findings.add(bad_structure, where, "its accessor holds {}; it must hold {}",
               known ? describe(*accessor.shape, format_of(accessor)) : "an unknown type",
               describe(shape, allowed_formats));
  return false;
}

}  // namespace gg::contract
