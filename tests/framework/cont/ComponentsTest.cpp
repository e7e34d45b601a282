#include <sstream>

#include <gmock/gmock.h>

#include <vizlet/cont/Components.h>
#include <vizlet/cont/Labels.h>

#include "support/Meshes.h"

namespace vizlet::test::components {

using cont::Field;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

/// A field of one value. `names` has spaces between its components' names.
Field MakeValue(const std::string& name, const std::string& names, const std::vector<Float64>& value) {
  Field field = cont::make_FieldCell(
      name, cont::make_ArrayHandleRuntimeVec(static_cast<IdComponent>(value.size()), value, CopyFlag::On));
  std::istringstream words(names);
  field.SetComponentNames({std::istream_iterator<std::string>(words), {}});
  return field;
}

cont::DataSet MakeSpanned(const Vec3f_64& a, const Vec3f_64& b) {
  const Vec3f_64 origin(5e5, 6e6, 7);
  return MakeMesh({origin, origin + a, origin + b}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
}

TEST(Components, AreReadAsOneTensorHoweverSolversNameThem) {
  const auto read = [](const std::string& names, const std::vector<Float64>& value) {
    return NumbersOf(cont::ToWorldTensor(MakeValue("stress", names, value), {}));
  };
  const auto whole = ElementsAre(1, 2, 3, 4, 5, 6);
  EXPECT_THAT(read("", {1, 2, 3, 4, 5, 6}), whole);
  EXPECT_THAT(read("XX XY XZ YY YZ ZZ", {1, 4, 6, 2, 5, 3}), whole);
  EXPECT_THAT(read("S11 S22 S33 S12 S13 S23", {1, 2, 3, 4, 6, 5}), whole);
  EXPECT_THAT(read("00 01 02 11 12 22", {1, 4, 6, 2, 5, 3}), whole);
  EXPECT_THAT(read("SX SY SZ SYZ SZX SXY", {1, 2, 3, 5, 6, 4}), whole);
  EXPECT_THAT(
      read("sigma_xx[Pa] sigma_yy[Pa] sigma_zz[Pa] tau_xy[Pa] tau_yz[Pa] tau_zx[Pa]", {1, 2, 3, 4, 5, 6}),
      whole);
  EXPECT_THAT(read("eps_xx eps_yy eps_zz gamma_xy gamma_yz gamma_xz", {1, 2, 3, 8, 10, 12}), whole);
  EXPECT_THAT(read("E11 E22 E12", {1, 2, 4}), ElementsAre(1, 2, 0, 4, 0, 0));
  EXPECT_THAT(read("XX ZZ XZ", {1, 3, 6}), ElementsAre(1, 0, 3, 0, 0, 6));
  EXPECT_THAT(read("", {1, 2, 3, 4}), ElementsAre(1, 2, 3, 4, 0, 0));
  EXPECT_THAT(read("", {1, 4, 4, 2}), ElementsAre(1, 4, 0, 4, 2, 0, 0, 0, 0));
  EXPECT_THAT(read("xx yx xy yy", {1, 2, 3, 4}), ElementsAre(1, 3, 0, 2, 4, 0, 0, 0, 0));
}

TEST(Components, AreAVectorOnlyIfTheyHaveADirection) {
  for (const char* names :
       {"", "X Y Z", "U1 U2 U3", "0 1 2", "flux_x flux_y flux_z", "X-speed Y-speed Z-speed", "u v w"})
    EXPECT_THAT(NumbersOf(cont::ToWorldVector(MakeValue("a", names, {1, 2, 3}), {})), ElementsAre(1, 2, 3))
        << names;
  EXPECT_THAT(NumbersOf(cont::ToWorldVector(MakeValue("a", "Uz Ux Uy", {3, 1, 2}), {})),
              ElementsAre(1, 2, 3));
  for (const char* name : {"wallShearStress", "principal_direction", "eigenvector"})
    EXPECT_TRUE(cont::IsVector(MakeValue(name, "", {1, 2, 3}))) << name;
  for (const char* names : {"Max Mid Min", "S1 S2 S3", "R G B", "XX YY ZZ", "XX YY XY", "O2 N2 CO2"})
    EXPECT_THROW(cont::ToWorldVector(MakeValue("a", names, {1, 2, 3}), {}), cont::ErrorUsage) << names;
  for (const char* name : {"RGB", "PrincipalStress", "eigenvalues", "colors"})
    EXPECT_FALSE(cont::IsVector(MakeValue(name, "", {1, 2, 3}))) << name;
  EXPECT_FALSE(cont::IsVector(MakeValue("principal", "1 2 3", {1, 2, 3})));
}

TEST(Components, LieInThePlaneOfTheMesh) {
  const auto place = [](const Vec3f_64& a, const Vec3f_64& b) {
    return NumbersOf(cont::ToWorldVector(MakeValue("U", "", {1, 2}), MakeSpanned(a, b)));
  };
  EXPECT_THAT(place({1, 1, 0}, {0, 1, 0}), ElementsAre(1, 2, 0));
  EXPECT_THAT(place({1, 0, 1}, {0, 0, 1}), ElementsAre(1, 0, 2));
  EXPECT_THAT(place({0, 0, 1}, {0, 1, 0}), ElementsAre(0, 1, 2));
  EXPECT_THAT(place({1, 0, 0}, {0, 4, 3}), Pointwise(DoubleNear(1e-12), {1.0, 1.6, 1.2}));
  EXPECT_THAT(NumbersOf(cont::ToWorldTensor(MakeValue("S", "11 22 12", {1, 2, 3}),
                                            MakeSpanned({1, 0, 0}, {0, 0, 1}))),
              ElementsAre(1, 0, 2, 0, 0, 3));
}

TEST(Labels, AreKnownByTheLastWordOfTheirNameAndByWholeValues) {
  for (const char* name :
       {"material", "Materials", "gmsh:physical", "subdomain", "attribute", "materialid", "MATID",
        "ZoneNumber", "mpi_rank", "cell_tags", "medit:ref", "BoundaryMarker", "partition"}) {
    EXPECT_TRUE(cont::make_FieldCell(name, cont::make_ArrayHandle<Int32>({1, 9})).HoldsLabels()) << name;
    EXPECT_TRUE(MakeValue(name, "", {9}).HoldsLabels()) << name;
    EXPECT_FALSE(MakeValue(name, "", {0.5}).HoldsLabels()) << name;
  }
  for (const char* name : {"material_density", "T_ref", "real_part", "cells_per_block", "voltage", "format",
                           "refractive_index", "Mach_number", "ozone", "particles"})
    EXPECT_FALSE(MakeValue(name, "", {9}).HoldsLabels()) << name;
}

TEST(Labels, MoveAsTheGreatestOfTheHighestDimension) {
  const cont::DataSet mesh = MakeMesh(
      {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
      {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}, {CELL_SHAPE_TRIANGLE, {1, 3, 2}}, {CELL_SHAPE_LINE, {0, 3}}});
  EXPECT_THAT(NumbersOf(cont::PickLabelsOntoPoints(
                  cont::make_FieldCell("m", cont::make_ArrayHandle<Int32>({9, 1, 50})), mesh)),
              ElementsAre(9, 9, 9, 1));
  EXPECT_THAT(NumbersOf(cont::PickLabelsOntoCells(
                  cont::make_FieldPoint("m", cont::make_ArrayHandle<Int32>({1, 2, 5, 3})), mesh)),
              ElementsAre(5, 5, 3));
}

}  // namespace vizlet::test::components
