#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/storage/sha256.h"
#include "experiments/data/emboss.h"
#include "experiments/data/published_splits.h"
#include "experiments/report/summary.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"
#include "tests/support/server.h"

namespace dyad::testing {
namespace {

std::multiset<std::vector<std::string>> rows_of(const std::string& text) {
  const auto rows = parse_tsv(text);
  return {rows.begin(), rows.end()};
}

TEST(Recipes, NcbiNamesKeepOnlySpellingsThatTellOneTaxon) {
  const Folder folder;
  folder.write("nodes.dmp", "1\t|\t1\t|\n2\t|\t1\t|\n10\t|\t2\t|\n11\t|\t2\t|\n12\t|\t1\t|\n");
  std::string names;
  for (const auto& [node, name, kind] :
       std::vector<std::array<std::string, 3>>{{"1", "root", "scientific name"},
                                               {"2", "Felis", "scientific name"},
                                               {"10", "house  cat", "common name"},
                                               {"10", "House-cat", "synonym"},
                                               {"10", "Felis catus", "scientific name"},
                                               {"10", "Felis catus L.", "synonym"},
                                               {"10", "Linnaeus", "authority"},
                                               {"10", "puss", "common name"},
                                               {"11", "Felis chaus", "scientific name"},
                                               {"11", "Puss", "common name"},
                                               {"11", "felis-catus", "misspelling"},
                                               {"12", "Canis", "scientific name"}})
    names += fmt::format("{}\t|\t{}\t|\t\t|\t{}\t|\n", node, name, kind);
  folder.write("names.dmp", names);
  auto parts = split_synonyms(read_ncbi_names(folder / "."));
  EXPECT_EQ(parts["coded"] + parts["test"], "10\tHouse-cat\n");
  EXPECT_EQ(rows_of(parts["train"]), rows_of(parts["coded"] + "10\tFelis catus\n11\tFelis chaus\n"));
  EXPECT_EQ(
      parts["taxonomy"],
      "code\tparent\tname\tdescription\n1\t\troot\t\n10\t2\tFelis catus\t\n11\t2\tFelis chaus\t\n2\t1\tFelis\t\n");
  folder.write("names.dmp", names + "12\tdog\n");
  EXPECT_ERROR(read_ncbi_names(folder / "."), "names.dmp: line 13: expected 4 fields");
}

TEST(Recipes, TheGeneOntologyGivesLiveTermsAndExactSynonyms) {
  const Folder folder;
  const std::string obo = R"(format-version: 1.2
[Term]
id: GO:1
name: a\{b\}
def: "Said \"so\"." [x:y]
synonym: "same" EXACT []
synonym: "wider EXACT" BROAD []
is_a: GO:2 ! top
is_a: GO:3 ! other

[Term]
id: GO:3
name: gone
synonym: "lost" EXACT []
is_obsolete: true

[Typedef]
id: part_of

[Term]
id: GO:2
name: top)";
  auto parts = split_synonyms(read_gene_ontology(folder.write("go.obo", obo)));
  EXPECT_EQ(parts["coded"] + parts["test"], "GO:1\tsame\n");
  EXPECT_EQ(parts["taxonomy"], "code\tparent\tname\tdescription\nGO:1\tGO:2\ta{b}\tSaid \"so\".\nGO:2\t\ttop\t\n");
  EXPECT_ERROR(read_gene_ontology(folder.write("go.obo", obo + "\ndef: \"open")), "line 23: the quote does not end");
}

TEST(Recipes, ASuiteSaysHowToGetThePackage) {
  const Folder folder;
  EXPECT_HAS(folder.output_of("EMBOSS_DATA=absent dyad run taxonomies --only ncbi-names,knn"),
             "run 'apt-get install emboss-data'");
  folder.write("other/OBO/go.obo", "[Term]\nid: GO:1\nname: one\n");
  EXPECT_HAS(folder.run("EMBOSS_DATA=other dyad data get gene-ontology").err, "another version");
  EXPECT_TRUE(folder.files("cache").empty());
}

TEST(Recipes, AMeloTaskComesFromAMirrorAndItsOriginalsAreChecked) {
  const Folder folder;
  std::string originals;
  for (const auto& [name, content] :
       Settings{{"corpus_elements.tsv", "C2_en_000\tcook\nC1_en_000\t\"baker\nC1_en_001\tbread maker\n"},
                {"queries.tsv", "Q1\thead cook\nQ2\tbaker\n"},
                {"annotations.tsv", "Q2\t0\tC1_en_000\t1\nQ2\t0\tC1_en_001\t1\nQ1\t0\tC2_en_000\t1\n"}}) {
    folder.write("mirror/theirs/" + name, content);
    originals +=
        fmt::format("{{ file = '{}', sha256 = '{}', url = 'http://127.0.0.1:1/' }},", name, sha256_of(content));
  }
  folder.write("catalogue.toml",
               "[[dataset]]\nname = 'jobs'\nsource = 'a test'\ncredit = 'us'\nlicence = 'MIT'\nrecipe = 'melo'\n"
               "train = { file = 'train' }\ntest = { file = 'test' }\noriginals_folder = 'theirs'\noriginals = [" +
                   originals + "]\n");
  const Server server(Server::of_folder(folder / "mirror"));
  const std::string get =
      "no_proxy=127.0.0.1 DYAD_CATALOGUE=catalogue.toml DYAD_MIRROR=" + server.address + " dyad data get jobs";
  folder.output_of(get);
  EXPECT_EQ(folder.read("cache/jobs/train"), "C2\tcook\nC1\t\"baker\nC1\tbread maker\n");
  EXPECT_EQ(folder.read("cache/jobs/test"), "C2\thead cook\nC1\tbaker\n");
  folder.write("cache/theirs/queries.tsv", "Q1\tcook\nQ3\tnew\n");
  EXPECT_HAS(folder.run("rm -r cache/jobs; " + get).err, "queries.tsv: its SHA-256 is");
  EXPECT_ERROR(make_melo(folder / "cache/theirs", {}), "queries.tsv: line 2: annotations.tsv gives no class for 'Q3'");
  folder.write("cache/theirs/corpus_elements.tsv", "id\tname\nC2_en_000\tcook\n");
  EXPECT_ERROR(make_melo(folder / "cache/theirs", {}), "line 1: 'id' is no id of a name");
  EXPECT_EQ(server.requests, 3U);
}

TEST(Recipes, IntentsPairLabelsAndTextsByLine) {
  const Folder folder;
  for (const std::string part : {"train_5", "valid", "test"}) {
    folder.write(part + "/label", "pay\r\nstop\r\n");
    folder.write(part + "/seq.in", part + " one\ntwo");
  }
  EXPECT_EQ(make_intents(folder / ".", "train_5")["heldout"], "pay\tvalid one\nstop\ttwo\n");
  folder.write("test/label", "pay\n");
  EXPECT_ERROR(make_intents(folder / ".", "train_5"), "1 label for 2 texts");
}

TEST(Recipes, CookingComesByHandAndIsSplitByLine) {
  const Folder folder;
  EXPECT_HAS(folder.run("dyad data get cooking").err,
             "put cooking.stackexchange.txt.xz in " + (folder / "cache/samples"));
  EXPECT_EQ(split_lines(folder.write("all", "a\nb\nc\n"), 2), (Settings{{"train", "a\nb\n"}, {"test", "c\n"}}));
}

TEST(DISABLED_SlowRecipes, EmbossGivesTheKnownChecksums) {
  const Folder folder;
  folder.output_of("dyad data get ncbi-names && dyad data get gene-ontology");
  EXPECT_EQ(sha256_of_file(folder / "cache/ncbi-names/train.tsv"),
            "681203f5ab1a39320f396cdcd9c8a8d2bf8ffb848cdcf322723cd2c0847ee4ac");
  EXPECT_EQ(sha256_of_file(folder / "cache/gene-ontology/taxonomy.tsv"),
            "069de95667be46404306a498d49a063f38257daba24309d4af7d2b9800778392");
}

TEST(DISABLED_SlowRecipes, MelosBaselinesAreRepeatedFromTheOriginals) {
  if (real_corpora().empty()) GTEST_SKIP() << "DYAD_CORPORA is not set";
  const Folder folder;
  const Server server(Server::of_folder(real_corpora()));
  folder.output_of("export no_proxy=127.0.0.1 DYAD_MIRROR=" + server.address +
                   "; dyad run melo --only char_tf_idf,word_tf_idf && dyad data get banking77 && "
                   "dyad data get intents-hwu64-5 && dyad data get intents-banking77-10");
  size_t repeated = 0;
  for (const Summary& row : summarise(load_results(folder / "out/melo"))) {
    if (row.status == status::no_data) continue;
    EXPECT_NEAR(100 * row.figures.at("accuracy").mean, std::stod(row.published.at("accuracy")), 0.1) << row.dataset;
    ++repeated;
  }
  EXPECT_GE(repeated, 16U);
}

}  // namespace
}  // namespace dyad::testing
