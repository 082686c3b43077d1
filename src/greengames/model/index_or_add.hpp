#pragma once

#include <algorithm>
#include <vector>

namespace gg {

/// Where `item` is in `items`, which gains it at the end if it is new. It searches, so it is for short lists.
template <class Item>
int index_or_add(std::vector<Item>& items, Item item) {
  const auto index = std::ranges::find(items, item) - items.begin();
  if (index == std::ssize(items)) items.push_back(std::move(item));
  return static_cast<int>(index);
}

}  // namespace gg
