#include <gmock/gmock.h>

#include <vizlet/cont/data/PointCloud.h>

namespace vizlet::test::table_places {

std::optional<cont::DataSet> CloudOfColumns(const std::vector<std::string>& names) {
  cont::DataSet table;
  for (Float64 value = 0; const std::string& name : names)
    table.AddField(name, cont::Field::Association::WholeDataSet, cont::make_ArrayHandle<Float64>({++value}));
  return cont::MakePointCloud(table);
}

TEST(TablePlaces, AreFoundUnderTheNamesThatSolversExport) {
  for (const std::vector<std::string>& names :
       std::vector<std::vector<std::string>>{{"x-velocity", "x-coordinate", "y-coordinate", "z-coordinate"},
                                             {"Velocity X [m/s]", "X [ m ]", "Y [ m ]", "Z [ m ]"},
                                             {"VelocityX", "CoordinateX", "CoordinateY", "CoordinateZ"},
                                             {"U_0", "Points_0", "Points_1", "Points_2"}}) {
    const cont::DataSet cloud = CloudOfColumns(names).value();
    EXPECT_EQ(cloud.GetCoordinateSystem().GetPoints().ReadPortal().Get(0), Vec3f_64(2, 3, 4)) << names[1];
    EXPECT_TRUE(cloud.HasPointField(names[0]));
  }
  EXPECT_FALSE(CloudOfColumns({"x-velocity", "y-velocity", "z-velocity"}));
}

}  // namespace vizlet::test::table_places
