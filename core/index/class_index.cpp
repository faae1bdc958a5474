#include "core/index/class_index.h"

namespace dyad {
namespace {

/// Beside rounded weights, single precision serves.
using ShortTotals = std::array<float, sizeof(ClassTotals) / sizeof(double)>;
using LongTotals = std::array<double, ShortTotals().size()>;

std::vector<ShortTotals> shortened(const Array<ClassTotals>& all) {
  std::vector<ShortTotals> rounded(all.size());
  for (size_t label = 0; label < all.size(); ++label)
    std::ranges::copy(std::bit_cast<LongTotals>(all[label]), rounded[label].begin());
  return rounded;
}

Array<ClassTotals> lengthened(std::span<const ShortTotals> rounded) {
  ArrayBuilder<ClassTotals> all(rounded.size());
  for (size_t label = 0; label < rounded.size(); ++label) {
    LongTotals totals{};
    std::ranges::copy(rounded[label], totals.begin());
    all[label] = std::bit_cast<ClassTotals>(totals);
  }
  return std::move(all).build();
}

}  // namespace

void ClassIndex::drop_what_is_packed() {
  if (!packed) return;
  statistics.terms = {std::vector<uint64_t>{0}, {}, {}, term_count()};
  statistics.of_class = lengthened(shortened(statistics.of_class));
}

void ClassIndex::save(ModelWriter& writer) const {
  weighting.save(writer);
  statistics.of_term.save(writer, "statistics.of_term");
  writer.put_value("statistics.documents", statistics.documents);
  writer.put_value("statistics.length", statistics.length);
  if (packed) {
    writer.put_array("packed.of_class", shortened(statistics.of_class));
    return packed->save(writer);
  }
  writer.put_array("statistics.of_class", statistics.of_class);
  statistics.terms.save(writer, "statistics.terms");
  centroids.save(writer, "centroids");
}

ClassIndex ClassIndex::load(const ModelReader& reader, uint32_t terms, uint32_t classes) {
  ClassIndex index;
  index.weighting = Weighting::load(reader, terms);
  reader.require(index.weighting.idf().size() == terms, "weighting.idf");
  ClassStatistics& statistics = index.statistics;
  statistics.of_term = CodedArray<TermTotals>::load(reader, "statistics.of_term", terms);
  statistics.documents = reader.value<double>("statistics.documents");
  statistics.length = reader.value<double>("statistics.length");
  if (reader.has("packed.of_class")) {
    statistics.of_class = lengthened(reader.array<ShortTotals>("packed.of_class", classes).span());
    statistics.terms.columns = terms;
    index.packed = PackedClasses::load(reader, terms, classes);
    return index;
  }
  statistics.of_class = reader.array<ClassTotals>("statistics.of_class", classes);
  statistics.terms = Sparse<ClassTerm>::load(reader, "statistics.terms", classes, terms);
  index.centroids = InvertedIndex::load(reader, "centroids", terms, classes);
  return index;
}

}  // namespace dyad
