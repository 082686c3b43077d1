#include "greengames/fbx/internal/faults.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/invariants.hpp"

namespace gg::fbx {

void refuse_damaged(const std::string& cause, int line) {
  throw Refusal(Code::damaged_fbx, {.line = line}, "damaged FBX file: " + cause,
                "copy or download the file again, or export it again from the program that made it");
}

void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) {
  if (count > limit) check_source_limit(count, limit, what, {});
}

void Allowance::spend(std::uint64_t amount) const {
  if (amount <= limit_ && spent_.fetch_add(amount, std::memory_order_relaxed) + amount <= limit_) return;
  throw Refusal(Code::source_too_large, {},
                "it needs more " + std::string(what_) + " than the " + with_commas(limit_) +
                    " that an FBX file of its size may have",
                "export a smaller part of it, or reduce it in the program that made it");
}

}  // namespace gg::fbx
