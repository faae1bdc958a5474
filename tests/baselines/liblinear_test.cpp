#include "core/linear/liblinear.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "baselines/liblinear/crammer_singer.h"
#include "baselines/liblinear/worker_processes.h"
#include "core/base/error.h"
#include "experiments/data/wordnet.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

/// Writes both sets as tf-idf in LIBSVM's form, and returns the share of test rows on which the two programs agree.
double agreement_with_liblinear(const std::string& train, const std::string& test, const std::string& ours,
                                const std::string& theirs) {
  const Folder folder;
  const Classifier reader = train_on(train, "centroid");
  const auto convert = [&](const std::string& name, const std::string& text) {
    const SparseRows rows = reader.model->weighting().apply(rows_for(reader, text));
    const auto lines = parse_tsv(text);
    std::string file;
    for (size_t index = 0; index < rows.size(); ++index) {
      file += std::to_string(reader.schema.labels.find(lines[index][0]));
      for (size_t entry = 0; entry < rows[index].size(); ++entry) {
        file += fmt::format(" {}:{}", rows[index].ids[entry] + 1, rows[index].values[entry]);
      }
      file += '\n';
    }
    folder.write(name, file);
  };
  convert("train", train);
  convert("test", test);
  const auto pairs = parse_tsv(
      folder.output_of(fmt::format("liblinear-train -q {} train theirs && liblinear-predict -q test theirs answers && "
                                   "dyad train train -o ours --method {} && dyad predict ours test | paste answers -",
                                   theirs, ours)));
  const auto same = std::count_if(pairs.begin(), pairs.end(), [](const auto& pair) { return pair[0] == pair[1]; });
  return static_cast<double>(same) / static_cast<double>(pairs.size());
}

TEST(Liblinear, OurMethodsAgreeWithItsOwnPrograms) {
  if (Folder().run("command -v liblinear-train").status != 0) GTEST_SKIP() << "liblinear-tools is not installed";
  const std::vector<std::pair<std::string, std::string>> settings = {
      {"ova --set prune=0 --set tolerance=1e-4", "-s 1 -B 1 -e 1e-4"},
      {"ova --set prune=0 --set solver=2 --set bias=0 --set C=10", "-s 2 -c 10"},
      {"ova --set prune=0 --set solver=0 --set bias=3", "-s 0 -B 3"},
      {"crammer-singer --set tolerance=1e-4", "-s 4 -e 1e-4"}};
  for (const auto& [ours, theirs] : settings) {
    EXPECT_GE(agreement_with_liblinear(topic_rows(30, 10, 1, 0.6), topic_rows(30, 20, 2, 0.6), ours, theirs), 0.995)
        << ours;
  }
}

TEST(DISABLED_SlowLiblinear, OvaAgreesOnSmallWordnet) {
  const auto parts = make_wordnet(wordnet_folder(), "wordnet-small");
  const double share = agreement_with_liblinear(parts.at("train"), parts.at("test"), "ova --set prune=0", "-s 1 -B 1");
  fmt::print("agreement: {:.2f}%\n", 100 * share);
  EXPECT_GE(share, 0.995);
}

TEST(Ova, PruningKeepsFewerWeights) {
  const std::string rows = topic_rows(30, 10, 1, 0.3);
  const auto kept = [&](const char* threshold) {
    return std::get<int64_t>(fact_of(train_on(rows, "ova", {{"prune", threshold}}), "weights"));
  };
  EXPECT_LT(kept("0.1"), kept("0") / 2);
}

TEST(Ova, EverySolverIsReproducibleOnAnyThreads) {
  const Folder folder;
  folder.write("rows", topic_rows(20, 10, 1, 0.4));
  for (const int solver : {0, 1, 2, 3, 5, 6, 7}) {
    const std::string train = fmt::format("dyad train rows --method ova --set solver={}", solver);
    EXPECT_EQ(folder.run(fmt::format("{0} -o a --threads 1 && {0} -o b --threads 3 && cmp a b", train)).status, 0)
        << solver;
  }
}

TEST(Ova, AtLiblinearsCapItWarnsAndStillWritesTheModel) {
  const Folder folder;
  const Output output = folder.run("dyad train -o model --method ova --set C=1e6 --threads 2 " +
                                   source_file("tests/reference/lp-train.svm"));
  EXPECT_HAS(output.err, "iteration cap");
  EXPECT_HAS(folder.output_of("dyad info model --json"), "\"converged\": false");
}

TEST(Svms, WeightingFollowsTheOptionAndTheValues) {
  const auto weighting = [](const char* rows, const char* option) {
    return std::string(train_on(rows, "ova", {{"weighting", option}}).model->weighting().name());
  };
  EXPECT_EQ(weighting("a 1:2\nb 2:1", "auto"), "tfidf");
  EXPECT_EQ(weighting("a 1:2\nb 2:1", "none"), "none");
  EXPECT_EQ(weighting("a 1:0.5\nb 2:1", "auto"), "none");
  EXPECT_EQ(weighting("a 1:-1\nb 2:1", "auto"), "none");
  EXPECT_EQ(weighting("a 1:0.5\nb 2:1", "tfidf"), "unit length");
}

TEST(CrammerSinger, RefusesWhatWouldOverflowOrNotFit) {
  EXPECT_ERROR(require_room_for_crammer_singer(10, 174'678, 12'294, 10),
               "needs 16.0G of memory, and terms times classes");
  EXPECT_ERROR(require_room_for_crammer_singer(174'678, 10, 12'294, 10),
               "needs 24.0G of memory, and rows times classes");
  const Folder folder;
  const Output output = folder.run("DYAD_MEMORY_LIMIT=1M dyad train -o model --method crammer-singer " +
                                   folder.write("rows", topic_rows(200, 2, 1)));
  EXPECT_EQ(output.status, 3);
  EXPECT_HAS(output.err, "crammer-singer needs 2.");
}

TEST(WorkerProcesses, ADeadWorkerIsAnError) {
  const auto compute = [](size_t item) -> std::string {
    return item == 3 ? throw Error("lost") : std::to_string(item);
  };
  std::string received;
  EXPECT_ERROR(map_in_processes(6, 2, compute, [&](size_t /*item*/, const std::string& result) { received += result; }),
               "worker process died");
  EXPECT_EQ(received, "012");
}

TEST(Liblinear, HandingOverToAnotherSolverIsNoFailureToConverge) {
  const std::string cap = "\nWARNING: reaching max number of iterations\n";
  EXPECT_FALSE(liblinear::tells_of_stopping_short(cap + "Switching to use -s 2\n\n"));
  EXPECT_FALSE(liblinear::tells_of_stopping_short(cap + "Switching to use -s 0\n\n"));
  EXPECT_TRUE(liblinear::tells_of_stopping_short(cap + "Using -s 2 may be faster (also see FAQ)\n\n"));
  EXPECT_TRUE(liblinear::tells_of_stopping_short(cap));
  EXPECT_TRUE(liblinear::tells_of_stopping_short("\nWARNING: reaching max number of Newton iterations\n"));
}

}  // namespace
}  // namespace dyad::testing
