#pragma once

#include <gtest/gtest.h>

#include <string>

#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {

/// A folder with a small data set, in which suites are written and run.
class Harness : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("train.tsv", topic_rows(20, 10, 1, 0.6));
    folder.write("test.tsv", topic_rows(20, 5, 2, 0.6));
  }

  /// `methods` follows the data set's keys, so it may begin with more of them.
  void write_suite(const std::string& top, const std::string& methods) const {
    folder.write("suite.toml", top + "\n[[dataset]]\nname = 'toy'\ntrain = 'train.tsv'\ntest = 'test.tsv'\n" + methods);
  }

  Output run(const std::string& flags = "") const { return folder.run("dyad run suite.toml --out out " + flags); }

  /// The number of trials that a run really ran.
  size_t trials_run(const std::string& flags = "") const {
    const std::string log = "\n" + run(flags).err;
    size_t count = 0;
    for (size_t at = log.find("\n["); at != std::string::npos; at = log.find("\n[", at + 1)) ++count;
    return count;
  }

  Json record(const std::string& method, int seed = 1) const {
    return Json::parse(folder.read("out/records/toy/" + method + "/seed-" + std::to_string(seed) + ".json"));
  }

  static std::string built_in(const std::string& name) { return "[[method]]\nname = '" + name + "'\n"; }

  /// A method that runs the misbehave program with these steps, given as TOML strings.
  static std::string program(const std::string& name, const std::string& train,
                             const std::string& predict = "'answer', '{test}', '{predictions}', 'c0'",
                             const std::string& input = "text") {
    return built_in(name) + "version = '1'\ninput = '" + input + "'\ntrain = ['misbehave', " + train +
           "]\npredict = ['misbehave', " + predict + "]\n";
  }

  /// A method that answers every row with this label, which may hold placeholders.
  static std::string always(const std::string& name, const std::string& label) {
    return program(name, "'a'", "'answer', '{test}', '{predictions}', '" + label + "'");
  }

  /// So many rows of each label.
  static std::string rows_labelled(const std::map<std::string, int>& counts) {
    std::string rows;
    for (const auto& [label, count] : counts) {
      for (int row = 0; row < count; ++row) rows.append(label).append("\ttext\n");
    }
    return rows;
  }

  Folder folder;
};

}  // namespace dyad::testing
