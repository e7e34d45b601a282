#pragma once

#include <string>
#include <vector>

#include <QString>

#include <vizlet/core/Range.h>

class QLabel;

namespace vizlet::gui {

/// Reads UTF-8.
inline QString ToQt(const std::string& text) { return QString::fromStdString(text); }

/// A path as the system's bytes, and back.
std::string FromQtPath(const QString& path);
QString ToQtPath(const std::string& path);

/// A tooltip that shows `text` as it is; Qt would take a bare one for markup if it looked like it.
QString PlainToolTip(const std::string& text);

/// Text for a menu, a button or a tab, where Qt would take `&` for a mnemonic and a tab for a shortcut.
QString PlainMenuText(QString text);

/// A label that never takes its text for markup.
QLabel* MakePlainLabel(const std::string& text = {});
/// A plain label that wraps, and never widens its panel.
QLabel* MakeParagraph(const std::string& text = {});
/// A faint paragraph.
QLabel* MakeHint(const std::string& text = {});
/// A bold paragraph, to stand above a group of rows.
QLabel* MakeHeading(const std::string& text);

/// The last part of a path.
std::string FileNameOf(const std::string& path);

/// "1,267,278".
QString WriteCount(Id count);
/// "1 cell", "1,024 cells".
QString WriteCount(Id count, const QString& noun);
/// "0.5 to 12", with digits enough to tell the ends apart.
QString WriteRange(const Range& range);
/// `value` with six digits, or up to ten where fewer would not tell the values of `range` apart.
QString WriteNumber(Float64 value, const Range& range);
/// One of the rising `times`. All get the same decimals: the fewest that give them to a hundredth of a step.
QString WriteTimeOfStep(const std::vector<Float64>& times, std::size_t step);
/// How many significant digits tell values in `range` apart.
int CountDigits(const Range& range);
/// `value` to a thousandth of the power of ten below `span`, which is as fine as a mouse can set it.
std::string WriteRounded(Float64 value, Float64 span);

}  // namespace vizlet::gui
