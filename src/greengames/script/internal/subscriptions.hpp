#pragma once

#include <quickjs.h>

#include <functional>
#include <map>

#include "greengames/script/limits.hpp"
#include "greengames/world/entities.hpp"

namespace gg::script {

enum class Event : std::uint8_t { timer, touch, parting, clip_end, press, release, scene };

struct Subscription {
  world::Handle piece = world::nobody;  ///< Or a character. Timers, actions and scenes have none.
  Event event = Event::timer;
  std::int64_t serial = 0;

  auto operator<=>(const Subscription&) const = default;
};

/// When a timer runs. Its runs are counted from its start, so that rounding to ticks does not add up.
struct Schedule {
  world::Tick start = 0;
  double seconds = 0;  ///< With zero, it runs on every tick.
  bool repeats = true;
  bool takes_tick_length = false;  ///< As its argument.
  std::size_t action = 0;          ///< Of a press or a release.
};

/// The functions that a script has asked to be called, in creation order.
class Subscriptions {
 public:
  explicit Subscriptions(JSContext* context) : context_(context) {}

  /// Throws a `Refusal` past `max_subscriptions`.
  Subscription add(world::Handle piece, Event event, JSValue function, const Schedule& schedule = {});
  void cancel(const Subscription& subscription);
  void cancel_all(world::Handle piece);
  [[nodiscard]] bool any(world::Handle piece, Event event) const;

  /// Visits the subscriptions that are due. A visit may add or cancel any; those that it adds wait for the next time.
  void for_each(world::Handle piece, Event event, world::Tick tick,
                const std::function<void(JSValue function, const Schedule&)>& visit);

 private:
  struct Entry {
    JSValue function;
    Schedule schedule;
    std::int64_t runs = 0;
    world::Tick due = 0;
  };

  JSContext* context_;
  std::map<Subscription, Entry> entries_;
  std::int64_t last_serial_ = 0;
};

}  // namespace gg::script
