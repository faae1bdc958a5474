#include "core/base/error.h"
#include "core/storage/sha256.h"
#include "tests/support/harness.h"
#include "tests/support/server.h"

namespace dyad::testing {
namespace {

const std::string rows = "a\tgreen leaf\nb\tdark roast\n";

Output with_catalogue(const Folder& folder, const std::string& url, const std::string& command, int classes = 2) {
  const std::string file =
      fmt::format("{{ file = 'rows.tsv', rows = 2, sha256 = '{}', url = '{}' }}", sha256_of(rows), url);
  folder.write("catalogue.toml",
               fmt::format("[[dataset]]\nname = 'toy'\nsource = 'a test'\ncredit = 'us'\nlicence = 'MIT'\n"
                           "classes = {1}\ntrain = {0}\ntest = {0}\n",
                           file, classes));
  return folder.run("export no_proxy=127.0.0.1 DYAD_CATALOGUE=catalogue.toml; " + command);
}

TEST(Catalogue, ADownloadSurvivesPassingFaultsAndHappensOnce) {
  const Folder folder;
  Server server({reply(503, "busy"), reply(200, rows).substr(0, 70), reply(200, rows)});
  EXPECT_HAS(with_catalogue(folder, server.url, "dyad data list").out, "download");
  folder.write("suite.toml", "[[dataset]]\nname = 'toy'\n[[method]]\nname = 'centroid'\n");
  EXPECT_HAS(with_catalogue(folder, server.url, "dyad run suite.toml").out, "100.0");
  EXPECT_EQ(folder.read("cache/toy/rows.tsv"), rows);
  EXPECT_HAS(with_catalogue(folder, server.url, "dyad data stats toy").out, "train\t2\t2\t4\t2.0\t1\t1\t1\n");
  EXPECT_HAS(with_catalogue(folder, server.url, "dyad data get toy", 3).err,
             "it has 2 classes, but the catalogue says 3");
  EXPECT_EQ(server.requests, 3U);
}

TEST(Catalogue, AWrongOrAbsentDownloadLeavesNoFile) {
  for (const auto& [answer, message] :
       {std::pair{reply(200, "other"), "its SHA-256 is"}, {reply(404, "gone"), "answered 404"}}) {
    const Folder folder;
    Server server({answer});
    const Output output = with_catalogue(folder, server.url, "dyad data get toy");
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.err, message);
    EXPECT_EQ(server.requests, 1U);
    EXPECT_TRUE(folder.files("cache").empty());
  }
}

TEST(Catalogue, DataFetchedByHandSaysWhatToPutWhereAndIsChecked) {
  const Folder folder;
  EXPECT_HAS(folder.run("dyad data get uscode").err,
             "put test.tsv.xz and train.tsv.xz in " + (folder / "cache/uscode"));
  folder.write("cache/uscode/train.tsv.xz", rows);
  folder.write("cache/uscode/test.tsv.xz", rows);
  EXPECT_HAS(folder.run("dyad data get uscode").err, "but the catalogue has");
  EXPECT_HAS(folder.run("DYAD_DATA= XDG_CACHE_HOME=$PWD/xdg dyad data list").err, folder / "xdg/dyad");
}

TEST(Catalogue, MakesASetFromAnLshtcArchive) {
  const Folder folder;
  std::string lines;
  for (int line = 1; line <= 400; ++line)
    lines += fmt::format("{}, {} 0:{} {}:2 9:1\n", line % 10, 10 + line % 7, line, 100 + line);
  folder.write("inner/train.txt", lines);
  folder.output_of("tar czf packed inner && cmake -E tar cf zipped --format=zip inner");
  for (const char* archive : {"packed", "zipped"}) {
    const Server server({reply(200, folder.read(archive))});
    const auto get = [&](int classes) {
      folder.write(
          "catalogue.toml",
          fmt::format("[[dataset]]\nname = 'toy{0}'\nsource = 'a test'\ncredit = 'us'\nlicence = 'MIT'\nclasses = "
                      "{0}\nsample_classes = true\narchive = {{ file = '{1}', url = '{2}' }}\n"
                      "train = {{ file = 'train', rows = 300 }}\ntest = {{ file = 'test', rows = 100 }}\n",
                      classes, archive, server.url));
      return folder.run(
          fmt::format("DYAD_DATA={0}-data DYAD_CATALOGUE=catalogue.toml dyad data get toy{1}", archive, classes));
    };
    const auto count = [&](const std::string& command) {
      return std::stoi(folder.output_of(fmt::format("cd {}-data && {} | wc -l", archive, command)));
    };
    EXPECT_HAS(get(17).err, "so it is not the published split");
    EXPECT_EQ(count("cat toy17/*"), 800);
    EXPECT_NEAR(count("cat toy17/test"), 200, 50);
    EXPECT_EQ(count("sed -n '/ 0:/p' toy17/*"), 0);
    EXPECT_EQ(count("for part in toy17/*; do cut -d' ' -f3 $part | sort -u; done | sort | uniq -d"), 0);
    EXPECT_EQ(get(5).status, 0);
    EXPECT_EQ(count("cut -d' ' -f1 toy5/* | sort -u"), 5);
    EXPECT_HAS(get(18).err, "too few to draw 18");
    EXPECT_EQ(server.requests, 1U);
  }
}

}  // namespace
}  // namespace dyad::testing
