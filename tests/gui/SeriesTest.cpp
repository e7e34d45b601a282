#include <QAbstractItemView>
#include <QCheckBox>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>

#include "gui/Window.h"
#include "gui/form/Checklist.h"

namespace vizlet::test {

class SeriesWindow : public Window {
protected:
  SeriesWindow() {
    for (const int number : {2, 10})
      Write("run/step_" + std::to_string(number) + ".vtk", Tetrahedron(number));
  }

  const std::vector<Float64>& GetTimes() { return Work.GetState().Times; }
  void AwaitTimes(std::size_t count) {
    Await([&] { return GetTimes().size() == count; });
    Settle();
  }
  /// Opens the dialog in the folder `run`, and waits until it lists `count` entries.
  void OpenDialog(bool groups, int count, const std::function<void(QWidget&, QAbstractItemView&)>& answer) {
    Expect([&](QWidget& dialog) {
      static_cast<QFileDialog&>(dialog).setDirectory(PathOf("run").c_str());
      Find<QCheckBox>("Group numbered files as one series", &dialog).setChecked(groups);
      auto& list = Find<QAbstractItemView>("treeView", &dialog);
      Await([&] { return list.model()->rowCount(list.rootIndex()) == count; });
      answer(dialog, list);
    });
    Press("Ctrl+O");
  }
  void Tick(const QString& name, const QString& item) {
    auto& list = Find<QListWidget>(name);
    list.setCurrentItem(list.findItems(item, Qt::MatchExactly).at(0));
    QTest::keyClick(&list, Qt::Key_Space);
    Settle();
  }
};

TEST_F(SeriesWindow, TheDialogOffersNumberedFilesAsOneEntryOrEachByItself) {
  const auto openEntry = [this](const QString& name) {
    return [this, name](QWidget& dialog, QAbstractItemView& list) {
      list.setFocus();
      list.setCurrentIndex(
          list.model()
              ->match(list.model()->index(0, 0, list.rootIndex()), Qt::DisplayRole, name, 1, Qt::MatchExactly)
              .at(0));
      QTest::mouseClick(&Find<QPushButton>("&Open", &dialog), Qt::LeftButton);
    };
  };
  OpenDialog(true, 1, openEntry("step_*.vtk"));
  EXPECT_THAT(GetTimes(), ElementsAre(2, 10));
  OpenDialog(false, 2, openEntry("step_2.vtk"));
  OpenDialog(true, 1, [this](QWidget& dialog, QAbstractItemView&) {
    Find<QPushButton>("Open folder", &dialog).click();
  });
  EXPECT_THAT(RowsOf("pipeline"), ElementsAre("step_*.vtk", "step_2.vtk", "run"));
  EXPECT_THAT(GetSelected().Times, ElementsAre(2, 10));
}

TEST_F(SeriesWindow, TheDialogOffersASpreadSetAsOneEntry) {
  for (const char* name : {"run/a.exo.2.0", "run/a.exo.2.1"}) Write(name, "unread");
  OpenDialog(true, 2, [](QWidget& dialog, QAbstractItemView& list) {
    const QModelIndex kinds = list.model()->index(0, 2, list.rootIndex());
    EXPECT_EQ(list.model()->match(kinds, Qt::DisplayRole, "Spread set", -1, Qt::MatchExactly).size(), 1);
    static_cast<QDialog&>(dialog).reject();
  });
}

TEST_F(SeriesWindow, DroppedNumberedFilesAreOneSeriesWhichIsSaved) {
  Write("run/step_11.vtk", Tetrahedron());
  Shown.GetFiles().OpenAll({PathOf("run/step_10.vtk"), PathOf("run/step_2.vtk")});
  Settle();
  EXPECT_THAT(GetTimes(), ElementsAre(2, 10));
  ExpectFileDialog(PathOf("work.json"));
  Press("Ctrl+S");
  EXPECT_THAT(Read("work.json"), HasSubstr(R"("file": "run/step_{2,10}.vtk")"));
}

TEST_F(SeriesWindow, ARunningSolversStepsComeOnceTheyAreWhole) {
  Open("run/step_*.vtk");
  Press("Ctrl+.");
  Write("run/step_11.vtk", Tetrahedron(11));
  Write("run/step_12.vtk", Tetrahedron(12).substr(0, 110));
  AwaitTimes(3);
  EXPECT_EQ(GetDrawnRange(), Range(11, 14));
  EXPECT_EQ(Messages(), "");
  Press("Ctrl+,");
  Write("run/step_12.vtk", Tetrahedron(12));
  AwaitTimes(4);
  EXPECT_EQ(GetDrawnRange(), Range(10, 13)) << "an earlier step stays";
}

TEST_F(SeriesWindow, TheOnlyStepIsTheLastOneAndNewStepsAreCounted) {
  Write("run/new_1.vtk", Tetrahedron(1));
  Open("run/new_*.vtk");
  Write("run/new_2.vtk", Tetrahedron(2));
  AwaitTimes(2);
  EXPECT_EQ(GetDrawnRange(), Range(2, 5));
  Press("Ctrl+,");
  Write("run/new_3.vtk", Tetrahedron(3));
  AwaitTimes(3);
  EXPECT_THAT(RowsOf("information"), testing::Contains(" time steps=3"));
}

TEST_F(SeriesWindow, TheTimeBarTellsLateStepsApart) {
  Write("run/a.series", R"({"files": [{"name": "step_2.vtk", "time": 1700000000.25},
                                      {"name": "step_10.vtk", "time": 1700000000.5}]})");
  Open("run/a.series");
  EXPECT_THAT(Find<QLabel>("time label").text().toStdString(), testing::HasSubstr("time 1700000000.25 "));
}

TEST(Checklist, TicksWhatItsListNamesAndListsWhatIsTicked) {
  std::string value;
  const auto listTicked = [](const gui::Checklist& ticks) {
    std::vector<std::string> names;
    const auto& list = *ticks.findChild<QListWidget*>();
    for (int row = 0; row < list.count(); ++row) {
      if (list.item(row)->checkState() == Qt::Checked) names.push_back(list.item(row)->text().toStdString());
    }
    return names;
  };
  gui::Checklist blocks("blocks", {});
  blocks.Show({.Value = "b/c, e", .Choices = {"a/b/c", "a/b/cc", "b", "e/f", "g/e"}});
  EXPECT_THAT(listTicked(blocks), ElementsAre("a/b/c", "e/f", "g/e"));

  gui::Checklist fields("fields", [&](const std::string& edited) { value = edited; });
  const std::vector<std::string> names{"p", "u*", "u2", "v"};
  fields.Show({.Value = "p,u*", .Choices = names});
  EXPECT_THAT(listTicked(fields), ElementsAre("p", "u*", "u2"));
  fields.findChild<QListWidget*>()->item(2)->setCheckState(Qt::Unchecked);
  fields.Show({.Value = value, .Choices = names});
  EXPECT_THAT(listTicked(fields), ElementsAre("p", "u*")) << "a star in a name is no wildcard";
}

TEST_F(SeriesWindow, ASeriesOpensWhileItsLastFileHasNoTimeYet) {
  const auto atTime = [](const std::string& time) {
    std::string text = Tetrahedron();
    return text.insert(text.find("POINTS"), "FIELD FieldData 1\nTIME 1 1 double\n" + time + '\n');
  };
  Write("run/step_2.vtk", atTime("0.25"));
  Write("run/step_10.vtk", atTime("0.5"));
  Write("run/step_11.vtk", atTime("0.75").substr(0, 30));
  Open("run/step_*.vtk");
  EXPECT_THAT(GetTimes(), ElementsAre(0.25, 0.5));
  Write("run/step_11.vtk", atTime("0.75"));
  Write("run/step_12.vtk", "");
  AwaitTimes(3);
  EXPECT_THAT(GetTimes(), ElementsAre(0.25, 0.5, 0.75));
}

TEST_F(SeriesWindow, AListThatIsHalfWrittenLeavesWhatIsShown) {
  const std::string start = R"({"files": [{"name": "step_2.vtk"}, {"name": "step_10.vtk"})";
  Write("run/a.series", start + "]}");
  Open("run/a.series");
  Write("run/a.series", start + ", {");
  Press("Ctrl+.");
  EXPECT_EQ(Messages(), "");
  EXPECT_EQ(GetDrawnRange(), Range(10, 13));
  Write("run/a.series", start + R"(, {"name": "step_2.vtk"}]})");
  AwaitTimes(3);
  EXPECT_EQ(GetDrawnRange(), Range(2, 5));
}

TEST_F(SeriesWindow, ACaseGetsItsNewTimeFolders) {
  const auto put = [this](const std::string& name, const std::string& kind, const std::string& body) {
    Write("case/" + name, "FoamFile { version 2.0; format ascii; class " + kind + "; object " +
                              name.substr(name.rfind('/') + 1) + "; }\n" + body + '\n');
  };
  const auto pressure = [](const std::string& value) {
    return "dimensions [0 2 -2 0 0 0 0];\ninternalField uniform " + value +
           ";\nboundaryField { walls { type zeroGradient; } }";
  };
  put("constant/polyMesh/points", "vectorField", "4 ((0 0 0) (1 0 0) (0 1 0) (0 0 1))");
  put("constant/polyMesh/faces", "faceList", "4 (3(0 2 1) 3(0 1 3) 3(1 2 3) 3(0 3 2))");
  put("constant/polyMesh/owner", "labelList", "4 (0 0 0 0)");
  put("constant/polyMesh/neighbour", "labelList", "0 ()");
  put("constant/polyMesh/boundary", "polyBoundaryMesh", "1 (walls { type wall; nFaces 4; startFace 0; })");
  put("system/controlDict", "dictionary", "");
  put("1/p", "volScalarField", pressure("1"));
  Write("case/case.foam", "");
  Open("case/case.foam");
  put("2/p", "volScalarField", pressure("2"));
  put("3/p", "volScalarField", pressure("3").substr(0, 40));
  AwaitTimes(2);
  EXPECT_EQ(Messages(), "");
  put("3/p", "volScalarField", pressure("3"));
  AwaitTimes(3);
}

TEST_F(SeriesWindow, FieldsAndBlocksAreTickedInTheFilesForm) {
  std::string blocks;
  for (const std::string name : {"inlet", "wall1", "wall2"}) {
    Write(name + ".vtk", Tetrahedron() + "SCALARS a,b float\nLOOKUP_TABLE default\n5 6 7 8\n");
    ((((blocks += "<DataSet name=\"") += name) += "\" file=\"") += name) += ".vtk\"/>";
  }
  Write("a.vtm", R"(<VTKFile type="vtkMultiBlockDataSet"><vtkMultiBlockDataSet>)" + blocks +
                     "</vtkMultiBlockDataSet></VTKFile>");
  Open("a.vtm");
  Tick("fields list", "pressure");
  EXPECT_EQ(GetLegend().Title, "a,b");
  Click("no blocks");
  Type("blocks search", "wall");
  Click("all blocks");
  EXPECT_EQ(TextOf("blocks"), "wall1,wall2");
  EXPECT_EQ(GetSelected().Data->Cells, 2);
  Tick("fields list", "pressure");
  EXPECT_EQ(TextOf("fields"), "");
  EXPECT_EQ(GetSelected().Data->Fields.size(), 2U);
}

}  // namespace vizlet::test
