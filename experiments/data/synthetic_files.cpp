#include "experiments/data/synthetic_files.h"

#include "core/storage/atomic_file.h"

namespace dyad {

void write_synthetic(const Shape& shape, uint64_t seed, const std::filesystem::path& train,
                     const std::filesystem::path& test, const Observer& observer) {
  constexpr uint64_t block_rows = 2048;
  const SyntheticRows rows(shape, seed);
  Progress progress(observer, "writing synthetic rows", shape.rows + shape.test_rows);
  struct Block {
    uint64_t begin;
    uint64_t end;
    std::string text = {};
  };
  std::vector<Block> blocks(2 * thread_count());
  const auto write = [&](const std::filesystem::path& path, uint64_t next, uint64_t end) {
    create_directories(absolute(path).parent_path());
    AtomicFile file(path);
    const auto plan = [&](size_t slot) {
      blocks[slot] = {next, std::min(end, next + block_rows)};
      return std::exchange(next, blocks[slot].end) < end;
    };
    run_pipeline(
        blocks.size(), plan, [&](size_t slot) { blocks[slot].text = rows.lines(blocks[slot].begin, blocks[slot].end); },
        [&](size_t slot) {
          file.write(blocks[slot].text);
          progress.advance(blocks[slot].end - blocks[slot].begin);
        });
    file.commit();
  };
  write(train, 0, shape.rows);
  write(test, shape.rows, shape.rows + shape.test_rows);
}

}  // namespace dyad
