#include "converters/modules/exodus/ExodusModel.h"

#include <algorithm>
#include <filesystem>

#include "converters/Series.h"
#include "converters/modules/common/WholeNumbers.h"
#include "converters/modules/exodus/ExodusTypes.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// `a.e.16.07` is the eighth of `a.e.16.00` to `a.e.16.15`.
std::vector<std::string> FindExodusMembers(const std::string& path) {
  if (!IsSpreadSetMember(path)) return {path};
  const std::string set = path.substr(0, path.rfind('.'));
  const std::string digits = set.substr(set.rfind('.') + 1);
  const std::size_t ownWidth = path.size() - set.size() - 1;
  UInt32 count = 0;
  ParseNumber(digits, count);
  std::vector<std::string> members;
  for (UInt32 member = 0; member < count; ++member) {
    const auto name = [&](std::size_t width) { return fmt::format("{}.{:0{}}", set, member, width); };
    std::error_code ignored;
    members.push_back(name(std::filesystem::exists(name(1), ignored) ? 1 : ownWidth));
    if (!std::filesystem::exists(members.back(), ignored))
      Fail("it is one of a spread set of {} files, of which {} is missing", count, members.back());
  }
  return members;
}

template <Arithmetic T>
std::vector<T> ReadAllAs(const NetCdfFile& file, const std::string& variable, Id count) {
  if (count == 0) return {};
  UnknownArrayHandle stored = file.Read(variable, count);
  if constexpr (std::integral<T>) stored = InContext(variable, [&] { return AsWholeNumbers<T>(stored); });
  const auto numbers = stored.ConvertTo(cont::ScalarTypeOf<T>()).template GetComponents<T>();
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

std::vector<JoinedVariable> ReadExodusVariables(const NetCdfFile& file, std::string_view kind, bool isPlane) {
  const Id count = file.GetCount(fmt::format("num_{}_var", kind));
  if (count > MostFields) Fail("it has more than the limit of {} variables", MostFields);
  std::vector<std::string> names = file.ReadNames(fmt::format("name_{}_var", kind), count);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) names[i] = fmt::format("{}_var_{}", kind, i + 1);
  }
  return JoinVariables(names, isPlane);
}

std::array<ExodusModel::Group, 3> ReadExodusGroups(const NetCdfFile& file, bool isPlane) {
  const auto read = [&](const char* count, const char* prefix, const char* kind, const char* noun) {
    ExodusModel::Group group{file.ReadNames(fmt::format("{}_names", prefix), file.GetCount(count)),
                             ReadAllAs<Id>(file, fmt::format("{}_prop1", prefix), file.GetCount(count)),
                             ReadExodusVariables(file, kind, isPlane)};
    for (std::size_t i = 0; i < group.Names.size(); ++i) {
      if (group.Names[i].empty()) group.Names[i] = fmt::format("{}_{}", noun, group.Ids[i]);
    }
    return group;
  };
  return {read("num_el_blk", "eb", "elem", "block"), read("num_side_sets", "ss", "sset", "side_set"),
          read("num_node_sets", "ns", "nset", "node_set")};
}

std::vector<std::string> ListUnreadOfExodus(const NetCdfFile& file) {
  constexpr std::pair<const char*, const char*> kinds[] = {
      {"num_ed_blk", "the edge blocks"},     {"num_face_var", "the face variables"},
      {"num_edge_sets", "the edge sets"},    {"num_face_sets", "the face sets"},
      {"num_elem_sets", "the element sets"}, {"num_att_in_nblk", "the node attributes"}};
  std::vector<std::string> unread;
  for (const auto& [count, what] : kinds) {
    if (file.GetCount(count) > 0) unread.emplace_back(what);
  }
  return unread;
}

}  // namespace

std::vector<std::string> ReadAttributeNames(const NetCdfFile& file, Id block) {
  std::vector<std::string> names = file.ReadNames(fmt::format("attrib_name{}", block + 1),
                                                  file.GetCount(fmt::format("num_att_in_blk{}", block + 1)));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) names[i] = fmt::format("attribute_{}", i + 1);
  }
  return names;
}

ExodusModel::ExodusModel(const std::string& path) : Members(FindExodusMembers(path)) {
  std::vector<Id> firstCounts;
  bool differInSteps = false;
  for (std::size_t member = 0; member < Members.size(); ++member) {
    OnMember(member, [&](const NetCdfFile& file) {
      const Id dimension = file.GetCount("num_dim");
      if (dimension < 1 || dimension > 3)
        Fail("it is a netCDF or HDF5 file, but no Exodus II file: it needs a num_dim of 1 to 3");
      std::vector<Id> counts;
      for (const char* name : {"num_dim", "num_el_blk", "num_side_sets", "num_node_sets"})
        counts.push_back(file.GetCount(name));
      const std::vector<Float64> times = ReadAllAs<Float64>(file, "time_whole", file.GetCount("time_step"));
      if (member == 0) {
        firstCounts = counts;
        Times = times;
        IsPlane = dimension == 2;
        Groups = ReadExodusGroups(file, IsPlane);
        GlobalVariables = ReadExodusVariables(file, "glo", IsPlane);
        Unread = ListUnreadOfExodus(file);
      }
      // A member without nodes or elements may leave out the names of their variables.
      if (NodeVariables.empty()) NodeVariables = ReadExodusVariables(file, "nod", IsPlane);
      if (Groups[ElementBlocks].Variables.empty())
        Groups[ElementBlocks].Variables = ReadExodusVariables(file, "elem", IsPlane);
      differInSteps = differInSteps || times.size() != Times.size();
      Times.resize(std::min(Times.size(), times.size()));
      if (counts != firstCounts ||
          !std::ranges::equal(Times, std::span(times).first(Times.size()),
                              [](Float64 a, Float64 b) { return !(a < b || b < a); }))
        Fail("its blocks, sets or times are not those of {}, so they are not of one run", Members[0]);
      for (Id block = 1; block <= counts[1]; ++block) {
        for (const std::string& name : ReadAttributeNames(file, block - 1)) OtherCellFields.insert(name);
        HasSolids = HasSolids ||
                    IsExodusSolid(file.GetAttribute(fmt::format("connect{}", block), "elem_type")) ||
                    IsExodusSolid(file.GetAttribute(fmt::format("facconn{}", block), "elem_type"));
      }
    });
  }
  if (!HasSolids && firstCounts[0] == 3)
    OtherCellFields.insert(Groups[SideSets].Names.begin(), Groups[SideSets].Names.end());
  if (Groups[ElementBlocks].Names.empty() && Groups[NodeSets].Names.empty())
    Fail("it has no element blocks; it may be a Nemesis load balance file, which holds no mesh");
  if (differInSteps) Unread.emplace_back("the last steps, which only some files of the spread set have");
}

void ExodusModel::OnMember(std::size_t member, const std::function<void(const NetCdfFile&)>& work) const {
  const auto open = [&] { work(NetCdfFile(Members[member])); };
  Members.size() == 1 ? open() : InContext(Members[member], open);
}

}  // namespace vizlet::converters::detail
