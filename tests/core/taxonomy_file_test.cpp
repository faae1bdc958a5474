#include "core/taxonomy/taxonomy_file.h"

#include <gtest/gtest.h>

#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Classes = std::vector<ClassInfo>;

Classes read(std::string_view content, const Settings& settings = {}) {
  return read_taxonomy(Folder().write("codes", content), Options(taxonomy_option_specs(), settings)).to_vector();
}

const Classes drinks = {{"1", "Drinks"}, {"11", "Thé", "From leaves", "1", {"chai", "cha"}}};

TEST(TaxonomyFile, IsTheSameHoweverItWasSaved) {
  for (const char* content :
       {"code,name,description,parent,synonyms\n1,Drinks,,,\n11,Thé,From leaves,1,chai|cha\n",
        "Our list\r\n\r\nParent Code;Title;ID;Definition;Alt Labels\r\n1;Thé;11;From "
        "leaves;\"chai\r\ncha\"\r\n;;;;\r\n;Drinks;1\r\n",
        "\xEF\xBB\xBF\tcode\tname\tnotes\tparent_id\taliases\n0\t1\tDrinks\t\t\t\n1\t11\tThé\tFrom leaves\t1.0\tchai; "
        "cha\n",
        R"({"code": 1, "name": "Drinks", "parent": null})"
        "\n\n"
        R"({"Code": 11, "name": "Thé", "description": "From leaves", "parent": 1, "synonyms": ["chai", "cha"]})"})
    EXPECT_EQ(read(content), drinks) << content;
}

TEST(TaxonomyFile, TakesItsColumnsAndItsLayoutFromOptions) {
  EXPECT_EQ(read("1:Drinks:::\n11:Th\xe9:From leaves:1:chai/cha\n", {{"taxonomy_no_header", "true"},
                                                                     {"taxonomy_delimiter", ":"},
                                                                     {"taxonomy_encoding", "latin1"},
                                                                     {"description_column", "3"},
                                                                     {"parent_column", "4"},
                                                                     {"synonyms_column", "5"},
                                                                     {"synonym_separator", "/"}}),
            drinks);
  EXPECT_EQ(read("SOC,Job\n1,Drinks", {{"code_column", "soc"}, {"name_column", "2"}}), Classes{drinks[0]});
  for (const char* header : {"code,description", "label,description", "id,label", "code,category"})
    EXPECT_EQ(read(header + std::string("\n1,Drinks")), Classes{drinks[0]}) << header;
  EXPECT_EQ(read("id,code,name,parent_id\n1,2,Drinks,\n2,3,Tea,1\n3,1,Diesel,")[2].parent, "2");
}

TEST(TaxonomyFile, DerivesParentsFromPrefixes) {
  std::vector<std::string> parents;
  for (const ClassInfo& each : read("code,name\nA,a\nA00,b\nA00.1,c\nA01,d\nB1,e", {{"parents_from_prefixes", "true"}}))
    parents.push_back(each.parent);
  EXPECT_EQ(parents, (std::vector<std::string>{"", "A", "A00", "A", ""}));
  EXPECT_EQ(read("code,name\n1,a\n1.1,b\n1.1.1,c\n1.10,d", {{"parents_from_prefixes", "true"}})[3].parent, "1");
}

TEST(TaxonomyFile, NamesTheLineOfAFault) {
  const std::string start = "code,name,parent\nz,\"two\nlines\",\n";
  EXPECT_ERROR(read(start + "a,A,\nz,Z,"), "codes: line 5: the class 'z' is listed twice");
  EXPECT_ERROR(read(start + "a,A,b"), "line 4: the class 'a' has the parent 'b', which is not listed");
  EXPECT_ERROR(read(start + "a,A,b\nb,B,a"), "line 4: the class 'a' is its own ancestor");
  EXPECT_ERROR(read(start + ",A,"), "line 4: the class has no code");
  EXPECT_ERROR(read(start + "a,,"), "line 4: the class 'a' has no name");
  EXPECT_ERROR(read(start + "a,A,z,more"), "line 4: the row has 4 cells");
  std::string deep = "code,name\n";
  for (size_t length = 1; length <= ClassTable::most_levels + 1; ++length) deep += std::string(length, 'a') + ",A\n";
  EXPECT_ERROR(read(deep, {{"parents_from_prefixes", "true"}}), "lies over 100 levels deep");
}

TEST(TaxonomyFile, NamesItsOwnOptions) {
  EXPECT_ERROR(read("SOC,Title\n1,Drinks"), "cannot tell which column holds the code; name it with --code-column");
  EXPECT_ERROR(read("code,name\n1,\"Drinks"), "give --taxonomy-quotes none");
  EXPECT_ERROR(read("code,name\n1,Drinks", {{"parent_column", "up"}}), "see --parent-column");
  EXPECT_ERROR(read("code,name\n"), "has no class");
}

}  // namespace
}  // namespace dyad::testing
