// Most names are a family, a number of nodes, and letters that do not change the shape.
#include "converters/modules/elements/DeckTypes.h"

#include <algorithm>
#include <charconv>

namespace vizlet::converters::detail {
namespace {

bool IsAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::optional<DeckType> MakeDeckType(int dimension, int nodes) {
  const auto of = [](ElementType type) {
    const std::size_t count = type.Order.size();
    return DeckType{std::move(type), count};
  };
  // clang-format off
  switch (100 * dimension + nodes) {
    case 1: return of(InVtkOrder(CELL_SHAPE_VERTEX));
    case 102: return of(InVtkOrder(CELL_SHAPE_LINE));
    case 103: return of(MatchNodeCorners(QuadraticEdge, "0 01 1"));
    case 203: return of(InVtkOrder(CELL_SHAPE_TRIANGLE));
    case 204: return of(InVtkOrder(CELL_SHAPE_QUAD));
    case 206: return of(InVtkOrder(QuadraticTriangle));
    case 208: return of(InVtkOrder(QuadraticQuad));
    case 209: return of(InVtkOrder(BiquadraticQuad));
    case 304: return of(InVtkOrder(CELL_SHAPE_TETRA));
    case 305: return of(InVtkOrder(CELL_SHAPE_PYRAMID));
    case 306: return of(InVtkOrder(CELL_SHAPE_WEDGE));
    case 308: return of(InVtkOrder(CELL_SHAPE_HEXAHEDRON));
    case 310: return of(InVtkOrder(QuadraticTetra));
    case 313: return of(InVtkOrder(QuadraticPyramid));
    case 315: return of(InVtkOrder(QuadraticWedge));
    case 320: return of(InVtkOrder(QuadraticHexahedron));
    case 327:
      return of(MatchNodeCorners(TriquadraticHexahedron, "0 1 2 3 4 5 6 7 01 12 23 30 45 56 67 74 04 15 26 37 "
                                                         "01234567 0123 4567 0154 1265 2376 3047"));
    default: return {};
  }
  // clang-format on
}

/// For the families whose number counts their nodes; otherwise 0.
int GetFamilyDimension(std::string_view family) {
  if (IsAmong(family, {"C3D", "DC3D", "DCC3D", "AC3D", "EC3D", "FC3D", "F3D", "EMC3D", "Q3D", "QEC3D",
                       "COH3D", "GK3D", "SC", "CSS"}))
    return 3;
  if (IsAmong(family, {"CPS",   "CPE",  "CPEG", "CAX",   "CGAX",  "DC2D",  "DCAX",   "DCC2D",
                       "DCCAX", "AC2D", "ACAX", "EMC2D", "COH2D", "COHAX", "WARP2D", "S",
                       "DS",    "STRI", "M3D",  "SFM3D", "R3D",   "ASI3D", "ACIN3D"}))
    return 2;
  return IsAmong(family, {"T2D", "T3D", "R2D", "RB2D", "RB3D", "RAX", "DC1D", "DCC1D", "AC1D", "F2D", "FAX",
                          "ASI2D", "ASIAX", "ACIN2D", "ACINAX", "FP2D", "FP3D"})
             ? 1
             : 0;
}

std::optional<DeckType> FindNamedType(std::string_view name) {
  if (IsAmong(name,
              {"MASS", "ROTARYI", "HEATCAP", "SPRING1", "DASHPOT1", "PC3D", "PD3D", "DCOUP2D", "DCOUP3D"}))
    return MakeDeckType(0, 1);
  if (IsAmong(name, {"SPRINGA", "SPRING2", "DASHPOTA", "DASHPOT2", "GAPUNI", "GAPUNIT", "GAPCYL", "GAPSPHER",
                     "DGAP", "JOINTC", "JOINT2D", "JOINT3D", "FLINK", "ITSUNI", "ITSCYL", "GK2D2", "GK3D2",
                     "GKAX2"}))
    return MakeDeckType(1, 2);
  if (IsAmong(name, {"CINPS4", "CINPE4", "CINAX4", "GKPS4", "GKPS4N", "GKPE4", "GKAX4", "GKAX4N", "F3D3"}))
    return MakeDeckType(2, name == "F3D3" ? 3 : 4);
  if (name == "STRI65") return MakeDeckType(2, 6);
  if (name == "CIN3D8") return MakeDeckType(3, 8);
  std::optional<DeckType> type;
  if (IsAmong(name, {"CONN2D2", "CONN3D2", "D"})) {
    type = MakeDeckType(1, name == "D" ? 3 : 2);
    type->MayLackEnd = true;
  } else if (IsAmong(name, {"FRAME2D", "FRAME3D"})) {
    type = MakeDeckType(1, 2);
    type->MayHaveOneMore = true;
  }
  return type;
}

}  // namespace

std::optional<DeckType> FindDeckType(std::string_view name) {
  if (auto named = FindNamedType(name)) return named;
  constexpr std::string_view digits = "0123456789";
  std::size_t first = name.find_first_of(digits);
  if (first == std::string_view::npos) return {};
  if (name.substr(first + 1).starts_with('D') && name.find_first_of(digits, first + 2) == first + 2)
    first += 2;
  const std::string_view family = name.substr(0, first);
  int number = 0;
  const std::string_view letters(std::from_chars(name.data() + first, name.data() + name.size(), number).ptr,
                                 name.data() + name.size());
  if (number > 99 || letters.starts_with('V')) return {};
  // A beam's digits are its dimension and its order. A cubic one has two nodes.
  if (IsAmong(family, {"B", "PIPE", "ELBOW"}) && number > 20 && number < 34) {
    std::optional<DeckType> beam = MakeDeckType(1, number % 10 == 2 ? 3 : 2);
    beam->MayHaveOneMore = true;
    return beam;
  }
  // Here the number is the order.
  if (IsAmong(family, {"SAX", "DSAX", "MAX", "MGAX", "SFMAX", "SFMGAX"})) return MakeDeckType(1, number + 1);
  const int dimension = GetFamilyDimension(family);
  std::optional<DeckType> type = dimension > 0 ? MakeDeckType(dimension, number) : std::nullopt;
  // A cohesive element with pore pressure has a third layer of nodes, between the two that shape it.
  if (type && family.starts_with("COH") && letters.starts_with('P')) type->Nodes += type->Nodes / 2;
  return type;
}

}  // namespace vizlet::converters::detail
