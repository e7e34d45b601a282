#pragma once

#include <cub/cub.h>
