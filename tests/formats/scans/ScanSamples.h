// Small scans and Exodus II files, written from the formats' specifications.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <vizlet/core/Types.h>

namespace vizlet::testing {

template <typename T>
std::string BytesOf(const std::vector<Float64>& values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const Float64 value : values) {
    auto own = std::bit_cast<std::array<char, sizeof(T)>>(static_cast<T>(value));
    if (order != std::endian::native) std::ranges::reverse(own);
    bytes.append(own.begin(), own.end());
  }
  return bytes;
}

/// 0, 1, 2 and so on.
inline std::vector<Float64> Ramp(int count) {
  std::vector<Float64> values;
  while (std::ssize(values) < count) values.push_back(static_cast<Float64>(values.size()));
  return values;
}

/// A gzip file of one stored block.
inline std::string Gzipped(const std::string& bytes) {
  UInt32 sum = ~0U;
  for (const char byte : bytes) {
    sum ^= static_cast<UInt8>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0xedb88320;
  }
  const auto size = static_cast<Float64>(bytes.size());
  return std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03\x01", 11) + BytesOf<UInt16>({size, 65535 - size}) + bytes +
         BytesOf<UInt32>({static_cast<Float64>(~sum), size});
}

/// Each has 2 x 2 x 2 voxels at two times, with the values 0 to 15. The axes are (0, 2, 0), (-3, 0, 0) and
/// (0, 0, -4) from (10, 20, 30), and the steps are 0.5 apart.
inline const std::string SampleNrrdHeader =
    "NRRD0005\n# a comment\ntype: short\ndimension: 4\nspace: left-posterior-superior\nsizes: 2 2 2 2\n"
    "space directions: (0,2,0) (-3, 0, 0) (0,0,-4) none\nspacings: nan nan nan 0.5\nkinds: domain domain "
    "domain time\n"
    "endian: little\nspace origin: (10,20,30)\nsizes:=a user's key\nencoding: raw\n";
inline const std::string SampleMetaHeader =
    "ObjectType = Image\nNDims = 4\nDimSize = 2 2 2 2\nElementSpacing = 2 3 4 0.5\nOffset = 10 20 30 0\n"
    "TransformMatrix = 0 1 0 0 -1 0 0 0 0 0 -1 0 0 0 0 1\nElementType = MET_SHORT\n";

struct NiftiSample {
  bool IsVersion2 = false;
  std::endian Order = std::endian::little;
  bool IsPair = false;
  std::vector<Float64> Sizes = {4, 2, 2, 2, 2, 1, 1, 1};
  Float64 Intent = 0;
  std::vector<Float64> Scaling = {0, 0};
  /// The rows of the `sform`. Without them, the quaternion counts.
  std::vector<Float64> Matrix = {};

  std::string GetHeader() const {
    std::string bytes(IsVersion2 ? 544 : 352, '\0');
    const auto put = [&]<typename Old, typename New>(Old, std::size_t old, New, std::size_t now,
                                                     const std::vector<Float64>& values) {
      const std::string own = IsVersion2 ? BytesOf<New>(values, Order) : BytesOf<Old>(values, Order);
      bytes.replace(IsVersion2 ? now : old, own.size(), own);
    };
    put(0, 0, 0, 0, {static_cast<Float64>(bytes.size() - 4)});
    put(Int16{}, 40, Int64{}, 16, Sizes);
    put(Int16{}, 68, 0, 504, {Intent});
    put(Int16{}, 70, Int16{}, 12, {4, 16});
    put(0.0F, 76, 0.0, 104, {-1, 2, 3, 4, 0.5});
    put(0.0F, 108, Int64{}, 168, {IsPair ? 0 : static_cast<Float64>(bytes.size())});
    put(0.0F, 112, 0.0, 176, Scaling);
    put(Int16{}, 252, 0, 344, {1, Matrix.empty() ? 0.0 : 2.0});
    put(0.0F, 256, 0.0, 352, {0, 0, 0.70710678118654752, 10, 20, 30});
    put(0.0F, 280, 0.0, 400, Matrix);
    if (IsVersion2) bytes.replace(8, 4, "\r\n\x1a\n");
    return bytes.replace(IsVersion2 ? 4 : 344, 3, {'n', IsPair ? 'i' : '+', IsVersion2 ? '2' : '1'});
  }
  std::string GetFile() const { return GetHeader() + BytesOf<Int16>(Ramp(16), Order); }
};

/// The dimensions and variables of a netCDF file. The dimension `time_step` is unlimited.
struct NetCdfSample {
  struct Variable {
    std::vector<std::string> Dimensions;
    /// 2 for letters, 4 for integers, 6 for doubles.
    int Type;
    std::vector<Float64> Values;
    std::string ElementType = {};
  };
  std::map<std::string, std::size_t> Dimensions = {{"len_name", 12}};
  std::map<std::string, Variable> Variables;

  void AddNames(const std::string& variable, const std::string& count,
                const std::vector<std::string>& names) {
    Dimensions[count] = names.size();
    Variable& letters = Variables[variable] = {{count, "len_name"}, 2, {}};
    for (std::string name : names) {
      name.resize(12);
      letters.Values.insert(letters.Values.end(), name.begin(), name.end());
    }
  }
  void AddList(const std::string& variable, const std::string& count, int type,
               const std::vector<Float64>& values) {
    Dimensions[count] = values.size();
    Variables[variable] = {{count}, type, values};
  }

  /// In the classic format of `version` 1, 2 or 5.
  std::string GetBytes(char version = 1) const {
    constexpr std::endian big = std::endian::big;
    const auto number = [](std::size_t value, bool isLong) {
      return (isLong ? BytesOf<Int64> : BytesOf<Int32>)({static_cast<Float64>(value)}, big);
    };
    const auto count = [&](std::size_t value) { return number(value, version == 5); };
    const auto text = [&](const std::string& s) {
      return count(s.size()) + s + std::string(-s.size() % 4, '\0');
    };
    const auto list = [&](std::size_t tag, std::size_t size) {
      return number(size > 0 ? tag : 0, false) + count(size);
    };
    const std::size_t steps = Dimensions.contains("time_step") ? Dimensions.at("time_step") : 0;
    std::string fixed;
    std::vector<std::string> records(steps);
    std::string header;
    // The second pass knows where the data starts.
    for (int pass = 0; pass < 2; ++pass) {
      const std::size_t starts[] = {header.size(), header.size() + std::exchange(fixed, "").size()};
      records.assign(steps, "");
      header = std::string("CDF") + version + count(steps) + list(10, Dimensions.size());
      for (const auto& [name, size] : Dimensions)
        header += text(name) + count(name == "time_step" ? 0 : size);
      header += list(12, 0) + list(11, Variables.size());
      for (const auto& [name, own] : Variables) {
        const std::string bytes = (own.Type == 2   ? BytesOf<char>
                                   : own.Type == 4 ? BytesOf<Int32>
                                                   : BytesOf<Float64>)(own.Values, big);
        const bool hasSteps = own.Dimensions[0] == "time_step";
        const std::size_t size = bytes.size() / (hasSteps ? steps : 1);
        header += text(name) + count(own.Dimensions.size());
        for (const std::string& dimension : own.Dimensions)
          header +=
              count(static_cast<std::size_t>(std::distance(Dimensions.begin(), Dimensions.find(dimension))));
        header += list(12, 1) + text("elem_type") + number(2, false) + text(own.ElementType);
        header += number(static_cast<std::size_t>(own.Type), false) + count(size);
        header += number(hasSteps ? starts[1] + records[0].size() : starts[0] + fixed.size(), version != 1);
        for (std::size_t step = 0; hasSteps && step < steps; ++step)
          records[step] += bytes.substr(step * size, size);
        if (!hasSteps) fixed += bytes;
      }
    }
    for (const std::string& record : records) fixed += record;
    return header + fixed;
  }
};

/// One element with these nodes in order, and all of its `sides` in the side set "skin".
inline NetCdfSample MakeExodusElement(const std::string& type, const std::vector<std::vector<Float64>>& nodes,
                                      int sides) {
  NetCdfSample file;
  file.Dimensions.insert({{"num_dim", nodes[0].size()},
                          {"num_elem", 1},
                          {"num_el_in_blk1", 1},
                          {"num_nod_per_el1", nodes.size()}});
  for (std::size_t axis = 0; axis < nodes[0].size(); ++axis) {
    std::vector<Float64> places(nodes.size());
    std::ranges::transform(nodes, places.begin(),
                           [&](const std::vector<Float64>& node) { return node[axis]; });
    file.AddList(std::string("coord") + "xyz"[axis], "num_nodes", 6, places);
  }
  const auto fromOne = [](int count) {
    const std::vector<Float64> ramp = Ramp(count + 1);
    return std::vector<Float64>(ramp.begin() + 1, ramp.end());
  };
  file.AddList("eb_prop1", "num_el_blk", 4, {7});
  file.Variables["connect1"] = {
      {"num_el_in_blk1", "num_nod_per_el1"}, 4, fromOne(static_cast<int>(nodes.size())), type};
  file.AddList("ss_prop1", "num_side_sets", 4, {3});
  file.AddNames("ss_names", "num_side_sets", {"skin"});
  file.AddList("elem_ss1", "num_side_ss1", 4, std::vector<Float64>(static_cast<std::size_t>(sides), 1));
  file.AddList("side_ss1", "num_side_ss1", 4, fromOne(sides));
  return file;
}

/// A unit cube from x = `left`, at the times 0.5 and 2. Then `disp` is (x, 2, 3) and `stress` has xx = 1 to
/// xz = 6 in VTK's order; before, all are 0. Its side 2, at high x, is "outlet", and two nodes are "pins".
inline NetCdfSample MakeExodusCube(Float64 left = 0) {
  const Float64 right = left + 1;
  NetCdfSample file = MakeExodusElement("HEX8",
                                        {{left, 0, 0},
                                         {right, 0, 0},
                                         {right, 1, 0},
                                         {left, 1, 0},
                                         {left, 0, 1},
                                         {right, 0, 1},
                                         {right, 1, 1},
                                         {left, 1, 1}},
                                        1);
  file.Variables["side_ss1"].Values = {2};
  file.AddNames("ss_names", "num_side_sets", {"outlet"});
  file.AddNames("ns_names", "num_node_sets", {"pins"});
  file.AddList("ns_prop1", "num_node_sets", 4, {1});
  file.AddList("node_ns1", "num_nod_ns1", 4, {2, 1});
  std::vector<Float64> ids = {1, 5, 6, 2, 3, 7, 8, 4};
  for (Float64& id : ids) id += 4 * left;
  file.AddList("node_num_map", "num_nodes", 4, ids);
  file.AddList("time_whole", "time_step", 6, {0.5, 2});
  const auto add = [&](const std::string& variable, const std::string& count, std::vector<Float64> last) {
    last.insert(last.begin(), last.size(), 0);
    file.Variables[variable] = {{"time_step", count}, 6, last};
  };
  file.AddNames("name_nod_var", "num_nod_var", {"disp_x", "disp_y", "disp_z"});
  add("vals_nod_var1", "num_nodes", file.Variables["coordx"].Values);
  add("vals_nod_var2", "num_nodes", std::vector<Float64>(8, 2));
  add("vals_nod_var3", "num_nodes", std::vector<Float64>(8, 3));
  file.AddNames("name_elem_var", "num_elem_var",
                {"stress_xx", "stress_xy", "stress_yy", "stress_yz", "stress_zx", "stress_zz"});
  for (char number = '1'; const Float64 value : {1, 4, 2, 5, 6, 3})
    add(std::string("vals_elem_var?eb1").replace(13, 1, 1, number++), "num_el_in_blk1", {value});
  file.AddNames("name_glo_var", "num_glo_var", {"energy"});
  add("vals_glo_var", "num_glo_var", {42});
  return file;
}

}  // namespace vizlet::testing
