#include "core/reduction/dyad/evidence/taxonomy/name_store.h"

#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/data/key_numbering.h"
#include "core/data/packed_numbers.h"
#include "core/reduction/dyad/listed_rows.h"
#include "core/reduction/dyad/tuning.h"
#include "core/taxonomy/coded_rows.h"

namespace dyad {
namespace {

using Texts = std::vector<std::string_view>;

constexpr size_t rows_a_piece = 1024;

struct Sources {
  Texts names;
  Texts descriptions;
  Texts rows;
  std::vector<NameStore::Class> classes;

  explicit Sources(const TrainingJob& job) : rows(job.data.size()) {
    const Schema& schema = *job.schema;
    const ClassTable& table = schema.classes;
    std::vector<uint32_t> first_names;
    for (uint32_t place = 0; place < table.size(); ++place) {
      first_names.push_back(names.size());
      Texts own = table.names(place);
      own.resize(std::clamp<size_t>(own.size(), 1, tuning.taxonomy.most_names));
      names.insert(names.end(), own.begin(), own.end());
    }
    first_names.push_back(names.size());
    for (size_t label = 0; label < schema.labels.size(); ++label) {
      const uint32_t place = table.find(schema.labels[label]);
      if (place == no_id) throw Error(describe_outsider(schema.labels[label], table));
      const uint32_t parent = table.parent(place);
      classes.push_back({first_names[place], first_names[place + 1] - first_names[place],
                         parent == no_id ? no_id : first_names[parent], table.is_leaf(place) ? 0U : 1U});
      descriptions.push_back(table.description(place));
    }
    for (const uint32_t row : coded_rows(job)) rows[row] = job.document(row).text;
  }
};

Lexicon lexicon_of(const Sources& sources) {
  Speller speller;
  KeyNumbering numbering;
  struct Use {
    uint32_t names = 0;
    size_t last_name = SIZE_MAX;
  };
  std::vector<Use> uses;
  for (size_t name = 0; name < sources.names.size(); ++name) {
    for (const auto& found : speller.occurrences(sources.names[name], tuning.taxonomy.most_name_words)) {
      const uint32_t number = numbering.number(found.key);
      uses.resize(numbering.size());
      if (std::exchange(uses[number].last_name, name) != name) ++uses[number].names;
    }
  }
  for (const std::string_view text : sources.rows) {
    for (const auto& found : speller.occurrences(text, tuning.taxonomy.most_name_words)) numbering.number(found.key);
  }
  for (const std::string_view text : sources.descriptions) {
    for (const auto& found : speller.occurrences(text, tuning.taxonomy.most_words)) {
      if (is_stem(found.key)) numbering.number(found.key);
    }
  }
  uses.resize(numbering.size());
  std::vector<uint64_t> keys = numbering.keys();
  std::ranges::sort(keys);
  const auto idf_of = [&](uint32_t names) {
    return static_cast<float>(inverse_document_frequency(static_cast<double>(sources.names.size()), names));
  };
  std::vector<float> idf;
  idf.reserve(keys.size());
  for (const uint64_t key : keys) idf.push_back(idf_of(uses[numbering.number(key)].names));
  return {{std::move(keys), {}}, std::move(idf), idf_of(0)};
}

Sparse<SpeltTerm> spelt(const Texts& texts, const Lexicon& lexicon) {
  PerThread<Speller> spellers;
  return build_rows<SpeltTerm>(texts.size(), lexicon.terms.size(), rows_a_piece, [&](size_t row, auto& builder) {
    const Spelling spelling = spellers.local().spell(texts[row], tuning.taxonomy.most_name_words, lexicon);
    for (size_t entry = 0; entry < spelling.size(); ++entry) builder.add(spelling.ids[entry], spelling.values[entry]);
  });
}

SparseRows stems_of(const Texts& texts, const Lexicon& lexicon) {
  PerThread<Speller> spellers;
  const SparseRows stems =
      build_rows<float>(texts.size(), lexicon.terms.size(), rows_a_piece, [&](size_t row, auto& builder) {
        std::vector<uint32_t> columns;
        for (const auto& found : spellers.local().occurrences(texts[row], tuning.taxonomy.most_words)) {
          if (is_stem(found.key)) columns.push_back(lexicon.terms.find(found.key));
        }
        std::ranges::sort(columns);
        columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
        for (const uint32_t column : columns) builder.add(column, 1);
      });
  return Weighting::fit(Weighting::Kind::raw_tfidf, stems).apply(stems);
}

SparseRows grams_of_names(const NameStore& store) {
  return build_rows<float>(store.classes.size(), store.names.columns, rows_a_piece, [&](size_t label, auto& builder) {
    const Spelling name = store.names[store.classes[label].first_name];
    for (size_t entry = 0; entry < name.size(); ++entry) {
      if (name.values[entry].weight > 0) builder.add(name.ids[entry], name.values[entry].weight);
    }
  });
}

}  // namespace

NameStore NameStore::learn(const TrainingJob& job) {
  job.observer.progress("reading the names", 0, 0);
  Sources sources(job);
  NameStore store;
  store.lexicon = lexicon_of(sources);
  store.classes = std::move(sources.classes);
  store.names = spelt(sources.names, store.lexicon);
  store.descriptions = stems_of(sources.descriptions, store.lexicon);
  store.rows = spelt(sources.rows, store.lexicon);
  store.by_name = InvertedIndex(grams_of_names(store));
  store.by_description = InvertedIndex(store.descriptions);
  return store;
}

std::shared_ptr<const Learned> NameStore::updated(const UpdateJob& /*job*/, const ClassIndex& /*index*/) const {
  fail("the model has a taxonomy but not its coded rows, so it cannot be updated; train again");
}

void NameStore::save(ModelWriter& writer) const {
  writer.put_array("taxonomy.keys", lexicon.terms.keys());
  writer.put_array("taxonomy.idf", lexicon.idf);
  writer.put_value("taxonomy.greatest_idf", lexicon.greatest_idf);
  writer.put_array("taxonomy.classes", classes);
  writer.put_value("taxonomy.name_count", static_cast<uint32_t>(names.size()));
  names.save(writer, "taxonomy.names");
  descriptions.save(writer, "taxonomy.descriptions");
  rows.save(writer, "taxonomy.rows");
  by_name.save(writer, "taxonomy.by_name");
  by_description.save(writer, "taxonomy.by_description");
}

NameStore NameStore::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  std::vector<uint64_t> keys = reader.array<uint64_t>("taxonomy.keys").to_vector();
  reader.require(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end(), "taxonomy.keys");
  const auto terms = static_cast<uint32_t>(keys.size());
  NameStore store;
  store.lexicon = {
      {std::move(keys), {}}, reader.array<float>("taxonomy.idf", terms), reader.value<float>("taxonomy.greatest_idf")};
  store.classes = reader.array<Class>("taxonomy.classes", stored.class_count);
  const auto name_count = reader.value<uint32_t>("taxonomy.name_count");
  const auto is_sane = [&](const Class& each) {
    return each.name_count > 0 && uint64_t{each.first_name} + each.name_count <= name_count &&
           (each.parent_name == no_id || each.parent_name < name_count);
  };
  reader.require(std::ranges::all_of(store.classes, is_sane), "taxonomy.classes");
  store.names = Sparse<SpeltTerm>::load(reader, "taxonomy.names", name_count, terms);
  store.descriptions = SparseRows::load(reader, "taxonomy.descriptions", stored.class_count, terms);
  store.rows =
      Sparse<SpeltTerm>::load(reader, "taxonomy.rows", PackedNumbers::load(reader, "rows.labels").size(), terms);
  store.by_name = InvertedIndex::load(reader, "taxonomy.by_name", terms, stored.class_count);
  store.by_description = InvertedIndex::load(reader, "taxonomy.by_description", terms, stored.class_count);
  return store;
}

}  // namespace dyad
