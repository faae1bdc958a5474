#include "experiments/trial/vector_cache.h"

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/encoder/opening.h"
#include "experiments/build_info.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

/// A file is read whole, so this bounds what the cache adds to a trial's memory, and what an interruption loses.
constexpr size_t texts_a_file = 8192;
constexpr const char* extension = ".vectors";

/// One file of the cache.
struct Shard {
  /// Of the texts.
  Array<uint64_t> hashes;
  DenseRows vectors;
  /// For each text, times the threads.
  double seconds = 0;

  static Shard load(const fs::path& path) {
    const ModelReader reader(path);
    Shard shard{reader.array<uint64_t>("hashes"), {reader.array<float>("vectors")}, reader.value<double>("seconds")};
    reader.require(!shard.hashes.empty() && shard.vectors.values.size() % shard.hashes.size() == 0, "vectors");
    shard.vectors.columns = shard.vectors.values.size() / shard.hashes.size();
    return shard;
  }

  void save(const fs::path& folder) const {
    create_directories(folder);
    AtomicFile file(folder / fmt::format("{:016x}{}", hash_items(hashes.span()), extension));
    ModelWriter writer(file);
    writer.put_array("hashes", hashes);
    writer.put_array("vectors", vectors.values);
    writer.put_value("seconds", seconds);
    writer.commit();
  }
};

/// The vectors of some texts, as they are found.
class Gathering {
 public:
  double seconds = 0;

  explicit Gathering(const StringTable& texts) : texts_(texts) {
    for (uint32_t row = 0; row < texts.size(); ++row) missing_.emplace(hash_bytes(texts[row]), row);
  }

  bool is_done() const { return missing_.empty(); }

  void take(const Shard& shard) {
    if (columns_ == 0) columns_ = shard.vectors.columns;
    if (columns_ != shard.vectors.columns) fail("the cached vectors differ in size");
    values_.resize(texts_.size() * columns_);
    for (size_t place = 0; place < shard.hashes.size(); ++place) {
      const auto [first, last] = missing_.equal_range(shard.hashes[place]);
      for (auto entry = first; entry != last; ++entry) {
        std::ranges::copy(shard.vectors[place], &values_[entry->second * columns_]);
        seconds += shard.seconds;
      }
      missing_.erase(first, last);
    }
  }

  Shard encode_more(const Embedder& encoder, const Observer& observer) const {
    std::vector<uint64_t> hashes;
    std::vector<std::string_view> texts;
    for (auto entry = missing_.begin(); entry != missing_.end() && texts.size() < texts_a_file; ++entry) {
      hashes.push_back(entry->first);
      texts.push_back(texts_[entry->second]);
    }
    // The first call opens the encoder, which is no part of what a text costs.
    encoder.embed({}, observer);
    const Stopwatch clock;
    const DenseRows vectors = encoder.embed(StringTable::of(texts), observer);
    return {std::move(hashes), vectors,
            clock.seconds() * static_cast<double>(thread_count()) / static_cast<double>(texts.size())};
  }

  DenseRows finish() && { return {std::move(values_), columns_}; }

 private:
  const StringTable& texts_;
  std::unordered_multimap<uint64_t, uint32_t> missing_;
  std::vector<float> values_;
  size_t columns_ = 0;
};

}  // namespace

VectorCache::VectorCache(const fs::path& folder, const Options& terms, std::shared_ptr<const Embedder> encoder)
    : encoder_(std::move(encoder)) {
  Settings settings = encoder_settings(terms);
  // The checksum says which it is, wherever it lies.
  settings.erase("encoder");
  folder_ = folder / fmt::format("{:016x}", hash_bytes(describe(settings) + build_info().encoder_code));
}

DenseRows VectorCache::embed(const StringTable& texts, const Observer& observer) const {
  if (texts.size() == 0) return encoder_->embed(texts, observer);
  const Stopwatch clock;
  Gathering gathering(texts);
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder_, absent)) {
    if (gathering.is_done() || entry.path().extension() != extension) continue;
    try {
      gathering.take(Shard::load(entry.path()));
    } catch (const Error&) {
      // Its texts are encoded again.
      remove(entry.path(), absent);
    }
  }
  while (!gathering.is_done()) {
    const Shard shard = gathering.encode_more(*encoder_, observer);
    shard.save(folder_);
    gathering.take(shard);
  }
  seconds_of_encoding_ += gathering.seconds / static_cast<double>(thread_count());
  seconds_spent_ += clock.seconds();
  return std::move(gathering).finish();
}

}  // namespace dyad
