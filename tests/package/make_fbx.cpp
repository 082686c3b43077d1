// Writes an animated FBX to standard output.

#include <iostream>

#include "fbx_writer/sketch.hpp"

int main() { std::cout << gg::as_text(gg::test::waving_sheet(12, 5, 3).bytes()); }
