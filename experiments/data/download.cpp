#include "experiments/data/download.h"

#include <curl/curl.h>

#include <chrono>
#include <thread>

#include "core/base/error.h"
#include "core/storage/atomic_file.h"
#include "experiments/data/sha256.h"

namespace dyad {
namespace {

constexpr int attempts = 4;

struct Transfer {
  const Observer& observer;
  std::string stage;
  AtomicFile output;
  Sha256 checksum = {};
  /// No exception may pass through libcurl.
  std::exception_ptr fault = {};

  bool attempt(const std::function<void()>& action) {
    try {
      action();
    } catch (...) {
      fault = std::current_exception();
    }
    return !fault;
  }
};

size_t on_bytes(char* bytes, size_t /*one*/, size_t size, void* state) {
  auto& transfer = *static_cast<Transfer*>(state);
  transfer.checksum.add({bytes, size});
  return transfer.attempt([&] { transfer.output.write({bytes, size}); }) ? size : 0;
}

int on_progress(void* state, curl_off_t total, curl_off_t done, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  auto& transfer = *static_cast<Transfer*>(state);
  return transfer.attempt([&] { transfer.observer.progress(transfer.stage, done, total); }) ? 0 : 1;
}

struct Failure {
  std::string cause;
  bool may_pass;
};

std::optional<Failure> try_download(const DataFile& file, const Observer& observer) {
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = handle.get();
  if (curl == nullptr) fail("libcurl cannot start");
  Transfer transfer{observer, "downloading " + file.path.filename().string(), AtomicFile(file.path)};
  curl_easy_setopt(curl, CURLOPT_URL, file.url.c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "dyad");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  const CURLcode result = curl_easy_perform(curl);
  if (transfer.fault) std::rethrow_exception(transfer.fault);
  if (result == CURLE_HTTP_RETURNED_ERROR) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return Failure{fmt::format("the server answered {}", status), status >= 500 || status == 408 || status == 429};
  }
  if (result != CURLE_OK) return Failure{curl_easy_strerror(result), true};
  if (const std::string found = transfer.checksum.finish(); !file.sha256.empty() && found != file.sha256) {
    return Failure{fmt::format("its SHA-256 is {}, not {}", found, file.sha256), false};
  }
  transfer.output.commit();
  return std::nullopt;
}

}  // namespace

void download(const DataFile& file, const Observer& observer) {
  if (!file.url.starts_with("https://") && !file.url.starts_with("http://")) fail("{} is no HTTP address", file.url);
  observer.note("downloading " + file.url);
  for (int attempt = 1;; ++attempt) {
    const std::optional<Failure> failure = try_download(file, observer);
    if (!failure) return;
    if (!failure->may_pass || attempt == attempts) fail("cannot download {}: {}", file.url, failure->cause);
    observer.warn(fmt::format("{}: {}; trying again", file.url, failure->cause));
    std::this_thread::sleep_for(std::chrono::milliseconds(250 << attempt));
  }
}

}  // namespace dyad
