#include "core/download/download.h"

#include <curl/curl.h>

#include <chrono>
#include <thread>

#include "core/base/error.h"
#include "core/base/interrupts.h"
#include "core/base/strings.h"
#include "core/download/partial_file.h"
#include "core/input/encoding.h"
#include "core/storage/sha256.h"

namespace dyad {
namespace {

/// In a row, without a byte gained.
constexpr int attempts = 4;

namespace http {
constexpr long partial_content = 206;
constexpr long timeout = 408;
constexpr long range_not_satisfiable = 416;
constexpr long too_many_requests = 429;
constexpr long first_server_error = 500;
}  // namespace http

struct Failure {
  std::string cause;
  bool may_pass;
};

/// What every request has in common.
class Request {
 public:
  explicit Request(const std::string& url) {
    if (!url.starts_with("https://") && !url.starts_with("http://")) fail("{} is no HTTP address", url);
    if (!curl_) fail("libcurl cannot start");
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_USERAGENT, "dyad");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_CONNECTTIMEOUT, 30L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 60L);
  }

  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle(), option, value);
  }

  long status() const {
    long code = 0;
    curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &code);
    return code;
  }

  CURL* handle() const { return curl_.get(); }

 private:
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

void add_header(std::string_view line, Settings& headers) {
  const std::string name = ascii_lower(take_until(line, ':'));
  headers[name] = trim(line);
}

size_t keep_header(char* bytes, size_t /*one*/, size_t size, void* headers) noexcept {
  add_header({bytes, size}, *static_cast<Settings*>(headers));
  return size;
}

/// One request, for all that the partial file lacks.
class Transfer : Request {
 public:
  Transfer(const RemoteFile& file, const PartialFile& part, const Observer& observer)
      : Request(file.url), file_(file), part_(part), observer_(observer), start_(part.size()) {
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_WRITEFUNCTION, on_bytes);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_XFERINFOFUNCTION, on_progress);
    set(CURLOPT_XFERINFODATA, this);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_HEADERFUNCTION, on_header);
    set(CURLOPT_HEADERDATA, this);
    if (start_ > 0) set(CURLOPT_RANGE, fmt::format("{}-", start_).c_str());
  }

  std::optional<Failure> run() {
    const CURLcode result = curl_easy_perform(handle());
    if (fault_) std::rethrow_exception(fault_);
    if (has_changed_) {
      part_.clear();
      return Failure{"it has changed since the download began", true};
    }
    if (result == CURLE_HTTP_RETURNED_ERROR) return refusal();
    if (result != CURLE_OK) return Failure{curl_easy_strerror(result), result != CURLE_COULDNT_RESOLVE_HOST};
    const std::string flaw = find_flaw();
    if (flaw.empty()) return std::nullopt;
    part_.clear();
    // The fault may lie in the bytes that were kept.
    return Failure{flaw, status() == http::partial_content};
  }

 private:
  Failure refusal() const {
    const long code = status();
    const bool must_restart = start_ > 0 && code == http::range_not_satisfiable;
    if (must_restart) part_.clear();
    return {fmt::format("the server answered {}", code), must_restart || code >= http::first_server_error ||
                                                             code == http::timeout || code == http::too_many_requests};
  }

  /// A login or a "moved" page comes with the status of success, and not always with its own type.
  bool is_web_page() const {
    constexpr size_t head_bytes = 256;
    const char* type = nullptr;
    curl_easy_getinfo(handle(), CURLINFO_CONTENT_TYPE, &type);
    std::string text;
    Decoder("", "").append_lines(part_.first_bytes(head_bytes), text);
    const std::string head = ascii_lower(trim(text));
    const bool has_page_tag = head.find("<html") != std::string::npos || head.starts_with("<!doctype html");
    return (type != nullptr && ascii_lower(type).find("html") != std::string::npos) ||
           (head.starts_with('<') && has_page_tag);
  }

  std::string find_flaw() const {
    const std::string found = file_.sha256.empty() ? "" : sha256_of_file(part_.path());
    if (!found.empty() && found == file_.sha256) return "";
    if (is_web_page()) return "the server sent a web page, not the data";
    if (part_.size() == 0) return "the server sent an empty file";
    return found.empty() ? "" : fmt::format("its SHA-256 is {}, not {}", found, file_.sha256);
  }

  /// No exception may pass through libcurl.
  bool attempt(const std::function<void()>& action) {
    try {
      action();
    } catch (...) {
      fault_ = std::current_exception();
    }
    return !fault_;
  }

  void note_header(std::string_view line) {
    // A redirect has headers of its own.
    if (line.starts_with("HTTP/")) headers_.clear();
    add_header(line, headers_);
  }

  /// The whole file's length, tag and date, as far as the server gives them.
  std::string version() {
    const std::string& range = headers_["content-range"];
    const std::string length = range.empty() ? headers_["content-length"] : range.substr(range.rfind('/') + 1);
    return fmt::format("{} {} {}", length, headers_["etag"], headers_["last-modified"]);
  }

  void begin() {
    if (status() == http::partial_content) {
      // Where there is a checksum, it will tell.
      has_changed_ = file_.sha256.empty() && version() != part_.version();
      return;
    }
    // The whole file is coming, as it does from a server that serves no ranges.
    part_.clear();
    part_.set_version(version());
    start_ = 0;
  }

  void take(std::string_view bytes) {
    if (!std::exchange(has_begun_, true)) begin();
    if (!has_changed_) part_.append(bytes);
  }

  void tell_progress(uint64_t done, uint64_t total) const {
    throw_if_interrupted();
    const std::string name = std::filesystem::path(file_.url.substr(0, file_.url.find('?'))).filename();
    observer_.progress("downloading " + name, start_ + done, total == 0 ? 0 : start_ + total);
  }

  static size_t on_bytes(char* bytes, size_t /*one*/, size_t size, void* state) {
    auto& transfer = *static_cast<Transfer*>(state);
    return transfer.attempt([&] { transfer.take({bytes, size}); }) && !transfer.has_changed_ ? size : 0;
  }

  static size_t on_header(char* bytes, size_t /*one*/, size_t size, void* state) {
    auto& transfer = *static_cast<Transfer*>(state);
    return transfer.attempt([&] { transfer.note_header({bytes, size}); }) ? size : 0;
  }

  static int on_progress(void* state, curl_off_t total, curl_off_t done, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
    auto& transfer = *static_cast<Transfer*>(state);
    return transfer.attempt([&] { transfer.tell_progress(done, total); }) ? 0 : 1;
  }

  const RemoteFile& file_;
  const PartialFile& part_;
  const Observer& observer_;
  size_t start_;
  Settings headers_;
  bool has_begun_ = false;
  bool has_changed_ = false;
  std::exception_ptr fault_;
};

}  // namespace

Reply ask_about(const std::string& url) {
  Reply reply;
  Request request(url);
  request.set(CURLOPT_NOBODY, 1L);
  request.set(CURLOPT_HEADERFUNCTION, keep_header);
  request.set(CURLOPT_HEADERDATA, &reply.headers);
  if (const CURLcode result = curl_easy_perform(request.handle()); result != CURLE_OK)
    fail("cannot reach {}: {}", url, curl_easy_strerror(result));
  reply.status = request.status();
  return reply;
}

void download(const RemoteFile& file, const Observer& observer) {
  const PartialFile part(file.path, observer);
  // Another run may have fetched it meanwhile.
  if (exists(file.path)) return;
  observer.note("downloading " + file.url);
  size_t furthest = part.size();
  for (int attempt = 1;; ++attempt) {
    const std::optional<Failure> failure = Transfer(file, part, observer).run();
    if (!failure) return part.commit();
    if (part.size() > furthest) attempt = 1;
    furthest = std::max(furthest, part.size());
    if (!failure->may_pass || attempt == attempts) fail("cannot download {}: {}", file.url, failure->cause);
    observer.warn(fmt::format("{}: {}; trying again", file.url, failure->cause));
    std::this_thread::sleep_for(std::chrono::milliseconds(250 << attempt));
  }
}

}  // namespace dyad
