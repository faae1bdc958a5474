#include "core/data/class_table.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

StringTable column_of(const std::vector<ClassInfo>& classes, std::string ClassInfo::*field) {
  std::vector<std::string_view> cells;
  cells.reserve(classes.size());
  for (const ClassInfo& each : classes) cells.emplace_back(each.*field);
  return StringTable::of(cells);
}

}  // namespace

ClassTable::ClassTable(std::vector<ClassInfo> classes) {
  std::ranges::sort(classes, {}, &ClassInfo::code);
  if (!classes.empty() && classes.front().code.empty()) fail("a class has an empty code");
  if (const auto twice = std::ranges::adjacent_find(classes, {}, &ClassInfo::code); twice != classes.end())
    fail("the class {} is listed twice", excerpt(twice->code));
  codes_ = column_of(classes, &ClassInfo::code);
  names_ = column_of(classes, &ClassInfo::name);
  descriptions_ = column_of(classes, &ClassInfo::description);
  std::vector<uint32_t> parents;
  for (const ClassInfo& each : classes) {
    parents.push_back(find(each.parent));
    if (parents.back() == no_id && !each.parent.empty())
      fail("the class {} has the parent {}, which is not listed", excerpt(each.code), excerpt(each.parent));
  }
  parents_ = std::move(parents);
  if (const uint32_t place = find_cycle(); place != no_id)
    fail("the class {} is its own ancestor", excerpt(codes_[place]));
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
  for (uint32_t place = 0; place < size(); ++place) {
    classes.push_back({std::string(codes_[place]), std::string(names_[place]), std::string(descriptions_[place]),
                       std::string(parent(place) == no_id ? "" : codes_[parent(place)])});
  }
  return classes;
}

void ClassTable::save(ModelWriter& writer) const {
  if (size() == 0) return;
  codes_.save(writer, "classes.codes");
  names_.save(writer, "classes.names");
  descriptions_.save(writer, "classes.descriptions");
  writer.put_array("classes.parents", parents_);
}

ClassTable ClassTable::load(const ModelReader& reader) {
  ClassTable table;
  if (!reader.has("classes.parents")) return table;
  table.codes_ = StringTable::load(reader, "classes.codes");
  table.names_ = StringTable::load(reader, "classes.names");
  table.descriptions_ = StringTable::load(reader, "classes.descriptions");
  const size_t size = table.size();
  table.parents_ = reader.array<uint32_t>("classes.parents", size);
  reader.require(table.names_.size() == size && table.descriptions_.size() == size, "classes");
  const auto is_place = [&](uint32_t parent) { return parent == no_id || parent < size; };
  reader.require(std::ranges::all_of(table.parents_, is_place) && table.find_cycle() == no_id, "classes.parents");
  return table;
}

}  // namespace dyad
