#include <set>

#include <gmock/gmock.h>
#include <QApplication>

#include "gui/look/Icons.h"
#include "gui/look/Theme.h"

namespace vizlet::test {

TEST(Icons, EachSymbolHasItsOwnDrawingInTheThemesInk) {
  for (const gui::Theme theme : {gui::Theme::Light, gui::Theme::Dark}) {
    gui::ApplyTheme(theme);
    std::set<std::vector<bool>> drawings;
    for (int index = 0; index <= static_cast<int>(gui::Symbol::Box); ++index) {
      const QImage picture = gui::MakeIcon(static_cast<gui::Symbol>(index)).pixmap(32, 32).toImage();
      std::vector<bool> inked;
      for (int pixel = 0; pixel < 32 * 32; ++pixel) {
        const QColor color = picture.pixelColor(pixel % 32, pixel / 32);
        inked.push_back(color.alpha() > 80);
        ASSERT_TRUE(!inked.back() || (color.lightness() > 128) == (theme == gui::Theme::Dark)) << index;
      }
      EXPECT_THAT(inked, testing::Contains(true)) << index;
      EXPECT_TRUE(drawings.insert(inked).second) << index;
    }
  }
  gui::ApplyTheme(gui::Theme::System);
}

}  // namespace vizlet::test
