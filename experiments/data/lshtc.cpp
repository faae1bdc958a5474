#include "experiments/data/lshtc.h"

#include <archive.h>
#include <archive_entry.h>

#include <deque>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/byte_source.h"
#include "core/input/limits.h"
#include "core/input/term_reader.h"
#include "core/storage/atomic_file.h"
#include "experiments/process/temporary_folder.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

/// libarchive does not compare gzip's checksum.
void read_through(const fs::path& packed) {
  ByteSource source(packed);
  for (std::string piece; source.append_to(piece, size_t{1} << 16);) piece.clear();
}

/// Only this one member is read, and never to a path that the archive names.
void unpack_training_file(const fs::path& packed, const fs::path& path) {
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
  archive* reader = owner.get();
  archive_read_support_filter_gzip(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_zip(reader);
  const auto check = [&](la_ssize_t status) {
    const char* cause = archive_error_string(reader);
    if (status < 0) fail("{}: cannot unpack it: {}", packed.native(), cause == nullptr ? "bad data" : cause);
    return status;
  };
  check(archive_read_open_filename(reader, packed.c_str(), 1 << 16));
  for (archive_entry* entry = nullptr; check(archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;) {
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr || fs::path(name).filename() != "train.txt") continue;
    AtomicFile file(path);
    std::string buffer(size_t{1} << 16, '\0');
    for (uint64_t left = limits::decompressed_bytes(file_size(packed));
         const size_t size = check(archive_read_data(reader, buffer.data(), buffer.size())); left -= size) {
      if (size > left) fail("{}: it unpacks to over 500 times its size", packed.native());
      file.write({buffer.data(), size});
    }
    if (archive_filter_code(reader, 0) == ARCHIVE_FILTER_GZIP) read_through(packed);
    return file.commit();
  }
  fail("{}: it holds no train.txt", packed.native());
}

/// A line with several labels comes once for each.
void for_each_row(const fs::path& path, const Observer& observer,
                  const std::function<void(const InputRecord&, std::span<const TermEntry>)>& visit) {
  RecordSource source({path});
  read_blocks(source, Options(term_option_specs(), {{"drop_feature_zero", "true"}}), {.progress = observer.progress},
              [&](const TermBlock& block) {
                return [&] {
                  for (size_t row = 0; row < block.records.size(); ++row) visit(block.records[row], block.row(row));
                };
              });
}

using Labels = std::set<std::string, std::less<>>;

Labels choose_classes(const DatasetSpec& dataset, const fs::path& rows, const Observer& observer) {
  Labels all;
  for_each_row(rows, observer, [&](const InputRecord& record, auto /*terms*/) { all.emplace(record.label); });
  if (!dataset.samples_classes) return all;
  if (all.size() < dataset.classes)
    fail("{}: it has {}, too few to draw {} from", dataset.archive->path.native(),
         count_of(all.size(), "class", "classes"), dataset.classes);
  std::vector<std::string> drawn(all.begin(), all.end());
  Random(1).shuffle(drawn);
  drawn.resize(dataset.classes);
  return {drawn.begin(), drawn.end()};
}

}  // namespace

void make_from_lshtc(const DatasetSpec& dataset, const Observer& observer) {
  const fs::path& packed = dataset.archive->path;

  const TemporaryFolder scratch(packed.parent_path());
  const fs::path rows = scratch.path() / "train.txt";
  unpack_training_file(packed, rows);
  const Labels kept = choose_classes(dataset, rows, observer);

  std::deque<AtomicFile> files;
  std::vector<uint64_t> ends;
  for (const auto& [part, file] : dataset.files) {
    create_directories(file.path.parent_path());
    files.emplace_back(file.path);
    ends.push_back((ends.empty() ? 0 : ends.back()) + std::max<uint64_t>(file.rows, 1));
  }
  for_each_row(rows, observer, [&](const InputRecord& record, std::span<const TermEntry> terms) {
    if (!kept.contains(record.label)) return;
    std::string line(record.label);
    for (const TermEntry& term : terms) line += fmt::format(" {}:{}", term.key, term.value);
    // By line, so that no test row is a copy of a training row.
    files[std::upper_bound(ends.begin(), ends.end(), Random(1, record.line).below(ends.back())) - ends.begin()].write(
        line + '\n');
  });
  for (AtomicFile& file : files) file.commit();
}

}  // namespace dyad
