#include "tests/support/property.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace dyad::testing {

void for_all(const std::function<bool(Random& random, uint32_t size)>& property) {
  EXPECT_TRUE(rc::check([&] {
    Random random(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>())));
    RC_ASSERT(property(random, *rc::gen::inRange<uint32_t>(0, 101)));
  }));
}

}  // namespace dyad::testing
