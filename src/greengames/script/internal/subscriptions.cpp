#include "greengames/script/internal/subscriptions.hpp"

#include "greengames/core/text.hpp"
#include "greengames/world/refusals.hpp"

namespace gg::script {

Subscription Subscriptions::add(world::Handle piece, Event event, JSValue function, const Schedule& schedule) {
  if (entries_.size() >= max_subscriptions) {
    world::refuse_change(
        "there are " + with_commas(max_subscriptions) + " timers and subscriptions, which is the limit",
        "subscribe once rather than on every tick, and cancel those that are done");
  }
  const Subscription subscription{piece, event, ++last_serial_};
  const world::Tick due = event == Event::timer ? schedule.start + world::ticks_for(schedule.seconds) : 0;
  entries_.emplace(subscription, Entry{JS_DupValue(context_, function), schedule, 0, due});
  return subscription;
}

void Subscriptions::cancel(const Subscription& subscription) {
  if (const auto entry = entries_.extract(subscription)) JS_FreeValue(context_, entry.mapped().function);
}

void Subscriptions::cancel_all(world::Handle piece) {
  for (auto at = entries_.lower_bound({piece}); at != entries_.end() && at->first.piece == piece;) {
    JS_FreeValue(context_, at->second.function);
    at = entries_.erase(at);
  }
}

bool Subscriptions::any(world::Handle piece, Event event) const {
  const auto at = entries_.lower_bound({piece, event});
  return at != entries_.end() && at->first.piece == piece && at->first.event == event;
}

void Subscriptions::for_each(world::Handle piece, Event event, world::Tick tick,
                             const std::function<void(JSValue, const Schedule&)>& visit) {
  const Subscription last{piece, event, last_serial_};
  for (auto at = entries_.lower_bound({piece, event}); at != entries_.end() && at->first <= last;) {
    Entry& entry = at->second;
    if (entry.due > tick) {
      ++at;
      continue;
    }
    const Subscription subscription = at->first;
    const Schedule schedule = entry.schedule;
    const JSValue function = JS_DupValue(context_, entry.function);
    if (!schedule.repeats) {
      cancel(subscription);
    } else if (schedule.seconds > 0) {
      entry.due = schedule.start + world::ticks_for(schedule.seconds * static_cast<double>(++entry.runs + 1));
    }
    visit(function, schedule);
    JS_FreeValue(context_, function);
    at = entries_.upper_bound(subscription);
  }
}

}  // namespace gg::script
