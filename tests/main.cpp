#include <gtest/gtest.h>

#include <cstdlib>

int main(int count, char** arguments) {
  // The same cases on every run; set RC_PARAMS to try others.
  setenv("RC_PARAMS", "seed=1 max_success=100", 0);
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
