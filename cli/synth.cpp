#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/strings.h"
#include "experiments/data/synthetic_files.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string folder;
  std::string preset = "lshtc1";
  double scale = 1;
  uint64_t seed = 1;
  // 0 for the preset's.
  uint64_t classes = 0;
  uint64_t rows = 0;
  uint64_t test_rows = 0;
  uint64_t terms = 0;
  uint64_t row_terms = 0;
};

void synth(const Arguments& given) {
  Shape shape = Shape::preset(given.preset).scaled(given.scale);
  if (given.classes > 0) shape.classes = given.classes;
  if (given.rows > 0) shape.rows = given.rows;
  if (given.rows > 0) shape.test_rows = (given.rows + 3) / 4;
  if (given.test_rows > 0) shape.test_rows = given.test_rows;
  if (given.terms > 0) shape.terms = given.terms;
  if (given.row_terms > 0) shape.row_terms = given.row_terms;
  const std::filesystem::path folder = given.folder;
  write_synthetic(shape, given.seed, folder / "train.svm", folder / "test.svm", console());
  tell(fmt::format("wrote synthetic train.svm ({}, {}) and test.svm ({}) in {}", count_of(shape.rows, "row"),
                   count_of(shape.classes, "class", "classes"), count_of(shape.test_rows, "row"), given.folder));
}

}  // namespace

void declare_synth(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("synth", "Write seeded long-tailed counts, for measuring time and memory",
                  "dyad synth -o big --preset wiki-100k\ndyad synth -o small --classes 500 --rows 10000 --terms 20000")
      .required("-o,--output", arguments->folder, "the folder for train.svm and test.svm")
      .optional("--preset", arguments->preset, "lshtc1 (the default), dmoz, wiki-small, wiki-50k or wiki-100k")
      .fraction("--scale", arguments->scale, "this share of the preset's classes, rows and terms")
      .number("--classes", arguments->classes, 1, 100'000'000, "in place of the preset's")
      .number("--rows", arguments->rows, 1, no_id - 1, "training rows; a quarter as many test rows go with them")
      .number("--test-rows", arguments->test_rows, 1, no_id - 1, "test rows")
      .number("--terms", arguments->terms, 8, 1'000'000'000, "the size of the vocabulary")
      .number("--row-terms", arguments->row_terms, 1, 10'000, "the mean number of distinct terms in a row")
      .number("--seed", arguments->seed, 0, INT64_MAX, "the seed (default: 1)")
      .threads()
      .action([arguments] { synth(*arguments); });
}

}  // namespace dyad::cli
