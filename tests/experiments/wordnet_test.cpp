#include "experiments/data/wordnet.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/storage/sha256.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

TEST(Wordnet, TheRecipeGivesTheKnownChecksums) {
  if (!std::filesystem::exists(wordnet_folder() / "data.noun")) GTEST_SKIP() << "wordnet-base is not installed";
  const auto parts = make_wordnet(wordnet_folder(), "wordnet");
  EXPECT_EQ(sha256_of(parts.at("train")), "afc45c60eeedca139e89f2a382ade9b6b52d3def2fc9a515ce98f47b2dc3f980");
  EXPECT_EQ(sha256_of(parts.at("heldout")), "9069d8a3b9da2ec3b26b3823cad0c54757209ce2efeddded343759111b149c6f");
  EXPECT_EQ(sha256_of(parts.at("test")), "dd89ce41e8ff845a5b680dad661e49c75659642a60111e2be89806fddedd927a");
}

TEST(Wordnet, ImpossibleCountsNeitherHangNorCrash) {
  const Folder folder;
  std::string lines;
  for (int line = 0; line < 1000; ++line) lines += "00000010 03 n 01 a 0 2000000000 | b\n";
  for (const char* name : {"data.noun", "data.verb"}) folder.write(name, lines);
  EXPECT_EQ(make_wordnet(folder / ".", "wordnet")["train"], "");
  folder.write("data.verb", "00000020 03 v -1 a 0 000 | b\n");
  EXPECT_ERROR(make_wordnet(folder / ".", "wordnet"), "data.verb: line 1: this is no WordNet synset");
}

}  // namespace
}  // namespace dyad::testing
