#include <fmt/core.h>
#include <gtest/gtest.h>

#include <mutex>

#include "core/base/strings.h"
#include "core/storage/sha256.h"
#include "tests/support/files.h"
#include "tests/support/server.h"
#include "tests/support/tiny_encoder.h"

namespace dyad::testing {
namespace {

/// A hub on loopback with the one model owner/tiny. Like the real one, it sends the weights on to another address.
class Hub : public ::testing::Test {
 protected:
  std::string answer(const std::string& request) {
    const std::scoped_lock lock(state);
    const std::vector<std::string> words = split(request, ' ');
    const auto headed = [&](const std::string& whole) {
      return words[0] == "HEAD" ? whole.substr(0, whole.find("\r\n\r\n") + 4) : whole;
    };
    if (words[1] == "/store")
      return headed(reply(200, tiny.files.at("model.safetensors") + appended, "ETag: \"other\"\r\n"));
    std::string file = replace_all(words[1], commit, "main");
    const std::string start = "/owner/tiny/resolve/main/";
    if (!file.starts_with(start)) return reply(401, "");
    file.erase(0, start.size());
    if (!tiny.files.contains(file)) return reply(404, "");
    const std::string sum = sha256_of(tiny.files.at(file));
    const std::string version = fmt::format("X-Repo-Commit: {}\r\n", commit);
    if (file == "model.safetensors")
      return reply(302, "", fmt::format("{}X-Linked-Etag: \"{}\"\r\nLocation: /store\r\n", version, sum));
    return headed(reply(200, tiny.files.at(file), fmt::format("{}ETag: W/\"{}\"\r\n", version, sum.substr(0, 40))));
  }

  Output run(const std::string& command) {
    held.unlock();
    Output output = folder.run(fmt::format("unset HF_HUB_CACHE; export HF_HOME=hf HF_HUB_OFFLINE=0 HF_ENDPOINT={}/\n{}",
                                           server.address, command));
    held.lock();
    return output;
  }

  Output train() {
    folder.write("train", TinyEncoder::rows(3, 0, 2, 1));
    return run("dyad train train -o model --encoder owner/tiny");
  }

  /// What follows is the test's, and the server's only while a command runs.
  std::mutex state;
  std::unique_lock<std::mutex> held{state};
  std::string commit = std::string(40, 'c');
  std::string appended;
  TinyEncoder tiny;
  Folder folder;
  Server server{[this](const std::string& request, size_t /*number*/) { return answer(request); }};
};

TEST_F(Hub, ANameIsDownloadedOnceIntoTheStandardCache) {
  const Output first = train();
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_HAS(first.err, "downloading " + server.address + "/owner/tiny/resolve/" + commit + "/model.safetensors");
  const std::string cache = "hf/hub/models--owner--tiny/";
  EXPECT_EQ(folder.read(cache + "refs/main"), commit);
  for (const auto& [name, content] : tiny.files)
    EXPECT_EQ(folder.read(fmt::format("{}snapshots/{}/{}", cache, commit, name)), content);
  const size_t requests = server.requests;
  const std::string model = folder.read("model");
  EXPECT_EQ(train().status, 0);
  EXPECT_EQ(folder.read("model"), model);
  EXPECT_EQ(run("HF_HUB_OFFLINE=1 dyad test model train").status, 0);
  EXPECT_EQ(server.requests, requests);
}

TEST_F(Hub, OnlyTheFlagAsksForADownload) {
  ASSERT_EQ(train().status, 0);
  std::filesystem::remove_all(folder / "hf");
  const size_t requests = server.requests;
  EXPECT_HAS(run("dyad predict model train").err,
             "the model needs the encoder owner/tiny, which is not on this machine");
  EXPECT_EQ(run("dyad info model && dyad train train -o plain").status, 0);
  EXPECT_HAS(run("HF_HUB_OFFLINE=1 dyad predict model train --encoder owner/tiny").err, "HF_HUB_OFFLINE forbids");
  EXPECT_HAS(run("dyad embed train --encoder ./owner/tiny --tokens").err, "neither a folder nor a name");
  EXPECT_EQ(server.requests, requests);
  EXPECT_EQ(run("dyad predict model train --encoder owner/tiny").status, 0);
}

TEST_F(Hub, AnotherArchitectureIsRefusedBeforeItsWeightsAreFetched) {
  tiny.files["config.json"] = R"({"model_type":"roberta"})";
  EXPECT_HAS(train().err, "the architecture 'roberta'");
  EXPECT_EQ(server.requests, 2U);
}

TEST_F(Hub, WhatTheServerOrTheDiskGetsWrongIsRefused) {
  EXPECT_HAS(run("echo a | dyad embed --encoder owner/other --tokens").err, "no public model of that name");
  commit = "../../elsewhere";
  EXPECT_HAS(train().err, "does not say which version");
  commit = std::string(40, 'c');
  appended = "x";
  EXPECT_HAS(train().err, "its SHA-256 is");
  appended = "";
  ASSERT_EQ(train().status, 0);
  std::string weights = tiny.files["model.safetensors"];
  const std::string blob = "hf/hub/models--owner--tiny/blobs/" + sha256_of(weights);
  weights[weights.size() - 4] ^= 1;
  folder.write(blob, weights);
  EXPECT_HAS(train().err, "is damaged: its SHA-256 is not that of the download");
  std::filesystem::remove(folder / blob);
  EXPECT_EQ(train().status, 0);
}

}  // namespace
}  // namespace dyad::testing
