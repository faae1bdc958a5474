#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>

namespace dyad::testing {

inline void on_every_instruction_set(const std::function<void()>& check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace dyad::testing
