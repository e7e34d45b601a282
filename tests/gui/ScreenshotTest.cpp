#include "gui/Window.h"

namespace vizlet::test {

/// Runs `vizlet gui` with `tet.vtk` and an earlier picture at hand.
class Screenshot : public ProgramTest {
protected:
  Screenshot() {
    Write("tet.vtk", Tetrahedron());
    Write("old.png", "earlier");
  }
  QImage Load(const std::string& name) const { return QImage(QString::fromStdString(PathOf(name))); }
};

TEST_F(Screenshot, NeedsNoDisplay) {
  Output(
      "env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM vizlet gui tet.vtk -f contour values=2.5 "
      "--screenshot 'a b.png'");
  EXPECT_EQ(Load("a b.png").size(), QSize(1200, 800));
  EXPECT_GT(CoveredShare(Load("a b.png")), 0.1);
}

TEST_F(Screenshot, FollowsTheDisplaysScale) {
  Output("QT_SCALE_FACTOR=2 vizlet gui tet.vtk --screenshot twice.png");
  const QImage picture = Load("twice.png");
  EXPECT_EQ(picture.size(), QSize(2400, 1600));
  EXPECT_NEAR(PlaceOnMap(picture.pixelColor(2400 - 2 * 26, 1600 - 2 * 38)), 0, 0.03) << "the legend's foot";
}

TEST_F(Screenshot, NumbersStayClassicWhereTheLocaleHasADecimalComma) {
  const std::string german = "LOCPATH=$PWD LC_ALL=de_DE ";
  ASSERT_EQ(Output("localedef -i de_DE -f ISO-8859-1 ./de_DE && " + german + "locale decimal_point"), ",\n");
  EXPECT_THAT(Complaint(0, german + "vizlet gui tet.vtk -f echo number=2.5 --screenshot a.png"),
              HasSubstr("number is 2.5"));
}

TEST_F(Screenshot, AFailureHasTheCommandLinesStatusAndKeepsTheEarlierPicture) {
  Write("cut.vtk", Tetrahedron().substr(0, 100));
  const auto refusal = [&](int status, const std::string& words) {
    return Complaint(status, "vizlet gui " + words + " --screenshot old.png");
  };
  EXPECT_THAT(refusal(2, "tet.vtk -f contur"), HasSubstr(R"(did you mean "contour")"));
  EXPECT_THAT(refusal(2, "tet.vtk -f contour field=presure"), HasSubstr(R"(did you mean "pressure")"));
  EXPECT_THAT(refusal(1, "absent.vtk"), HasSubstr("absent.vtk"));
  EXPECT_THAT(refusal(1, "cut.vtk"), HasSubstr("cut.vtk"));
  EXPECT_THAT(refusal(1, "tet.vtk -f misbehave how=crash"), HasSubstr("crash"));
  Write("new.json", R"({"vizlet-pipeline": 999})");
  EXPECT_THAT(refusal(1, "new.json"), HasSubstr("999"));
  EXPECT_THAT(refusal(1, "tet.vtk --plugin absent.so"), HasSubstr("absent.so"));
  EXPECT_THAT(Complaint(2, "vizlet gui tet.vtk --screenshot tet.vtk"), HasSubstr(".png"));
  EXPECT_THAT(Complaint(1, "vizlet gui tet.vtk --screenshot absent/a.png"), HasSubstr("absent/a.png"));
  EXPECT_EQ(Read("old.png"), "earlier");
  EXPECT_THAT(List(), ElementsAre("cut.vtk", "new.json", "old.png", "tet.vtk"));
}

TEST_F(Screenshot, WithoutAnyDisplayTheErrorSaysWhatWouldWork) {
  const std::string bare =
      "program=$(command -v vizlet); unset DISPLAY WAYLAND_DISPLAY; PATH=$PWD \"$program\" gui tet.vtk";
  EXPECT_THAT(Complaint(1, bare), HasSubstr("--screenshot"));
  EXPECT_THAT(Complaint(1, bare + " --screenshot old.png"), HasSubstr("install Xvfb"));
}

}  // namespace vizlet::test
