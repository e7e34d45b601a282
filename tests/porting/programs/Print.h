#pragma once

#include <iostream>

/// Prints a label and all the values of an array on one line.
template <typename Array>
void Print(const char* label, const Array& array) {
  std::cout << label << ":";
  auto portal = array.ReadPortal();
  for (decltype(portal.GetNumberOfValues()) i = 0; i < portal.GetNumberOfValues(); ++i)
    std::cout << " " << portal.Get(i);
  std::cout << "\n";
}
