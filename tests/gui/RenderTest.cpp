#include "gui/Window.h"

namespace vizlet::test {

/// Runs `vizlet render` with `tet.vtk`, `series.pvd` and an earlier picture at hand.
class Render : public ProgramTest {
protected:
  Render() {
    Write("tet.vtk", Tetrahedron());
    Write("old.png", "earlier");
    WriteSeries();
  }
  QImage Load(const std::string& name) const { return QImage(QString::fromStdString(PathOf(name))); }
  QImage Draw(const std::string& words) const {
    Output("vizlet render " + words + " --size 400x300 -o out.png");
    return Load("out.png");
  }
  /// The width, the height and the number of frames.
  std::string Probe(const std::string& name) const {
    return Output(
        "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 ./" +
        name);
  }
};

TEST_F(Render, GivesTheSamePictureWithAndWithoutADisplay) {
  const QImage with = Draw("tet.vtk -f contour values=2.5");
  EXPECT_EQ(with.size(), QSize(400, 300));
  EXPECT_GT(CoveredShare(with), 0.1);
  Output(
      "env -u DISPLAY -u QT_QPA_PLATFORM QT_SCALE_FACTOR=2 vizlet render tet.vtk -f contour values=2.5 "
      "--size 400x300 -o 'a b.png'");
  EXPECT_EQ(Load("a b.png"), with);
}

TEST_F(Render, FlagsOverrideWhatWasSaved) {
  Write("plain.json", R"({"vizlet-pipeline": 2, "nodes": [{"id": 1, "filter": "block"}],
      "views": [{"nodes": [{"node": 1, "display": {"color-by": "plain"}}], "options": {"white-background": true}}]})");
  const QImage picture = Draw(
      "plain.json -f contour field=x values=0.25 --color x --map turbo --range 0,1 --background '#102030' "
      "--view -x");
  EXPECT_EQ(picture.pixelColor(200, 2), QColor(0x102030));
  EXPECT_NEAR(PlaceOnMap(picture.pixelColor(200, 150), gui::FindColorMap("turbo")), 0.25, 0.02);
  EXPECT_EQ(picture.pixelColor(80, 30), picture.pixelColor(200, 150)) << "the square is seen from the front";
}

TEST_F(Render, AnotherInputOrStepGivesTheSameFigureOfOtherData) {
  Write(
      "saved.json",
      R"({"vizlet-pipeline": 2, "nodes": [{"id": 1, "file": "a.vtk"}], "views": [{"nodes": [{"node": 1}]}]})");
  const QImage second = Draw("b.vtk --range 10,23");
  EXPECT_EQ(Draw("saved.json --input b.vtk --range 10,23"), second);
  EXPECT_EQ(Draw("series.pvd --time-step 1 --range 10,23"), second);
  EXPECT_NE(Draw("saved.json --range 10,23"), second);
  Output("vizlet gui series.pvd --time-step 1 -f contour values=21.5 --screenshot gui.png");
  EXPECT_GT(CoveredShare(Load("gui.png")), 0.1);
}

TEST_F(Render, AMovieHasAFrameForEachStepWhateverItsSizeAndName) {
  Output("vizlet render series.pvd --size 161x121 -o './-y concat:%d $(x).mp4'");
  EXPECT_EQ(Probe("'-y concat:%d $(x).mp4'"), "162,122,2\n");
  Output("vizlet render series.pvd --size 321x241 --view +z --fps 2 -o film.gif");
  EXPECT_EQ(Probe("film.gif"), "321,241,2\n");
  Output("ffmpeg -v error -i film.gif -vsync passthrough frame%d.png");
  EXPECT_GT(Load("frame2.png").pixelColor(100, 150).green(),
            Load("frame1.png").pixelColor(100, 150).green() + 40)
      << "one range for both";
}

TEST_F(Render, AMovieIsFramedToHoldDataThatGrows) {
  Output(
      "vizlet run tet.vtk -o size_1.vtu && vizlet run tet.vtk -f transform scale=3 -o size_3.vtu && "
      "vizlet render 'size_*.vtu' --view +z --background white --size 400x300 -o film.gif && "
      "ffmpeg -v error -i film.gif -vsync passthrough frame%d.png");
  const QImage last = Load("frame2.png");
  EXPECT_GT(last.pixelColor(130, 200).saturation(), 50);
  for (int x = 0; x < 400; ++x) ASSERT_EQ(last.pixelColor(x, 0), QColor(Qt::white)) << x;
}

TEST_F(Render, AChartIsSavedAsSvgOrPng) {
  Output("vizlet render tet.vtk -f histogram -o bars.svg");
  EXPECT_THAT(Read("bars.svg"), AllOf(HasSubstr("<svg"), HasSubstr("count")));
  EXPECT_EQ(Draw("tet.vtk -f histogram").pixelColor(1, 1), QColor(Qt::white));
  EXPECT_THAT(Complaint(2, "vizlet render tet.vtk -o none.svg"), HasSubstr("no chart"));
}

TEST_F(Render, AFailureWritesNothing) {
  Write("other.json", R"({"vizlet-pipeline": 2, "nodes": [{"id": 1, "file": "tet.vtk"}],
      "views": [{"nodes": [{"node": 1, "display": {"color-by": "points", "field": "speed"}}]}]})");
  Write("b.vtk", Tetrahedron(20, "renamed"));
  std::filesystem::create_symlink("a.vtk", PathOf("link.png"));
  const std::vector<std::string> files = List();
  const auto refusal = [&](int status, const std::string& words) {
    return Complaint(status, "vizlet render " + words);
  };
  EXPECT_THAT(refusal(2, "tet.vtk --color presure -o old.png"), HasSubstr(R"(did you mean "pressure")"));
  EXPECT_THAT(refusal(2, "other.json -o old.png"), HasSubstr("speed"));
  EXPECT_THAT(refusal(1, "tet.vtk -f misbehave -o old.png"), HasSubstr("asked to fail"));
  EXPECT_THAT(refusal(2, "series.pvd -f contour field=pressure -o film.mp4"), HasSubstr("at time step 1"));
  EXPECT_THAT(refusal(2, "series.pvd --time-step 2 -o old.png"), HasSubstr("--time-step"));
  EXPECT_THAT(refusal(2, "tet.vtk --size 100 -o old.png"), HasSubstr("1200x800"));
  EXPECT_THAT(refusal(2, "tet.vtk -o tet.vtk"), HasSubstr(".png"));
  EXPECT_THAT(refusal(1, "series.pvd -o link.png"), HasSubstr("a part of the input"));
  const std::string bare = "program=$(command -v vizlet); PATH=$PWD \"$program\" render series.pvd -o ";
  EXPECT_THAT(Complaint(1, bare + "film.mp4"), HasSubstr("install ffmpeg"));
  EXPECT_THAT(Complaint(1, bare + "old.png"), HasSubstr("install Xvfb"));
  EXPECT_EQ(Read("old.png"), "earlier");
  EXPECT_EQ(List(), files);
}

TEST_F(Render, ItsDisplayLetsNobodyElseInAndEndsWithAKilledCommand) {
  EXPECT_THAT(Output("hazards='" VIZLET_HAZARDS "'\n"
                     R"sh(
    vizlet render tet.vtk --plugin "$hazards" -f hazard how=hang diary=diary -o never.png & command=$!
    until [ -s diary ]; do kill -0 $command || exit 1; sleep 0.02; done
    for child in $(cat /proc/$command/task/$command/children); do [ "$(cat /proc/$child/comm)" = Xvfb ] && server=$child; done
    display=$(tr '\0' '\n' < /proc/$server/cmdline | sed -n 2p)
    DISPLAY=$display XAUTHORITY=/dev/null vizlet gui tet.vtk 2>&1
    kill -KILL $command
    for round in $(seq 1000); do grep -qs 'State:.[^Z]' /proc/$server/status || exit 0; sleep 0.02; done; exit 1)sh"),
              AllOf(HasSubstr("Authorization required"), HasSubstr("cannot open a window")));
}

}  // namespace vizlet::test
