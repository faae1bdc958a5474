#include "core/encoder/hub.h"

#include <locale>

#include "core/base/environment.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/download/download.h"
#include "core/storage/atomic_file.h"
#include "core/storage/sha256.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

/// Of hexadecimal digits. Commits and small files are named by SHA-1, and large files by SHA-256.
constexpr size_t sha1_length = 40;
constexpr size_t sha256_length = 64;
constexpr long http_ok = 200;
constexpr long http_not_found = 404;

bool is_hash(std::string_view text, size_t length) {
  return text.size() == length && text.find_first_not_of("0123456789abcdef") == text.npos;
}

std::string full_name(const std::string& name) {
  return name.find('/') == name.npos ? "sentence-transformers/" + name : name;
}

fs::path cache_of(const std::string& name) {
  const std::string home = environment("HOME");
  const std::string all_caches = environment("XDG_CACHE_HOME", home + "/.cache");
  std::string cache = environment("HF_HUB_CACHE", environment("HF_HOME", all_caches + "/huggingface") + "/hub");
  if (cache.starts_with("~/")) cache.replace(0, 1, home);
  return fs::absolute(cache) / ("models--" + replace_all(full_name(name), "/", "--"));
}

/// Downloads the files of one commit: that which `main` names at the first request.
class Fetcher {
 public:
  Fetcher(const std::string& name, const Observer& observer)
      : name_(name), cache_(cache_of(name)), observer_(observer) {}

  std::optional<fs::path> find(const std::string& file) {
    if (!commit_.empty() && exists(in_snapshot(file))) return in_snapshot(file);
    Reply reply = ask_about(address_of(file));
    if (reply.status == http_not_found && !commit_.empty()) return std::nullopt;
    if (reply.status != http_ok) {
      fail("there is no folder {}, and no public model of that name: {} answered {}", excerpt(name_), address_of(file),
           reply.status);
    }
    if (commit_.empty()) commit_ = reply.headers["x-repo-commit"];
    std::string tag = reply.headers[reply.headers.contains("x-linked-etag") ? "x-linked-etag" : "etag"];
    tag = replace_all(replace_all(tag, "W/", ""), "\"", "");
    // Both become names of files.
    if (!is_hash(commit_, sha1_length) || !(is_hash(tag, sha1_length) || is_hash(tag, sha256_length)))
      fail("the server does not say which version of {} it has, as a hub does; see HF_ENDPOINT", file);
    const fs::path blob = cache_ / "blobs" / tag;
    download({blob, tag.size() == sha256_length ? tag : "", address_of(file)}, observer_);
    link(blob, in_snapshot(file));
    // The weights come last, so `main` never names a model that is not whole.
    if (file == weights_file) {
      create_directories(cache_ / "refs");
      write_file(cache_ / "refs/main", commit_);
    }
    return in_snapshot(file);
  }

 private:
  fs::path in_snapshot(const std::string& file) const { return cache_ / "snapshots" / commit_ / file; }

  std::string address_of(const std::string& file) const {
    std::string hub = environment("HF_ENDPOINT", "https://huggingface.co");
    if (hub.ends_with('/')) hub.pop_back();
    return fmt::format("{}/{}/resolve/{}/{}", hub, full_name(name_), commit_.empty() ? "main" : commit_, file);
  }

  static void link(const fs::path& blob, const fs::path& name) {
    create_directories(name.parent_path());
    std::error_code error;
    create_symlink(blob.lexically_relative(name.parent_path()), name, error);
    // Another run may have made the link; and some file systems have none.
    if (!exists(name)) write_file(name, read_file(blob));
  }

  std::string name_;
  fs::path cache_;
  const Observer& observer_;
  std::string commit_;
};

}  // namespace

bool is_hub_name(std::string_view name) {
  const auto is_allowed = [](char c) {
    return std::isalnum(c, std::locale::classic()) || c == '-' || c == '_' || c == '.';
  };
  const auto is_part = [&](const std::string& part) {
    return !part.empty() && part[0] != '.' && std::ranges::all_of(part, is_allowed);
  };
  const std::vector<std::string> parts = split(name, '/');
  return !parts.empty() && parts.size() <= 2 && !name.ends_with('/') && std::ranges::all_of(parts, is_part);
}

std::optional<EncoderFiles> find_in_cache(const std::string& name) {
  const fs::path cache = cache_of(name);
  if (std::error_code absent; !is_regular_file(cache / "refs/main", absent)) return std::nullopt;
  EncoderFiles files = EncoderFiles::in(cache / "snapshots" / trim(read_file(cache / "refs/main")), name);
  // Other clients fetch only what they need.
  for (const char* file : {"config.json", "modules.json", "tokenizer.json", weights_file}) {
    if (!files.find(file)) return std::nullopt;
  }
  return files;
}

EncoderFiles fetch_from_hub(const std::string& name, const Observer& observer) {
  const std::string offline = ascii_lower(environment("HF_HUB_OFFLINE"));
  if (offline == "1" || offline == "true" || offline == "yes" || offline == "on") {
    fail("the encoder {} is no folder, {} lacks {} or its safetensors, and HF_HUB_OFFLINE forbids a download", name,
         cache_of(name).parent_path().native(), full_name(name));
  }
  return {name, [fetcher = std::make_shared<Fetcher>(name, observer)](const std::string& file) {
            return fetcher->find(file);
          }};
}

void require_as_downloaded(const fs::path& file) {
  const fs::path blob = canonical(file);
  if (is_hash(blob.filename().native(), sha256_length) && sha256_of_file(blob) != blob.filename())
    fail("{} is damaged: its SHA-256 is not that of the download; delete it to have it fetched again", blob.native());
}

}  // namespace dyad
