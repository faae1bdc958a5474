#include "core/data/class_table.h"

#include <gtest/gtest.h>

#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Classes = std::vector<ClassInfo>;

TEST(ClassTable, FindsNamesAndParentsByCode) {
  const ClassTable table(Classes{{"11", "Tea", "From leaves", "1"}, {"1", "Drinks"}});
  EXPECT_EQ(table.name_of("11"), "Tea");
  EXPECT_EQ(table.name_of("12"), "");
  EXPECT_EQ(table.parent(table.find("11")), table.find("1"));
  EXPECT_EQ(table.parent(table.find("1")), no_id);
}

TEST(ClassTable, NamesWhatIsWrongWithAList) {
  EXPECT_ERROR(ClassTable(Classes{{"a"}, {"b"}, {"a"}}), "'a' is listed twice");
  EXPECT_ERROR(ClassTable(Classes{{"a", "", "", "z"}}), "parent 'z', which is not listed");
  EXPECT_ERROR(ClassTable(Classes{{"a"}, {""}}), "empty code");
  EXPECT_ERROR(ClassTable(Classes{{"a", "", "", "b"}, {"b", "", "", "b"}}), "'b' is its own ancestor");
}

TEST(ClassTable, RefusesJustThoseListsInWhichAClimbNeverEnds) {
  for_all([](Random& random, uint32_t size) {
    // The place `size` stands for the top.
    std::vector<size_t> parents(size);
    Classes classes;
    for (size_t& parent : parents) {
      parent = random.below(3) == 0 ? size : random.below(size);
      classes.push_back({std::to_string(classes.size()), "", "", parent == size ? "" : std::to_string(parent)});
    }
    const bool all_end = std::ranges::all_of(parents, [&](size_t place) {
      for (size_t step = 0; step < size && place != size; ++step) place = parents[place];
      return place == size;
    });
    return all_end == (error_of([&] { return ClassTable(classes); }) == "no error");
  });
}

}  // namespace
}  // namespace dyad::testing
