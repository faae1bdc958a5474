#include "core/download/download.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/storage/sha256.h"
#include "tests/support/files.h"
#include "tests/support/server.h"

namespace dyad::testing {
namespace {

const std::string rows = "a\tgreen leaf\nb\tdark roast\nc\tpale ale\n";

class Download : public ::testing::Test {
 protected:
  void SetUp() override { setenv("no_proxy", "127.0.0.1", 1); }
  void fetch(const Server& server, const std::string& sha256 = "") const {
    download({folder / "rows", sha256, server.url}, {});
  }

  /// The rows from where the request asks, of which only `most` bytes arrive.
  static std::string from_range(const std::string& request, size_t most = rows.size()) {
    const size_t range = request.find("Range: bytes=");
    const size_t start = range == std::string::npos ? 0 : std::stoul(request.substr(range + 13));
    const std::string rest = rows.substr(start);
    const std::string whole =
        start == 0
            ? reply(200, rest)
            : reply(206, rest, fmt::format("Content-Range: bytes {}-{}/{}\r\n", start, rows.size() - 1, rows.size()));
    return whole.substr(0, whole.size() - rest.size() + most);
  }

  Folder folder;
};

TEST_F(Download, AWebPageIsRefusedByItsTypeOrItsStart) {
  for (const std::string& page :
       {reply(200, "Please log in", "Content-Type: text/html; charset=utf-8\r\n"),
        reply(200, "\n <!DOCTYPE HTML><title>Moved</title>"), reply(200, "<?xml version='1.0'?>\n<HTML>")}) {
    EXPECT_ERROR(fetch(Server({page})), "a web page, not the data");
    EXPECT_TRUE(folder.files().empty());
  }
  EXPECT_ERROR(fetch(Server({reply(200, "")})), "an empty file");
}

TEST_F(Download, TheRightChecksumOutweighsAWrongTypeAndRowsMayHoldTags) {
  fetch(Server({reply(200, rows, "Content-Type: text/html\r\n")}), sha256_of(rows));
  EXPECT_EQ(folder.read("rows"), rows);
  std::filesystem::remove(folder / "rows");
  fetch(Server({reply(200, "web\t<html> is a tag\n")}));
  EXPECT_EQ(folder.files(), std::vector<std::string>{"rows"});
}

TEST_F(Download, GoesOnFromWhereItBrokeAsLongAsItGains) {
  const Server server([](const std::string& request, size_t) { return from_range(request, 8); });
  fetch(server, sha256_of(rows));
  EXPECT_EQ(folder.read("rows"), rows);
  EXPECT_EQ(server.requests, 5U);
}

TEST_F(Download, ALaterRunTakesUpWhatAnEarlierOneLeft) {
  EXPECT_ERROR(fetch(Server({from_range("", 20), reply(404, "")})), "answered 404");
  EXPECT_EQ(folder.read("rows.part"), rows.substr(0, 20));
  const Server server([](const std::string& request, size_t) { return from_range(request, rows.size() - 20); });
  fetch(server);
  EXPECT_EQ(server.requests, 1U);
  EXPECT_EQ(folder.read("rows"), rows);
  EXPECT_EQ(folder.files().size(), 1U);
}

TEST_F(Download, TwoVersionsOfAFileAreNeverSpliced) {
  const std::string older(rows.size(), 'x');
  for (const std::string& first : {reply(200, older + "longer"), reply(200, older, "ETag: \"old\"\r\n"),
                                   reply(200, older, "Last-Modified: Mon, 01 Jan 2024 00:00:00 GMT\r\n")}) {
    fetch(Server([&](const std::string& request, size_t number) {
      return number == 0 ? first.substr(0, first.size() - 20) : from_range(request);
    }));
    EXPECT_EQ(folder.output_of("cat rows*; rm rows"), rows);
  }
}

TEST_F(Download, AStartThatFailsTheChecksumIsDropped) {
  folder.write("rows.part", "stale");
  fetch(Server([](const std::string& request, size_t) { return from_range(request); }), sha256_of(rows));
  EXPECT_EQ(folder.read("rows"), rows);
}

}  // namespace
}  // namespace dyad::testing
