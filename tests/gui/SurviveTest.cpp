#include <QProgressBar>

#include "gui/Window.h"

namespace vizlet::test {

TEST_F(Window, ACrashMarksItsNodeAndTheRestComesBack) {
  Open("", {{"block"}, {"hazard", {{"diary", PathOf("diary")}}}});
  const QImage good = GetView().grabFramebuffer();
  const int engine = Work.UseEngine().GetEngineProcess();
  Type("how", "crash");
  EXPECT_NE(Work.UseEngine().GetEngineProcess(), engine);
  EXPECT_THAT(Messages(), AllOf(HasSubstr("Error"), HasSubstr("hazard"), HasSubstr("crash")));
  EXPECT_FALSE(FindRow("pipeline", "hazard").icon(2).isNull());
  EXPECT_EQ(GetView().grabFramebuffer(), good);
  EXPECT_THAT(GetView().ListFaults(), ElementsAre("hazard failed, and its earlier result is shown."));

  ClickNode("block");
  AddFilter("contour");
  EXPECT_EQ(GetSelected().Now, engine::Status::Done);
  EXPECT_EQ(Read("diary"), "..") << "it is not run again until it changes";
  ClickNode("hazard");
  Type("how", "pass");
  EXPECT_EQ(Messages(), "");
  EXPECT_TRUE(FindRow("pipeline", "hazard").icon(2).isNull());
}

TEST_F(Window, AReaderThatCrashesOrAFilterThatThrowsIsNamed) {
  Write("bad.cursed", "x");
  Open("bad.cursed");
  EXPECT_THAT(Messages(), AllOf(HasSubstr("Error"), HasSubstr("bad.cursed")));
  Open("", {{"block"}, {"misbehave"}});
  EXPECT_THAT(Messages(), HasSubstr("misbehave: it was asked to fail"));
  EXPECT_GT(CoveredShare(GetView().grabFramebuffer()), 0.2) << "its input stands in";
  Command("Remove");
  EXPECT_EQ(Messages(), "");
}

TEST_F(Window, SlowWorkShowsProgressAndIsCancelledEvenIfItDoesNotListen) {
  Open("", {{"block"}, {"hazard"}});
  const QImage good = GetView().grabFramebuffer();
  auto& cancel = Find<QAbstractButton>("cancel");
  TypeInto(Find<QLineEdit>("how"), "toil");
  Await([&] { return cancel.isVisible() && Find<QProgressBar>("progress").value() == 25; });
  EXPECT_THAT(Find<QLabel>("status").text().toStdString(), HasSubstr("hazard"));
  Click("cancel");
  EXPECT_EQ(Messages(), "Cancelled: hazard");

  TypeInto(Find<QLineEdit>("how"), "deaf");
  Await([&] { return cancel.isVisible() && GetSelected().Now == engine::Status::Running; });
  Press("Esc");
  EXPECT_EQ(GetSelected().Now, engine::Status::Cancelled);
  EXPECT_FALSE(cancel.isVisible());
  EXPECT_EQ(GetView().grabFramebuffer(), good);
  EXPECT_THAT(GetView().ListFaults(),
              ElementsAre(testing::Eq("hazard was cancelled, and its earlier result is shown.")));
}

TEST_F(Window, ASavedPluginIsRebuiltAndRerunWithItsParametersAndTheCamera) {
  using Build = engine::WatchedFolder::Build;
  Open("", {{"block", {{"flat", "true"}}}});
  ExpectFileDialog(PathOf("ripple"));
  Command("New plugin…");
  EXPECT_THAT(ReadMessageBox(), HasSubstr(PathOf("ripple/plugin.cpp")));
  AwaitBuild([&] { return Work.GetState().Offers->FindFilter("ripple") != nullptr; });
  ASSERT_THAT(RowsOf("plugins"),
              testing::Contains(AllOf(testing::StartsWith("ripple "), HasSubstr("=ripple"))));
  AddFilter("ripple");
  Type("factor", "3");
  Drag(GetView(), {300, 300}, {310, 300});
  const gui::Camera camera = GetView().GetCamera();
  const QImage good = Picture();
  EXPECT_EQ(GetColorRange(), Range(0, 3));
  EXPECT_GT(PlaceOnMap(ColorAt(0.3, 0)), 0.75);

  const std::string text = Read("ripple/plugin.cpp");
  const std::size_t at = text.find("Factor * value");
  Write("ripple/plugin.cpp", std::string(text).insert(at, "oops - "));
  AwaitBuild([] { return false; });
  const std::string place = "plugin.cpp:" + std::to_string(1 + std::ranges::count(text.substr(0, at), '\n'));
  EXPECT_THAT(RowsOf("plugins"),
              testing::Contains(AllOf(testing::StartsWith(' ' + place), HasSubstr("oops"))));
  EXPECT_THAT(Messages(), HasSubstr(place));
  EXPECT_EQ(Picture(), good);

  Write("ripple/plugin.cpp", std::string(text).insert(at, "10 - "));
  Await([&] { return Work.GetState().Watched.at(0).Last != Build::Failed; });
  AwaitBuild([&] { return GetColorRange() == Range(7, 10); });
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.3, 0)), 0.17, 0.05);
  EXPECT_EQ(TextOf("factor"), "3");
  EXPECT_EQ(GetView().GetCamera().Position, camera.Position);
  EXPECT_EQ(Messages(), "");
}

}  // namespace vizlet::test
