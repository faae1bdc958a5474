#include "core/data/class_table.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

std::string lines_of(std::vector<std::string> synonyms) {
  for (std::string& synonym : synonyms) std::ranges::replace(synonym, '\n', ' ');
  return join(synonyms, "\n");
}

}  // namespace

ClassTable::ClassTable(const std::vector<ClassInfo>& classes, bool any_level, std::span<const std::string> origins)
    : any_level_(any_level) {
  std::vector<uint32_t> order(classes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t given) { return std::string_view(classes[given].code); });
  const auto column_of = [&](const auto& field) {
    std::vector<std::string> cells;
    cells.reserve(order.size());
    for (const uint32_t given : order) cells.push_back(std::invoke(field, classes[given]));
    return StringTable::of(cells);
  };
  codes_ = column_of(&ClassInfo::code);
  names_ = column_of(&ClassInfo::name);
  descriptions_ = column_of(&ClassInfo::description);
  synonyms_ = column_of([](const ClassInfo& each) { return lines_of(each.synonyms); });

  const auto refuse = [&](uint32_t place, std::string_view fault) {
    fail("{}the class {} {}", origins.empty() ? "" : origins[order[place]] + ": ", excerpt(codes_[place]), fault);
  };
  std::vector<uint32_t> parents;
  for (uint32_t place = 0; place < size(); ++place) {
    if (codes_[place].empty()) refuse(place, "has an empty code");
    if (place > 0 && codes_[place] == codes_[place - 1]) refuse(place, "is listed twice");
    const std::string& parent = classes[order[place]].parent;
    parents.push_back(parent.empty() ? no_id : find(parent));
    if (parents.back() == no_id && !parent.empty())
      refuse(place, fmt::format("has the parent {}, which is not listed; at the top, leave the parent empty",
                                excerpt(parent)));
  }
  parents_ = std::move(parents);
  if (const uint32_t place = find_cycle(); place != no_id) refuse(place, "is its own ancestor");
  if (const uint32_t place = measure_levels(); place != no_id)
    refuse(place, fmt::format("lies over {} levels deep", most_levels));
}

uint32_t ClassTable::measure_levels() {
  std::vector<uint32_t> levels(size());
  std::vector<uint32_t> children(size());
  for (uint32_t start = 0; start < size(); ++start) {
    if (parent(start) != no_id) ++children[parent(start)];
    for (uint32_t place = start; place != no_id; place = parent(place)) {
      if (++levels[start] > most_levels) return start;
    }
  }
  levels_ = std::move(levels);
  children_ = std::move(children);
  return no_id;
}

uint32_t ClassTable::ancestor_on(uint32_t level, uint32_t place) const {
  while (place != no_id && levels_[place] > level) place = parent(place);
  return place != no_id && levels_[place] == level ? place : no_id;
}

std::vector<std::string_view> ClassTable::names(uint32_t place) const {
  std::vector<std::string_view> all = {names_[place]};
  for (std::string_view rest = synonyms_[place]; !rest.empty();) all.push_back(take_until(rest, '\n'));
  std::erase(all, "");
  return all;
}

uint32_t ClassTable::find_cycle() const {
  std::vector<uint32_t> reached_from(size(), no_id);
  for (uint32_t start = 0; start < size(); ++start) {
    uint32_t place = start;
    for (; place != no_id && reached_from[place] == no_id; place = parent(place)) reached_from[place] = start;
    if (place != no_id && reached_from[place] == start) return place;
  }
  return no_id;
}

std::string_view ClassTable::name_of(std::string_view code) const {
  const uint32_t place = find(code);
  return place == no_id ? "" : names_[place];
}

std::vector<ClassInfo> ClassTable::to_vector() const {
  std::vector<ClassInfo> classes;
  classes.reserve(size());
  for (uint32_t place = 0; place < size(); ++place) {
    classes.push_back({std::string(codes_[place]), std::string(names_[place]), std::string(descriptions_[place]),
                       std::string(parent(place) == no_id ? "" : codes_[parent(place)]),
                       synonyms_[place].empty() ? std::vector<std::string>() : split(synonyms_[place], '\n')});
  }
  return classes;
}

void ClassTable::save(ModelWriter& writer) const {
  if (size() == 0) return;
  codes_.save(writer, "classes.codes");
  names_.save(writer, "classes.names");
  descriptions_.save(writer, "classes.descriptions");
  synonyms_.save(writer, "classes.synonyms");
  writer.put_array("classes.parents", parents_);
  if (any_level_) writer.put_text("classes.any_level", "");
}

ClassTable ClassTable::load(const ModelReader& reader) {
  ClassTable table;
  if (!reader.has("classes.parents")) return table;
  table.codes_ = StringTable::load(reader, "classes.codes");
  table.names_ = StringTable::load(reader, "classes.names");
  table.descriptions_ = StringTable::load(reader, "classes.descriptions");
  const size_t size = table.size();
  table.synonyms_ = reader.has("classes.synonyms.ends") ? StringTable::load(reader, "classes.synonyms")
                                                        : StringTable::of(std::vector<std::string_view>(size));
  table.any_level_ = reader.has("classes.any_level");
  table.parents_ = reader.array<uint32_t>("classes.parents", size);
  reader.require(table.names_.size() == size && table.descriptions_.size() == size && table.synonyms_.size() == size,
                 "classes");
  const auto is_place = [&](uint32_t parent) { return parent == no_id || parent < size; };
  reader.require(std::ranges::all_of(table.parents_, is_place) && table.measure_levels() == no_id, "classes.parents");
  return table;
}

}  // namespace dyad
